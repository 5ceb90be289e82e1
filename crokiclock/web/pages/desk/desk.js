// The organiser's page: a night's four views, or the form for a new night.

import { html } from "../kit/elements.js";
import { button } from "../kit/forms.js";
import { main, openPage } from "../kit/frame.js";
import { quietly } from "../kit/requests.js";
import { redrawGently } from "../kit/taps.js";
import { onNewPhase } from "../room/clock.js";
import { followRoom, reloader, state } from "../room/room.js";
import { boxesSection, otherHallQuestion } from "./boxes.js";
import { gameView } from "./game.js";
import { moreView } from "./more.js";
import { wayBack } from "./nights.js";
import { peopleView } from "./people.js";
import { loadChoices, newNightView } from "./setup.js";
import { standingsView } from "./standings.js";
import { desk } from "./state.js";

const VIEWS = { Game: gameView, Standings: standingsView, People: peopleView, More: moreView };
const REST_MS = 300;

let viewName = "Game";
let loadCount = 0;
let shownLoad = 0;

async function load() {
  const thisLoad = ++loadCount;
  const [overview, standings] = await Promise.all([
    quietly(desk.shownGame ? `/api/desk?game=${desk.shownGame}` : "/api/desk"),
    state.room && quietly(`/api/room/standings?night=${state.room.id}`),
  ]);
  if (!overview.night) await loadChoices();
  if (thisLoad < shownLoad) return; // a slow answer must not replace a later one
  shownLoad = thisLoad;
  const isAnotherNight = overview.night?.id !== desk.overview?.night?.id;
  Object.assign(desk, { overview, standings });
  if (isAnotherNight) desk.shownGame = null;
  if (isAnotherNight) show("Game");
  else draw();
}

// The stream and the overview may be a moment apart. Until they speak of one night, the page stays as it is.
const isInStep = () => desk.overview && (!desk.overview.night || state.room?.id === desk.overview.night.id);

function draw() {
  if (isInStep()) redrawGently(main, () => isInStep() && view());
}

function view() {
  if (!desk.overview.night)
    return [otherHallQuestion(), html("div", { "data-key": "new" }, newNightView()), boxesSection()];
  const viewButton = (name) => button(name, () => show(name), "", name === viewName ? { "aria-current": "page" } : {});
  return [
    otherHallQuestion(),
    wayBack(),
    html("nav", { class: "views", "aria-label": "The tournament" }, Object.keys(VIEWS).map(viewButton)),
    html("div", { "data-key": viewName }, VIEWS[viewName]()),
  ];
}

function show(name) {
  viewName = name;
  draw();
  scrollTo(0, 0);
}

Object.assign(desk, { refresh: load, draw, show });
openPage(() => {
  const reload = reloader(load, REST_MS);
  onNewPhase(draw);
  followRoom(() => {
    draw();
    reload(`${state.version} ${state.boxes_version}`);
  });
});
