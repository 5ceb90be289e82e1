// Pairings, cards and standings, as several pages show them.

import { html, name } from "../kit/elements.js";
import { capitalised } from "../kit/wording.js";

// From "2026-03-14". A night whose date nobody knows has "".
export const dateInWords = (date) =>
  date && new Date(`${date}T12:00`).toLocaleDateString(undefined, { day: "numeric", month: "long", year: "numeric" });

export const sideName = (lineup) => lineup.join(" + ");

export const names = (list, between = ", ") => list.map((each, index) => [index > 0 && between, name(each)]);

export const versus = (pairing) => [name(sideName(pairing.a)), " v ", name(sideName(pairing.b))];

export const place = (pairing) => `${capitalised(pairing.game_name)}, board ${pairing.board}`;

export const isForThird = (pairing) => pairing.round === "third place";

export function gameTitle(room) {
  if (room.finished) return "Finished";
  return room.round ? capitalised(room.round) : `Game ${room.number} of ${room.last_number}`;
}

export function cardText(card) {
  const parts = [`${card.a_points}–${card.b_points}`];
  if (card.a_twenties !== null || card.b_twenties !== null)
    parts.push(`20s ${card.a_twenties || 0}–${card.b_twenties || 0}`);
  if (card.forfeit) parts.push("forfeit");
  return parts.join(", ");
}

// The headings of a table's figures, each with how to read it from a row. The one that ranks is marked.
export function figureColumns(table) {
  if (table.is_knock_out) return [];
  const byAverage = table.by === "average";
  return [
    { heading: "Games", read: (row) => row.games },
    { heading: "Points", read: (row) => row.points, ranks: !byAverage },
    byAverage && { heading: "A game", read: (row) => row.average.toFixed(2), ranks: true },
    { heading: "20s", read: (row) => row.twenties },
  ].filter(Boolean);
}

// Before anyone has played, all share first place, which is not worth saying.
export const rankText = (table, row) => (table.rows.some((each) => each.games) ? `${row.rank}` : "");

export const twentiesLeaders = (division) =>
  division.twenties.map(({ player, twenties }, index) => [
    index > 0 && ", ",
    html("span", { class: "leader" }, name(player), `\u00a0${twenties}`),
  ]);

export const winnerLines = (winners) =>
  Object.entries(winners).map(([division, winner]) =>
    html("p", { class: "champion" }, html("small", {}, division ? `Winner of ${division}` : "Winner"), name(winner)),
  );

// The name that this phone's owner picked. A browser that stores nothing just asks each time.
export const myName = {
  get() {
    try {
      return localStorage.getItem("entrant");
    } catch {
      return this.unstored;
    }
  },
  set(entrant) {
    try {
      localStorage.setItem("entrant", entrant);
    } catch {
      this.unstored = entrant;
    }
  },
};
