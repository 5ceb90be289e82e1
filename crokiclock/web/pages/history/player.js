// A player's own page: their figures, their form, their nights and their opponents.

import { faint, html, name, svg, table } from "../kit/elements.js";
import { playerLink } from "../season/table.js";
import { ask } from "./common.js";
import { datesForm, datesTitle, scopeOf } from "./dates.js";
import { chart } from "./plot.js";

const NO_GAMES = "No finished game is under this name.";
const NOBODY = "This name stands for whoever sat there. Choose the players of a match, and each has a record here.";

function formChart({ caption, top, values, trend, dates }) {
  function draw(plot) {
    const at = (value, index) => ({ cx: plot.x(index + 0.5), cy: plot.y(value) });
    const line = trend.map(at).map(({ cx, cy }) => `${cx},${cy}`);
    return [
      svg("polyline", { points: line.join(" ") }),
      values.map((value, index) => svg("circle", { ...at(value, index), r: 0.22 * plot.em })),
      dates.map((date, index) => date && plot.caption(index + 0.5, date)),
    ];
  }

  const picture = chart({ label: caption, maxX: values.length, maxY: top, draw });
  return html("section", { class: "form" }, html("h2", {}, "Form"), picture, faint(caption));
}

function gridSection(title, firstHeading, { headings, rows }, subjectOf) {
  const line = (row) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, subjectOf(row)),
      row.cells.map((cell) => html("td", {}, cell)),
    );
  const grid = table("record", [firstHeading, ...headings], rows.map(line));
  return rows.length > 0 && html("section", {}, html("h2", {}, title), grid);
}

// `wanted` has `player` or `name`, and may have `from` and `to`.
export async function playerView(wanted) {
  const record = await ask(`player?${wanted}`);
  const scope = scopeOf(wanted);
  const address = new URLSearchParams({ player: record.player });
  keepAddress(wanted, new URLSearchParams([...address, ...scope]));
  const figure = ([label, value]) => html("div", {}, html("dt", {}, label), html("dd", {}, value));
  const nightsTitle = record.has_earlier ? `The latest ${record.nights.rows.length} nights` : "Nights";
  const when = (row) => [row.when, row.title && html("small", {}, row.title)];
  const opponent = (row) => playerLink(row, Object.fromEntries(scope));
  return [
    html("h1", {}, name(record.name)),
    faint(datesTitle(scope), String(scope) && [" · ", html("a", { href: `#${address}` }, "All time")]),
    record.summary.length === 0 && html("p", {}, record.is_somebody ? NO_GAMES : NOBODY),
    html("dl", { class: "summary" }, record.summary.map(figure)),
    record.form && formChart(record.form),
    html(
      "div",
      { class: "panes" },
      gridSection(nightsTitle, "Night", record.nights, when),
      gridSection("Opponents", "Against", record.opponents, opponent),
    ),
    record.opponents.rows.length > 0 &&
      faint("W–D–L is games won, drawn and lost. In doubles, each partner gets their side's games and 20s."),
    datesForm(scope, address),
  ];
}

// A bookmark must outlive a renaming, so a link by name gives way to one by who the player is.
function keepAddress(wanted, lasting) {
  const isStillWanted = String(new URLSearchParams(location.hash.slice(1))) === String(wanted);
  if (isStillWanted) history.replaceState(history.state, "", `#${lasting}`);
}
