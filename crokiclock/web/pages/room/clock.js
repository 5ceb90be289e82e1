// The room's clock, run by this page between messages, and its signals.
// A signal sounds only if this page knew of it in time and is not late with it, so never an old one.

import { html } from "../kit/elements.js";

const TICK_MS = 200;
const MAX_LATE_MS = 1500;
const LAST_MINUTE_MS = 60_000;
const HORN = { hertz: [233, 294, 349], seconds: 2.5 };
const START = { hertz: [880], seconds: 0.6 };

let clock = null;
let heardAt = { steady: 0, wall: 0 };
let audio = null;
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
    if (audio) play(signal);
  }, inMs);
}

function play({ hertz, seconds }) {
  const volume = new GainNode(audio, { gain: 0.6 / hertz.length });
  volume.connect(audio.destination);
  audio.resume();
  for (const frequency of hertz) {
    const tone = new OscillatorNode(audio, { type: "sawtooth", frequency });
    tone.connect(volume);
    tone.start();
    tone.stop(audio.currentTime + seconds);
  }
}

export const soundIsOn = () => audio !== null;

// A browser makes no sound until it has been tapped, so each page has this switch.
export function soundSwitch() {
  const element = html("button", { type: "button", class: "sound" });
  const label = () => {
    element.textContent = audio ? "Sound is on" : "Turn sound on";
    element.setAttribute("aria-pressed", soundIsOn());
  };
  element.onclick = () => {
    audio?.close();
    audio = audio ? null : new AudioContext();
    if (audio) play({ ...START, seconds: 0.1 });
    label();
  };
  label();
  return element;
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
export const clockIsUnused = () => clock?.status === "ready" && clock.length_ms === null;

// One element, which keeps itself right wherever the page puts it.
const digits = html("span", { class: "digits" });
const note = html("span", { class: "note" });
export const clockFace = html("p", { class: "clock", role: "timer" }, note, digits);

function tick() {
  const reading = readClock();
  if (digits.textContent !== reading.digits) digits.textContent = reading.digits;
  if (note.textContent !== reading.note) note.textContent = reading.note;
  clockFace.classList.toggle("nearly-over", Boolean(reading.isNearlyOver));
  if (clockFace.dataset.phase !== reading.phase) {
    clockFace.dataset.phase = reading.phase;
    queueMicrotask(() => clockFace.dispatchEvent(new Event("phase")));
  }
}

setInterval(tick, TICK_MS);
