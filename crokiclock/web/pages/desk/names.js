// Who is here: known people to tick, and a box for names that are typed or pasted.

import { faint, html, name } from "../kit/elements.js";
import { button, field, tick } from "../kit/forms.js";
import { Refused, request } from "../kit/frame.js";
import { fill, names } from "../room/parts.js";

const TYPING_REST_MS = 300;
const MAX_ROWS = 12;

// `ticked` keeps the order of ticking, which is what makes the teams.
export function peopleToTick(people, onChange) {
  const ticked = new Set();

  function setHere(person, isHere) {
    if (isHere) ticked.add(person);
    else ticked.delete(person);
    onChange();
  }

  function tickEveryone() {
    for (const chip of chips) chip.control.checked = true;
    for (const person of people) ticked.add(person);
    onChange();
  }

  const chips = people.map((person) => tick(name(person), false, (isHere) => setHere(person, isHere)));
  const heading = html(
    "div",
    { class: "heading" },
    html("h2", {}, "Who is here?"),
    people.length > 0 && button("Tick everyone", tickEveryone, "quiet"),
  );
  return { ticked, element: [heading, html("div", { class: "people" }, chips)] };
}

// The desk reads the text as it changes, so the page counts just the names that the draw will have.
export class TypedNames {
  names = [];
  #onChange;
  #timer;
  #minRows;
  #box = html("textarea", { name: "typed", placeholder: "One name a line" });
  #reading = html("div", { "aria-live": "polite" });

  constructor(label, minRows, onChange) {
    this.#onChange = onChange;
    this.#box.rows = this.#minRows = minRows;
    this.#box.oninput = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#read(), TYPING_REST_MS);
    };
    this.element = [field(label, this.#box), this.#reading];
  }

  get text() {
    return this.#box.value;
  }

  add(moreNames) {
    this.#box.value = [this.text.trim(), ...moreNames].filter(Boolean).join("\n");
    return this.#read();
  }

  // Gives false if the list has a mistake, which is then brought into view.
  async check() {
    const isGood = await this.#read();
    if (!isGood) this.#reading.scrollIntoView({ block: "center" });
    return isGood;
  }

  async #read() {
    const { text } = this;
    const lines = text.split("\n");
    this.#box.rows = Math.min(Math.max(lines.length, this.#minRows), MAX_ROWS);
    const { read = [], mistakes } = await readAtTheDesk(text);
    if (text === this.text) {
      this.names = read;
      fill(
        this.#reading,
        mistakes ? mistakes.map((mistake) => this.#mistake(mistake, lines)) : howItWasRead(read, lines),
      );
      this.#onChange();
    }
    return !mistakes;
  }

  // "Line 15" is hard to find in a list that has numbers of its own, so the line is quoted on a button that removes it.
  #mistake(message, lines) {
    const index = message.match(/^line (\d+):/i)?.[1] - 1;
    const remove = () => {
      this.#box.value = lines.filter((_, other) => other !== index).join("\n");
      return this.#read();
    };
    return html(
      "div",
      { class: "problem" },
      html("p", {}, message),
      index in lines && button(name(`Remove “${lines[index].trim()}”`), remove),
    );
  }
}

async function readAtTheDesk(text) {
  if (!text.trim()) return {};
  try {
    return { read: (await request("/api/desk/read-players", new Blob([text]))).names };
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return { mistakes: error.message.split("\n") };
  }
}

// Worth showing only where something was passed over, such as a greeting, numbers or other columns.
function howItWasRead(read, lines) {
  const written = lines.map((line) => line.trim()).filter(Boolean);
  return read.join("\n") !== written.join("\n") && faint("Read as: ", names(read, "; "));
}
