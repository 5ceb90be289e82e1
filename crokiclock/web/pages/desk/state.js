// What the organiser's page knows beyond the room, and how it asks for changes.

import { html } from "../kit/elements.js";
import { button, buttons, sheet } from "../kit/forms.js";
import { request } from "../kit/frame.js";

const QUERIED = 409;

export const desk = {
  overview: null, // as /api/desk gives it
  standings: null,
  shownGame: null, // null follows the room
  refresh: async () => {}, // loads them again, and draws
  show: (_viewName) => {},
};

export async function change(name, fields = {}) {
  await request(`/api/desk/${name}`, { night: desk.overview.night?.id, ...fields });
  await desk.refresh();
}

// Asks first, and does the work only on a yes.
export function confirm(title, question, yesLabel, work) {
  const yes = async () => {
    await work();
    dialog.close();
  };
  const dialog = sheet(title, html("p", {}, question), buttons(button(yesLabel, yes, "primary")));
}

// For a change that the desk may query. `onDone` is not called if the organiser thinks better of it.
export async function changeOrAsk(name, fields, yesLabel, onDone = () => {}) {
  try {
    await change(name, fields);
    onDone();
  } catch (error) {
    if (error.status !== QUERIED) throw error;
    confirm("Are you sure?", error.message, yesLabel, () => change(name, { ...fields, anyway: true }).then(onDone));
  }
}

// One line of a list that does something when it is tapped.
export const row = (label, detail, onTap) =>
  button(html("span", {}, label, detail && html("small", {}, detail)), onTap, "row");

export const list = (...rows) => html("div", { class: "list" }, rows);

export function section(title, ...rows) {
  const element = list(rows);
  return element.hasChildNodes() && [html("h2", {}, title), element];
}
