// Why something that was asked for has not been done.

// Its message is for the user. With none, the user knows already, as when they have closed a question.
export class Refused extends Error {
  constructor(why = "", status = null) {
    super(why);
    this.status = status;
  }
}
