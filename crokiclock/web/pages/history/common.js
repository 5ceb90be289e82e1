// What the history page's list and views share. A "line" is what web/history.py says of a match in the list.

import { html, name } from "../kit/elements.js";

// Gives a route's JSON, or throws an error whose message is for the user.
export async function ask(question) {
  const answer = await fetch(`/history/${question}`).catch(() => {
    throw new Error("The box doesn't answer. Check that it is on, and try again.");
  });
  if (!answer.ok) throw new Error(await answer.text());
  return answer.json();
}

export function eveningTitle(evening) {
  if (!evening.date) return `Power-on ${evening.power_on.slice(0, 8)}, date not synchronised`;
  return new Date(`${evening.date}T12:00`).toLocaleDateString(undefined, { dateStyle: "full" });
}

// Such as ["Best of 3", "games won", "abandoned"].
export function notesOn(line) {
  const notes = [line.game];
  if (line.in_games) notes.push("games won");
  if (!line.winner) notes.push(line.status);
  notes.push(...line.handicaps);
  if (line.left_out) notes.push("left out of the figures");
  if (line.overruled) notes.push("overruled at the desk, so not counted");
  if (line.from_card) notes.push("from a card");
  return notes;
}

// The score between the two names. `classOf` gives a side's name its class. `nameOf` may make it a link.
export function namesAndScore(line, classOf, nameOf = name) {
  const [nameOfA, nameOfB] = line.names;
  const score = html("span", { class: "score" }, line.score.join("–"));
  return [nameOf(nameOfA, classOf("a")), score, nameOf(nameOfB, classOf("b"))];
}
