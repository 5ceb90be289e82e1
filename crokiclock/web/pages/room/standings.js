// The standings of the open night as they change, or with ?night=ID those of an earlier one.

import { faint, html, problem } from "../kit/elements.js";
import { buttons } from "../kit/forms.js";
import { redraw } from "../kit/redraw.js";
import { dateInWords, myName, winnerLines } from "./parts.js";
import { chatButtons, resultsView } from "./results.js";
import { followRoom, getJson, reloader, state } from "./room.js";

const REST_MS = 2000;

const main = document.querySelector("main");

async function load() {
  if (state.room === null) return redraw(main, html("h1", {}, "Standings"), faint("Nothing is being played."));
  const standings = await getJson(`/api/room/standings${location.search}`);
  const sheet = html("a", { class: "button", href: `/api/tournament.csv${location.search}` }, "Save the sheet");
  redraw(
    main,
    html("h1", {}, standings.title),
    faint(dateInWords(standings.date)),
    winnerLines(standings.winners),
    resultsView(standings, myName.get()),
    buttons(chatButtons(standings), sheet),
  );
}

if (new URLSearchParams(location.search).has("night")) {
  load().catch((error) => redraw(main, problem(error.message)));
} else {
  const reload = reloader(load, REST_MS);
  followRoom(() => reload(state.version));
}
