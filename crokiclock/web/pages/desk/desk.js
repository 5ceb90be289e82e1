// The organiser's page. Whatever is typed is typed in a sheet, so the page behind may be drawn again at any time.

import { gameView } from "./game.js";
import { moreView, showNights } from "./more.js";
import { peopleView } from "./people.js";
import { newNightForm } from "./setup.js";
import { standingsView } from "./standings.js";
import { desk } from "./state.js";
import { html } from "../kit/elements.js";
import { button } from "../kit/forms.js";
import { action, main, openPage, request } from "../kit/frame.js";
import { clockFace } from "../room/clock.js";
import { fill } from "../room/parts.js";
import { followRoom, reloader, state } from "../room/room.js";

const VIEWS = { Game: gameView, Standings: standingsView, People: peopleView, More: moreView };
const REST_MS = 300;
const AFTER_A_TAP_MS = 80;

let viewName = "Game";
let isSettingUp = false;
let isBeingTapped = false;
let latestLoad = 0;

async function load() {
  const thisLoad = ++latestLoad;
  const overview = await request(desk.shownGame ? `/api/desk?game=${desk.shownGame}` : "/api/desk");
  const standings = overview.night && (await request(`/api/room/standings?night=${overview.night.id}`));
  if (thisLoad !== latestLoad) return;
  Object.assign(desk, { overview, standings });
  draw();
}

function draw() {
  const { overview } = desk;
  if (!overview || isBeingTapped) return;
  if (!overview.night) return action(drawSetUp)();
  if (state.room?.id !== overview.night.id) return; // the stream will catch up in a moment
  if (isSettingUp) scrollTo(0, 0);
  isSettingUp = false;
  const focused = main.contains(document.activeElement) && document.activeElement.textContent;
  fill(
    main,
    html("nav", { class: "views", "aria-label": "The tournament" }, Object.keys(VIEWS).map(viewButton)),
    VIEWS[viewName](),
  );
  [...main.querySelectorAll("button")].find((each) => each.textContent === focused)?.focus({ preventScroll: true });
}

async function drawSetUp() {
  if (isSettingUp) return;
  const form = await newNightForm();
  if (isSettingUp || desk.overview.night) return;
  [isSettingUp, viewName, desk.shownGame] = [true, "Game", null];
  const trouble = desk.overview.problem && html("p", { class: "problem" }, desk.overview.problem);
  fill(
    main,
    trouble,
    html("div", { class: "heading" }, html("h1", {}, "A new night"), button("Earlier nights", showNights)),
    form,
  );
  scrollTo(0, 0);
}

function viewButton(name) {
  const element = button(name, () => desk.show(name));
  if (name === viewName) element.setAttribute("aria-current", "page");
  return element;
}

desk.refresh = load;
desk.show = (name) => {
  viewName = name;
  draw();
  scrollTo(0, 0);
};

// A button that is replaced between the press and the release would lose its tap.
main.addEventListener("pointerdown", () => (isBeingTapped = true));
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () =>
    setTimeout(() => {
      isBeingTapped = false;
      draw();
    }, AFTER_A_TAP_MS),
  );
}

let isFollowing = false;
openPage(async () => {
  await load();
  if (isFollowing) return;
  isFollowing = true;
  main.before(html("p", { class: "lost", id: "lost", role: "alert", hidden: "" }, "Lost the desk. Trying again…"));
  const reload = reloader(load, REST_MS);
  clockFace.addEventListener("phase", draw);
  followRoom(() => {
    draw();
    reload(`${state.version} ${state.boxes_version}`);
  });
});
