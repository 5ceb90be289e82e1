// The history page's view of the players' figures, with the downloads.

import { faint, html, linkedName, problem, table } from "../kit/elements.js";
import { ask, eveningTitle } from "./common.js";
import { datesForm, datesTitle, scopeOf } from "./dates.js";
import { headToHead } from "./head-to-head.js";

const FORMATS = {
  Games: "a row for each game",
  CSV: "a row for each round",
  Players: "each player's totals",
  "Head-to-head": "each pair's totals",
  JSON: "everything, for programs",
  CMN: "the games, for other crokinole apps",
};
const NOTHING_COUNTED = "-";
// These come first, since a phone has room for few and must show what the rows are ranked by.
const FIRST_COLUMNS = {
  wins: ["Player", "Games", "Wins", "Draws", "Losses", "Points", "Points a game"],
  points: ["Player", "Games", "Points", "Wins", "Draws", "Losses", "Points a game"],
};
const RANKED_COLUMN = { wins: "Wins", points: "Points" };

function figuresTable({ title, ranked_by: rankedBy, rows }, headings) {
  const isUsed = (heading) => rows.some((cells) => cells[headings.indexOf(heading)] !== NOTHING_COUNTED);
  const shown = [...new Set([...FIRST_COLUMNS[rankedBy], ...headings])].filter(isUsed);
  function playerRow(cells) {
    const under = (heading) => cells[headings.indexOf(heading)];
    const figure = (heading) =>
      html("td", { class: heading === RANKED_COLUMN[rankedBy] ? "ranked" : "" }, under(heading));
    return html("tr", {}, html("th", { scope: "row" }, linkedName(under("Player"))), shown.slice(1).map(figure));
  }
  const scrollHint = html("span", { class: "sideways" }, "more →");
  return [html("h2", {}, scrollHint, `${title}, by ${rankedBy}`), table("figures", shown, rows.map(playerRow))];
}

// `formats` are those that would have something in them.
function downloads(scope, formats) {
  const offered = Object.keys(FORMATS).filter((format) => formats.includes(format.toLowerCase()));
  const page = formats.includes("games") && !scope.has("evening");
  const link = (format) =>
    html("a", { class: "button", href: `/history/export?format=${format.toLowerCase()}&${scope}` }, format);
  const what = scope.has("evening") ? "this evening" : "these dates";
  return [
    html("h2", {}, String(scope) ? `Download ${what}` : "Download every match"),
    html(
      "div",
      { class: "downloads" },
      offered.map(link),
      page && html("a", { class: "button", href: `/history/publish?${scope}` }, "Publish"),
    ),
    faint(
      offered.map((format) => `${format} has ${FORMATS[format]}. `),
      page && "Publish gives one page to mail or print.",
    ),
  ];
}

// `wanted` may have `evening`, the number of any match of it, or `from` and `to`. With none, it is all time.
export async function figuresView(wanted) {
  const scope = scopeOf(wanted);
  const form = !scope.has("evening") && datesForm(scope, "all");
  let figures;
  try {
    figures = await ask(`figures?${scope}`);
  } catch (error) {
    return [form, problem(error.message)]; // so that the dates can be put right
  }
  const { first, headings, tables, key, note, skipped } = figures;
  const remarks = [note && faint(`${note}.`), skipped.map(problem)];
  if (!first && !String(scope))
    return [html("h1", {}, "No matches yet"), faint("Play one, and it will be here."), remarks];
  if (!first) return [html("h1", {}, datesTitle(scope)), form, faint("No match was played then."), remarks];
  return [
    html("h1", {}, scope.has("evening") ? eveningTitle(first.evening) : datesTitle(scope)),
    form,
    tables.map((each) => figuresTable(each, headings)),
    faint(tables.length ? key : "No game has been finished."),
    tables.length > 0 && headToHead(figures, scope),
    downloads(scope, figures.formats),
    remarks,
  ];
}

const hasFigures = (line) => !line.left_out && !line.overruled && (line.status === "finished" || line.in_games);

// The last evening on which a game was finished, so that a first slap on a new day doesn't empty the view.
export async function lastEveningView() {
  let page = await ask("matches");
  const [newest] = page.matches;
  while (!page.matches.some(hasFigures) && page.before !== null) page = await ask(`matches?before=${page.before}`);
  const match = page.matches.find(hasFigures) ?? newest;
  return figuresView(new URLSearchParams({ evening: match?.number ?? "" }));
}
