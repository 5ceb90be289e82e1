// Who is here: known people to tick, and a box for names that are typed or pasted. Both are kept in a draft.

import { byId, faint, html, name } from "../kit/elements.js";
import { button, field, tick } from "../kit/forms.js";
import { waitFor } from "../kit/messages.js";
import { Refused } from "../kit/refusals.js";
import { quietly } from "../kit/requests.js";
import { capitalised } from "../kit/wording.js";
import { names } from "../room/parts.js";

const TYPING_REST_MS = 300;
const MAX_ROWS = 12;

// The desk reads the text as it changes, so the page counts just the names that the draw will have.
const NOTHING_READ = { text: "", names: [], divisions: {}, notes: [], mistakes: [] };
let reading = NOTHING_READ;
let textToRead = "";
let restTimer;

export const namesRead = () => reading.names;
export const divisionsRead = () => new Map(Object.entries(reading.divisions)); // by name

// A list's lines as they would be typed: those in no division, and then each division under its heading.
export function withDivisions({ names: listed, divisions }) {
  const divisionOf = new Map(Object.entries(divisions));
  const inDivision = (division) => listed.filter((entrant) => divisionOf.get(entrant) === division);
  const headed = [...new Set(divisionOf.values())].flatMap((division) => [`${division}:`, ...inDivision(division)]);
  return [...inDivision(undefined), ...headed];
}

export function peopleToTick(people, draft) {
  const without = (person) => draft.values.ticked.filter((other) => other !== person);
  const setHere = (person, isHere) => draft.set({ ticked: isHere ? [...without(person), person] : without(person) });
  const tickEveryone = () => draft.set({ ticked: [...new Set([...draft.values.ticked, ...people])] });
  const ticked = new Set(draft.values.ticked);

  function chip(person) {
    const element = tick(name(person), ticked.has(person), (isHere) => setHere(person, isHere));
    element.dataset.key = person;
    return element;
  }

  return [
    html(
      "div",
      { class: "heading" },
      html("h2", {}, "Who is here?"),
      people.length > 0 && button("Tick everyone", tickEveryone, "quiet"),
    ),
    html("div", { class: "people" }, [...new Set([...people, ...ticked])].map(chip)),
  ];
}

export function typedNames(hasPeopleToTick, draft) {
  const text = draft.values.typed;
  if (text !== textToRead) {
    textToRead = text;
    clearTimeout(restTimer);
    restTimer = setTimeout(() => readAtTheDesk(draft), TYPING_REST_MS);
  }
  const rows = Math.min(Math.max(text.split("\n").length, hasPeopleToTick ? 2 : 6), MAX_ROWS);
  const box = html("textarea", { name: "typed", placeholder: "One name a line", rows });
  box.value = text;
  const label = hasPeopleToTick ? "Anyone else: type or paste names" : "Type or paste their names";
  const remarks = reading.mistakes.length ? reading.mistakes.map((each) => mistake(each, draft)) : howItWasRead();
  return [field(label, box), html("div", { id: "reading", "aria-live": "polite" }, remarks)];
}

// Gives false if the list has a mistake, which is then brought into view.
export async function checkTypedNames(draft) {
  const { mistakes } = await waitFor(readAtTheDesk(draft));
  if (mistakes.length) byId("reading")?.scrollIntoView({ block: "center" });
  return mistakes.length === 0;
}

async function readAtTheDesk(draft) {
  const text = draft.values.typed;
  const result = { ...NOTHING_READ, text };
  try {
    if (text.trim()) Object.assign(result, await quietly("/api/desk/read-players", new Blob([text])));
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    result.mistakes = error.message.split("\n");
  }
  if (text === draft.values.typed) {
    reading = result;
    draft.onChange();
  }
  return result;
}

// "Line 15" is hard to find in a list that has numbers of its own, so the line is quoted on a button that removes it.
function mistake(message, draft) {
  const lines = reading.text.split("\n");
  const index = message.match(/^line (\d+):/i)?.[1] - 1;
  const remove = () => draft.set({ typed: lines.filter((_, other) => other !== index).join("\n") });
  const canRemove = index in lines && reading.text === draft.values.typed;
  return html(
    "div",
    { class: "problem" },
    html("p", {}, message),
    canRemove && button(name(`Remove “${lines[index].trim()}”`), remove),
  );
}

// The names are worth showing only where something was passed over, such as numbers or other columns.
function howItWasRead() {
  const written = reading.text.split("\n").map((line) => line.trim());
  const isAsWritten = withDivisions(reading).join("\n") === written.filter(Boolean).join("\n");
  const doubts = reading.notes.filter((note) => !note.endsWith("is taken for a division")); // the form shows those
  return [
    doubts.map((note) => faint(capitalised(note))),
    !isAsWritten && faint("Read as: ", names(reading.names, "; ")),
  ];
}
