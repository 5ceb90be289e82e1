// What a hand does to the box: it presses and releases the switches "a", "b" and "knob", and turns the knob.

import { byId } from "../kit/elements.js";
import { send } from "./wire.js";

export const DETENT_DEGREES = 18; // a KY-040 has 20
const REPEAT_MS = 500; // the box lets go of a press that is not repeated
export const HOLD_MS = 600; // as on the box
const SURE_HOLD_MS = 700;
export const ON_RELEASE = Infinity; // as a press's delay

// The switches that are down, by name. Each has its `holder` (a key's code or a pointer's id), `sinceMs`,
// a `timer` for the next time that the box is told, and whether it `isSent` yet.
const presses = new Map();
let knobDegrees = 0;

// With a delay, the box is told only after that long or on release, and until then it can be taken back.
export function press(name, holder, delayMs = 0) {
  if (presses.has(name)) return;
  const down = { holder, sinceMs: performance.now(), timer: null, isSent: false };
  function tellBox() {
    const isHeldAlready = !down.isSent && delayMs >= HOLD_MS;
    down.isSent = true;
    send(isHeldAlready ? ["press", name, HOLD_MS] : ["press", name]);
    down.timer = setTimeout(tellBox, REPEAT_MS);
  }
  presses.set(name, down);
  byId(name).classList.add("down");
  if (delayMs === 0) tellBox();
  else if (delayMs !== ON_RELEASE) down.timer = setTimeout(tellBox, delayMs);
}

// Lifts a switch on the page alone. For a press that was not sent, that takes it back.
export function forget(name) {
  clearTimeout(presses.get(name)?.timer);
  presses.delete(name);
  byId(name).classList.remove("down");
}

// The box is told how long to keep the knob down, so a hold is a hold however late its start got there.
export function release(holder) {
  for (const [name, down] of presses) {
    if (down.holder !== holder) continue;
    const isHold = name === "knob" && performance.now() - down.sinceMs >= HOLD_MS;
    const releasing = ["release", name, isHold ? SURE_HOLD_MS : 0];
    forget(name);
    if (down.isSent) send(releasing);
    else send(["press", name], releasing);
  }
}

export function knobPress() {
  return presses.get("knob");
}

export function letGo() {
  for (const [name, down] of presses) {
    if (down.isSent) release(down.holder);
    else forget(name);
  }
}

export function tap(name) {
  send(["press", name], ["release", name, 0]);
}

export function turn(detents) {
  if (!detents) return;
  knobDegrees += detents * DETENT_DEGREES;
  byId("knob").style.setProperty("--angle", `${knobDegrees}deg`);
  send(["turn", detents]);
}
