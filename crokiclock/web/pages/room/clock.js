// The room's clock, run by this page between messages, and its signals.
// A signal sounds only if this page knew of it in time and is not late with it, so never an old one.

import { html } from "../kit/elements.js";
import { redrawEach } from "../kit/redraw.js";
import { HORN, play, START } from "./sound.js";

const TICK_MS = 200;
const MAX_LATE_MS = 1500;
const LAST_MINUTE_MS = 60000;

let clock = null;
let heardAt = { steady: 0, wall: 0 };
let lastPhase = "ready";
let phaseListener = () => {};
let timers = [];
const sounded = new Set();

// The steady clock stands still while a phone sleeps, so the one that says more is believed.
const sinceHeardMs = () => Math.max(performance.now() - heardAt.steady, Date.now() - heardAt.wall);

// Returns whether it is another state than the last, and not just the same one later.
export function setClock(news) {
  const identity = (each) => each && [each.status, each.start_id, each.horn_id, each.length_ms].join();
  const changed = identity(news) !== identity(clock);
  clock = news;
  heardAt = { steady: performance.now(), wall: Date.now() };
  timers.forEach(clearTimeout);
  timers = clock ? [plan(START, clock.start_id, clock.start_in_ms), plan(HORN, clock.horn_id, clock.horn_in_ms)] : [];
  tick();
  return changed;
}

function plan(signal, id, inMs) {
  if (inMs === null) return undefined;
  return setTimeout(() => {
    if (sinceHeardMs() - inMs > MAX_LATE_MS || sounded.has(id)) return;
    sounded.add(id);
    play(signal);
  }, inMs);
}

const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

// `phase` is ready, starting, running, stopped, lost or over.
export function readClock() {
  if (!clock) return { phase: "ready", digits: "", note: "" };
  const sinceMs = sinceHeardMs();
  const runs = clock.status === "running";
  const startInMs = runs ? clock.start_in_ms - sinceMs : 0;
  if (startInMs > 0) return { phase: "starting", digits: String(Math.ceil(startInMs / 1000)), note: "Get ready" };
  const usedMs = clock.used_ms + (runs ? sinceMs - Math.max(0, clock.start_in_ms) : 0);
  const isTimed = clock.length_ms !== null;
  const leftMs = isTimed ? clock.length_ms - usedMs : Infinity;
  if (clock.status === "called" || leftMs <= 0) return { phase: "over", digits: "Time", note: "", isTimed };
  const digits = minutes(isTimed ? Math.ceil(leftMs / 1000) : Math.floor(usedMs / 1000));
  const added = clock.added_ms ? `${minutes(clock.added_ms / 1000)} added` : "";
  const notes = { ready: "Not started", running: added, stopped: "Stopped", lost: "Power was cut" };
  return {
    phase: clock.status,
    digits,
    note: notes[clock.status],
    isTimed,
    isNearlyOver: runs && leftMs <= LAST_MINUTE_MS,
  };
}

// Many clubs play with no clock, and a room need not be shown one that says 0:00.
export const clockIsUnused = () => clock !== null && clock.status === "ready" && clock.length_ms === null;

export const clockAsShown = () => clock;

// The listener hears of what time does by itself, such as running out.
export function onNewPhase(listener) {
  phaseListener = listener;
}

export function clockFace() {
  const { phase, digits, note, isNearlyOver } = readClock();
  const attributes = { class: isNearlyOver ? "clock nearly-over" : "clock", role: "timer", "data-phase": phase };
  return html("p", attributes, html("span", { class: "note" }, note), html("span", { class: "digits" }, digits));
}

function tick() {
  redrawEach(".clock", clockFace);
  const { phase } = readClock();
  if (phase === lastPhase) return;
  lastPhase = phase;
  phaseListener();
}

setInterval(tick, TICK_MS);
