// A night's places, brackets and tables, for the organiser's page and for /standings.

import { faint, html, linkedName } from "../kit/elements.js";
import { button } from "../kit/forms.js";
import { copy } from "../kit/messages.js";
import { bracketView } from "./bracket.js";
import { figureColumns, rankText, twentiesLeaders } from "./parts.js";

// `mine` is the entrant whose lines stand out.
export function resultsView(results, mine) {
  const withLeavers = (table) => ({ ...table, rows: table.rows.map((row) => marked(row, results.absent)) });
  const asItWas = (table) => {
    const bracket = results.brackets.find((each) => each.title === table.title);
    return bracket
      ? html("div", { class: "scroll", tabindex: 0 }, bracketView(bracket, linkedName))
      : standingsTable(withLeavers(table), mine);
  };
  const places = results.has_places && results.places.map((division) => placesTable(withLeavers(division), mine));
  const folded = (label, contents) => html("details", { "data-key": label }, html("summary", {}, label), contents);
  return [
    results.finished && places,
    results.tables.map(asItWas),
    !results.finished && places && folded("Places so far", places),
    results.earlier.length > 0 && folded("Earlier stages", results.earlier.map(asItWas)),
  ];
}

export const chatButtons = (results) =>
  results.has_places
    ? [button("Copy the places", () => copy(results.places_chat)), button("Copy the tables", () => copy(results.chat))]
    : button("Copy for chat", () => copy(results.chat));

const marked = (row, absent) =>
  absent.includes(row.player) ? { ...row, remark: [row.remark, "has left"].filter(Boolean).join(", ") } : row;

const standingsTable = (table, mine) => rankedTable(table, figureColumns(table), mine);

const placesTable = (division, mine) => [
  rankedTable(division, [{ heading: "20s", read: (row) => row.twenties }], mine),
  division.twenties.length > 0 && faint("Most 20s: ", twentiesLeaders(division)),
];

function rankedTable(table, columns, mine) {
  const line = (row) =>
    html(
      "tr",
      { class: row.player === mine ? "mine" : "" },
      html("td", {}, rankText(table, row)),
      html("th", { scope: "row" }, linkedName(row.player), row.remark && html("small", {}, row.remark)),
      columns.map((column) => html("td", { class: column.ranks ? "ranks" : "" }, column.read(row))),
    );
  const headings = ["", "Player", ...columns.map((column) => column.heading)];
  const headingCells = headings.map((heading) => html("th", { scope: "col" }, heading));
  return html(
    "table",
    { class: "standings" },
    html("caption", {}, table.title),
    html("thead", {}, html("tr", {}, headingCells)),
    html("tbody", {}, table.rows.map(line)),
  );
}
