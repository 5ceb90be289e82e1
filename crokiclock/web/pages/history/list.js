// The history page's list of matches, newest first and a page at a time.

import { byId, faint, html, problem } from "../kit/elements.js";
import { ask, eveningTitle, namesAndScore, notesOn } from "./common.js";

let nextPage = "matches";
let lastEvening = null; // as JSON; an evening may run on over two pages

function eveningHeading(line) {
  const figures = html("a", { href: `#evening=${line.number}` }, "Figures");
  return html("h2", {}, html("span", {}, eveningTitle(line.evening)), figures);
}

function matchLink(line) {
  const [, timeOfDay] = line.began.split(" ");
  const when = line.evening.date && !line.from_card ? timeOfDay : `Match ${line.number}`;
  return html(
    "a",
    { class: line.left_out || line.overruled ? "match left-out" : "match", href: `#match=${line.number}` },
    namesAndScore(line, (side) => (line.winner === side ? "won" : "")),
    faint([when, ...notesOn(line)].join(" · ")),
  );
}

function listEntry(line) {
  const evening = JSON.stringify(line.evening);
  const beginsEvening = evening !== lastEvening;
  lastEvening = evening;
  return [beginsEvening && eveningHeading(line), matchLink(line)];
}

export async function listMore() {
  const button = byId("earlier");
  const trouble = byId("trouble");
  button.disabled = true;
  try {
    const page = await ask(nextPage);
    byId("matches").append(html("div", {}, page.matches.map(listEntry), page.skipped.map(problem)));
    byId("everyone").hidden = lastEvening === null;
    nextPage = `matches?before=${page.before}`;
    button.hidden = page.before === null;
    byId("season-tab").hidden = !page.has_seasons;
    trouble.hidden = true;
  } catch (error) {
    trouble.textContent = error.message;
    trouble.hidden = false;
    button.hidden = false; // to try again
  }
  button.disabled = false;
}
