// Mouse, wheel, touch and keys, turned into what a hand does to the box.

import { grabKnob } from "./drag.js";
import { byId } from "../kit/elements.js";
import { forget, knobPress, letGo, press, release, tap, turn } from "./hands.js";
import { sendLast } from "./wire.js";

const WHEEL_PIXELS = 50; // to a detent
const KEY_OVERLAP_MS = 100; // in quick typing, the next key goes down before Space comes up
const SWITCH_OF_KEY = { a: "a", l: "b", " ": "knob", enter: "knob" };
const DETENTS_OF_KEY = { arrowleft: -1, arrowup: -1, arrowright: 1, arrowdown: 1 };
const DETENTS_OF_ARROW = { anticlockwise: -1, clockwise: 1 }; // the buttons beside the knob

// Mouse and touch

function onPointerDown(id, act) {
  const element = byId(id);
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    act(event);
  });
  element.addEventListener("mousedown", (event) => event.preventDefault()); // takes no focus from the keys
  element.addEventListener("contextmenu", (event) => event.preventDefault()); // a long touch is a hold
}

onPointerDown("knob", grabKnob);
for (const name of ["a", "b"]) onPointerDown(name, (event) => press(name, event.pointerId));
for (const [id, detents] of Object.entries(DETENTS_OF_ARROW)) onPointerDown(id, () => turn(detents));
addEventListener("pointerup", (event) => release(event.pointerId));
addEventListener("pointercancel", letGo);

// The wheel. A notch is one detent, however far it claims to scroll. A touchpad's small steps add up.

let wheeledPixels = 0;

function onWheel(event) {
  if (event.ctrlKey) return; // which zooms
  event.preventDefault();
  const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
  const pixels = isInPixels ? event.deltaY : WHEEL_PIXELS * event.deltaY;
  if (Math.sign(pixels) === -Math.sign(wheeledPixels)) wheeledPixels = 0;
  wheeledPixels += pixels;
  if (Math.abs(wheeledPixels) < WHEEL_PIXELS) return;
  turn(Math.sign(wheeledPixels));
  wheeledPixels = 0;
}

document.querySelector(".box").addEventListener("wheel", onWheel, { passive: false });

// Keys

// The detents to turn, or the switch to press, or null for a key that is the browser's.
// Space and Enter work whichever control was tabbed to, and otherwise the knob.
function meaningOf(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return null;
  const key = event.key.toLowerCase();
  if (key in DETENTS_OF_KEY) return event.target.matches("input") ? null : { detents: DETENTS_OF_KEY[key] };
  if (!(key in SWITCH_OF_KEY)) return null;
  const focused = event.target.closest("a, button");
  if (SWITCH_OF_KEY[key] !== "knob" || !focused) return { name: SWITCH_OF_KEY[key] };
  if (focused.matches("a") && key === " ") return { name: "knob" }; // only Enter follows a link
  if (focused.closest("nav")) return null;
  return focused.id in DETENTS_OF_ARROW ? { detents: DETENTS_OF_ARROW[focused.id] } : { name: focused.id };
}

function onKeyDown(event) {
  const meaning = meaningOf(event);
  if (!meaning) return;
  event.preventDefault();
  if (event.repeat && !meaning.detents) return;
  const overlapped = knobPress();
  if (overlapped && !overlapped.isSent) {
    const isKey = typeof overlapped.holder === "string";
    if (isKey)
      release(overlapped.holder); // its click comes first
    else forget("knob"); // a pointer was only resting there
  }
  if (meaning.detents) turn(meaning.detents);
  else press(meaning.name, event.code, meaning.name === "knob" ? KEY_OVERLAP_MS : 0);
}

// What is clicked or dragged around the box gives the keys back at once. What is tabbed to keeps them.
for (const type of ["pointerup", "dragend"])
  addEventListener(type, () => /** @type {HTMLElement} */ (document.activeElement).blur());
addEventListener("keydown", onKeyDown);
addEventListener("keyup", (event) => release(event.code));

// A screen reader clicks with no pointer and no key.

function onClick(event) {
  const id = event.target.closest("button")?.id;
  if (!id || event.detail || event.pointerType) return;
  if (id in DETENTS_OF_ARROW) turn(DETENTS_OF_ARROW[id]);
  else tap(id);
}

document.querySelector(".face").addEventListener("click", onClick);

// Nothing stays pressed once the user has gone.

addEventListener("blur", letGo);
document.addEventListener("visibilitychange", letGo);
addEventListener("pagehide", () => {
  letGo();
  sendLast();
});
