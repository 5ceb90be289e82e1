// Shows what the box puts out: its panel, its lamps and its buzzer. Nothing here knows the game.

import { hear, hush } from "./buzzer.js";
import "./controls.js";
import { byId } from "../kit/elements.js";
import { follow } from "../kit/follow.js";
import { letGo } from "./hands.js";
import { paint, setContrast } from "./panel.js";
import "./true-size.js";

function light([isLeftLit, isRightLit]) {
  byId("a").classList.toggle("lit", isLeftLit);
  byId("b").classList.toggle("lit", isRightLit);
}

function show({ pixels, contrast, lamps, tones }) {
  byId("lost").hidden = true;
  paint(pixels);
  setContrast(contrast);
  light(lamps);
  hear(tones);
}

function goDark() {
  byId("lost").hidden = false;
  paint("");
  light([false, false]);
  hush();
  letGo();
}

document.addEventListener("visibilitychange", hush);
follow("/sim/events", show, goDark);
