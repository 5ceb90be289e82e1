// What the organiser's page knows beyond the room, and how it asks for changes.

import { waitFor } from "../kit/messages.js";
import { send } from "../kit/requests.js";
import { ask } from "../kit/sheets.js";

export const desk = {
  overview: null, // as /api/desk gives it
  standings: null,
  shownGame: null, // null follows the room
  refresh: async () => {}, // loads them again, and draws
  draw: () => {},
  show: (_viewName) => {},
};

// Gives `change(name, fields, file)`, for a button that is being drawn or a sheet that is being opened.
// Its changes rest on the night that is on show now, and on `seen`. web/desk/seen.py has what that may name.
export function changing(seen = {}) {
  const night = desk.overview.night?.id;
  return async (name, fields = {}, file = null) => {
    const reply = await send(`/api/desk/${name}`, { night, seen, ...fields }, file).finally(desk.draw);
    await waitFor(desk.refresh()).catch(() => {}); // the page says that it has lost the desk
    return reply;
  };
}

// Such as shown("stage", "game").
export const shown = (...things) => Object.fromEntries(things.map((thing) => [thing, desk.overview.states[thing]]));

export const cardsShown = (...fixtures) =>
  Object.fromEntries(fixtures.map((each) => [`card ${each.id}`, each.revision]));

// Gives a handler that asks first, and does the work only on a yes.
export const confirmed = (title, text, yes, work) => () => ask({ title, text, yes }).then(() => work());
