// A tap does what the person saw, and does it once.
//
//   a second tap      lands on a shield, which covers the spot after a tap and again when its answer comes
//   a slow answer     finds the button still busy
//   a redraw          waits for the finger to lift, and a button that it has moved is deaf for a moment

import { html } from "./elements.js";
import { front, say } from "./messages.js";
import { redraw } from "./redraw.js";
import { Refused } from "./refusals.js";

const SHIELD_MS = 450;
const DEAF_MS = 350;
const CLICK_AFTER_LIFT_MS = 80;
const LONGEST_PRESS_MS = 1500; // a native list of choices may swallow the lift

const shield = html("div", { id: "shield", hidden: "", onmousedown: (event) => event.preventDefault() });
const putOffDrawings = new Map(); // by container
let hasTappedSpot = false;
let shieldTimer, pressTimer;

export function shieldLastTap() {
  if (!hasTappedSpot) return;
  shield.hidden = false;
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => (shield.hidden = true), SHIELD_MS);
}

function onClick(event) {
  if (event.target === shield || !event.isTrusted) return;
  const isByPointer = event.detail > 0;
  hasTappedSpot = isByPointer && event.target.matches("button:not(.repeats), button:not(.repeats) *");
  if (hasTappedSpot) Object.assign(shield.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
  shieldLastTap();
}

// Does the work, and shows its refusal, if any.
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    if (error.message) say(error.message, { refused: true });
  }
}

// The handler of a button or a form, which takes no other tap until its work is done.
export function action(work) {
  return async (event) => {
    const element = event.currentTarget;
    event.preventDefault();
    if (element.hasAttribute("aria-busy")) return;
    element.setAttribute("aria-busy", "true");
    try {
      await attempt(() => work(element));
    } finally {
      element.removeAttribute("aria-busy");
      shieldLastTap();
    }
  };
}

// A `redraw` of something that has buttons. `view()` gives its contents.
export function redrawGently(container, view) {
  if (pressTimer) {
    putOffDrawings.set(container, view);
    return;
  }
  const before = placesOfButtons(container);
  redraw(container, view());
  if (before.size === 0) return;
  for (const [button, place] of placesOfButtons(container)) {
    if (before.get(button) !== place) deafen(button);
  }
}

function placesOfButtons(container) {
  const placeOf = ({ left, top }) => `${Math.round(left)} ${Math.round(top)}`;
  const buttons = [...container.querySelectorAll("button:not(.repeats)")];
  return new Map(buttons.map((button) => [button, placeOf(button.getBoundingClientRect())]));
}

function deafen(button) {
  button.setAttribute("data-moved", "");
  setTimeout(() => button.removeAttribute("data-moved"), DEAF_MS);
}

function holdDrawingsFor(durationMs) {
  clearTimeout(pressTimer);
  pressTimer = setTimeout(drawWhatWasPutOff, durationMs);
}

function drawWhatWasPutOff() {
  clearTimeout(pressTimer);
  pressTimer = null;
  const drawings = [...putOffDrawings];
  putOffDrawings.clear();
  for (const [container, view] of drawings) redrawGently(container, view);
}

front.append(shield);
addEventListener("pointerdown", () => holdDrawingsFor(LONGEST_PRESS_MS), { capture: true });
addEventListener("pointerup", () => pressTimer && holdDrawingsFor(CLICK_AFTER_LIFT_MS), { capture: true });
addEventListener("pointercancel", drawWhatWasPutOff, { capture: true });
addEventListener("click", onClick, { capture: true });
addEventListener("click", drawWhatWasPutOff);
