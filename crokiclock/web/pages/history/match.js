// The history page's view of one match: a card for each game, and the charts.

import { scoreChart, shotChart } from "./charts.js";
import { faint, html, linkedName, table } from "../kit/elements.js";
import { ask, namesAndScore, notesOn } from "./common.js";

const SIDES = ["a", "b"];
const OPTIONAL_COLUMNS = [
  { title: "Totals", key: "totals" },
  { title: "20s", key: "twenties" },
];
const ABOUT_SHOTS =
  "A dashed line is the shot time. A yellow dot marks a turn that ran out, and a stub one that was not timed.";

function remarkOn(round) {
  if (round.corrected) return "corrected";
  return round.played ? "" : "not played";
}

// `scored` is a round, or the whole game for the last row.
function cardRow(label, remark, scored, columns) {
  const points = (side) =>
    html("td", { class: scored.hammer === side ? "points hammer" : "points" }, scored.points[side]);
  const pair = ({ key }) => html("td", {}, scored[key] && `${scored[key].a}–${scored[key].b}`);
  const heading = html("th", { scope: "row" }, label, remark && html("small", {}, remark));
  return html("tr", {}, heading, SIDES.map(points), columns.map(pair));
}

function card(report, game, title) {
  const columns = OPTIONAL_COLUMNS.filter(({ key }) => [game, ...game.rounds].some((scored) => scored[key]));
  const names = SIDES.map((side) => linkedName(report[side].name, side));
  const headings = ["Round", ...names, ...columns.map((column) => column.title)];
  const rows = game.rounds.map((round, index) => cardRow(index + 1, remarkOn(round), round, columns));
  const { a, b } = report.head_start;
  if (a || b) rows.unshift(cardRow("Start", "head start", { points: report.head_start }, columns));
  const total = cardRow("Total", game.finished ? "" : "not finished", game, columns);
  const heading = html("h2", {}, title, html("span", { class: "key" }, "hammer"));
  return html("section", {}, heading, table("card", headings, rows, total));
}

export async function matchView(number) {
  const { line, report } = await ask(`match?match=${encodeURIComponent(number)}`);
  const { games } = report;
  const moment = line.from_card ? line.began.split(" ")[0] : line.began; // a card has no time of its own
  const began = line.evening.date ? moment : `${moment} (date not synchronised)`;
  const cards = games.map((game, index) => card(report, game, games.length > 1 ? `Game ${index + 1}` : "Card"));
  const isScored = games[0].rounds.length > 0;
  const shots = shotChart(report);
  return [
    html(
      "h1",
      { class: "result" },
      namesAndScore(line, (side) => side, linkedName),
    ),
    html("p", { class: "faint about" }, [`Match ${line.number}`, began, ...notesOn(line)].join(" · ")),
    html(
      "div",
      { class: "panes" },
      cards,
      isScored && html("section", {}, html("h2", {}, "Score"), scoreChart(report)),
    ),
    shots && [html("h2", {}, "Seconds for each shot"), shots, faint(ABOUT_SHOTS)],
  ];
}
