// The history page. What is on show is in the address: #match=12, #evening=12, #all, #practice, #season,
// #player=Ann, or the last evening. To #all and #player may be added from=2026-01-01 and to=2026-03-31.

import { byId, faint, html, problem } from "../kit/elements.js";
import { ask } from "./common.js";
import { figuresView, lastEveningView } from "./figures.js";
import { listMore } from "./list.js";
import { matchView } from "./match.js";
import { playerView } from "./player.js";
import { practiceView } from "./practice.js";
import { seasonView } from "./season.js";

let latestRequest = 0;

function wantedView() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  if (wanted.has("match")) return matchView(wanted.get("match"));
  if (wanted.has("evening") || wanted.has("all")) return figuresView(wanted);
  if (wanted.has("player") || wanted.has("name")) return playerView(wanted);
  if (wanted.has("season")) return seasonView(wanted.get("season"));
  if (wanted.has("practice")) return ask("practice").then(practiceView);
  return lastEveningView();
}

function markCurrentLinks() {
  for (const link of document.querySelectorAll(".tabs a, .match")) {
    link.ariaCurrent = link.getAttribute("href") === (location.hash || "#") ? "page" : null;
  }
}

async function show() {
  latestRequest += 1;
  const request = latestRequest;
  markCurrentLinks();
  byId("view").replaceChildren(faint("Reading the matches…"));
  const place = history.state?.scrollY;
  if (place === undefined) scrollTo(0, 0);
  const content = await wantedView().catch((error) => problem(error.message));
  if (request !== latestRequest) return; // a slow answer must not replace a later one
  byId("view").replaceChildren(html("div", {}, content));
  if (place !== undefined) scrollTo(0, place);
}

// The browser would go back to the place before the view is there, and so miss it. It is kept here instead.
function keepPlace(event) {
  if (event.target.closest("a")) history.replaceState({ scrollY }, "");
}

byId("earlier").addEventListener("click", listMore);
history.scrollRestoration = "manual";
addEventListener("click", keepPlace);
addEventListener("hashchange", show);
listMore().then(show);
