// The history page's view of the players' figures, with the downloads.

import { faint, html, name, problem, table } from "../kit/elements.js";
import { ask, eveningTitle } from "./common.js";
import { headToHead } from "./head-to-head.js";

const FORMATS = ["CSV", "Players", "Head-to-head", "JSON", "CMN"];
const ABOUT_FORMATS =
  "For a spreadsheet, CSV has the rounds, and Players and Head-to-head the totals. " +
  "JSON has every shot, and CMN is for other crokinole apps.";
// These come first, since a phone has room for few and must show what the rows are ranked by.
const FIRST_COLUMNS = {
  wins: ["Player", "Games", "Wins", "Draws", "Losses", "Points", "Points a game"],
  points: ["Player", "Games", "Points", "Wins", "Draws", "Losses", "Points a game"],
};
const RANKED_COLUMN = { wins: "Wins", points: "Points" };

function figuresTable({ title, ranked_by: rankedBy, rows }, headings) {
  const shown = [...new Set([...FIRST_COLUMNS[rankedBy], ...headings])];
  function playerRow(cells) {
    const under = (heading) => cells[headings.indexOf(heading)];
    const figure = (heading) =>
      html("td", { class: heading === RANKED_COLUMN[rankedBy] ? "ranked" : "" }, under(heading));
    return html("tr", {}, html("th", { scope: "row" }, name(under("Player"))), shown.slice(1).map(figure));
  }
  const scrollHint = html("span", { class: "sideways" }, "more →");
  return [html("h2", {}, scrollHint, `${title}, by ${rankedBy}`), table("figures", shown, rows.map(playerRow))];
}

function downloads(scope) {
  const link = (format) =>
    html("a", { class: "button", href: `/history/export?format=${format.toLowerCase()}&${scope}` }, format);
  const what = scope.has("evening") ? "this evening" : "these dates";
  return [
    html("h2", {}, String(scope) ? `Download ${what}` : "Download every match"),
    html("div", { class: "downloads" }, FORMATS.map(link)),
    faint(ABOUT_FORMATS),
  ];
}

// The part of the address that says which matches count, as the box's routes take it.
function scopeOf(wanted) {
  return new URLSearchParams([...wanted].filter(([key, value]) => ["evening", "from", "to"].includes(key) && value));
}

function datesTitle(scope) {
  const spelt = (key) => new Date(`${scope.get(key)}T12:00`).toLocaleDateString(undefined, { dateStyle: "medium" });
  if (scope.has("from")) return scope.has("to") ? `${spelt("from")} to ${spelt("to")}` : `From ${spelt("from")}`;
  return scope.has("to") ? `Up to ${spelt("to")}` : "All time";
}

function datesForm(scope) {
  const field = (label, key) =>
    html("label", {}, label, html("input", { type: "date", name: key, value: scope.get(key) ?? "" }));
  const form = html(
    "form",
    { class: "dates" },
    field("From", "from"),
    field("To", "to"),
    html("button", { class: "button" }, "Show"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const dates = String(scopeOf(new FormData(form)));
    location.hash = dates ? `all&${dates}` : "all";
  });
  return form;
}

// `wanted` may have `evening`, the number of any match of it, or `from` and `to`. With none, it is all time.
export async function figuresView(wanted) {
  const scope = scopeOf(wanted);
  const form = !scope.has("evening") && datesForm(scope);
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
    downloads(scope),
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
