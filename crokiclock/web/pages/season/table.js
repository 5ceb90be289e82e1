// A season's tables, for its organiser's page and for the history page.

import { faint, html, name, table } from "../kit/elements.js";

const MOVES = { "▲": "up", "▼": "down" };

// `dates` may hold `from` and `to`.
export function playerLink({ player, name: shown }, dates = {}) {
  const wanted = new URLSearchParams([["player", player], ...Object.entries(dates).filter(([, date]) => date)]);
  return html("a", { class: "player", href: `/history#${wanted}` }, name(shown));
}

function seasonTable({ title, progress, has_moves: hasMoves, nights, rows }, dates) {
  const line = (row) =>
    html(
      "tr",
      { "data-key": row.player },
      html("td", {}, row.rank),
      html("th", { scope: "row" }, playerLink(row, dates)),
      html("td", { class: "points" }, row.points),
      hasMoves && html("td", { class: `move ${MOVES[row.move[0]] ?? ""}` }, row.move),
      html("td", { class: "attended" }, row.nights),
      row.cells.map((cell, column) => html("td", {}, row.dropped.includes(column) ? html("s", {}, cell) : cell)),
    );
  const headings = ["", "Player", "Points", ...(hasMoves ? ["Move"] : []), "Nights", ...nights];
  return [html("h2", {}, title ? `${title}: ${progress}` : progress), table("season", headings, rows.map(line))];
}

export function seasonTables(season) {
  const hasDropped = season.tables.some(({ rows }) => rows.some((row) => row.dropped.length > 0));
  return [
    season.tables.map((each) => seasonTable(each, { from: season.first, to: season.last })),
    season.tables.length === 0 && html("p", {}, "No night counts yet. Nights join by their dates."),
    faint(season.how_counted, hasDropped && [" A night that is ", html("s", {}, "struck through"), " is dropped."]),
  ];
}

export const publishLink = (season, className = "") =>
  html("a", { class: `button ${className}`, href: `/history/publish?season=${season.id}`, download: "" }, "Publish");
