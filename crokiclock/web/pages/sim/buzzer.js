// The buzzer. The box sends its last few changes of pitch with their times, and they are played a moment
// late at the same spacing, so a cue that was over before its message left is still heard whole.

import { byId } from "../kit/elements.js";

const DELAY_S = 0.04;
const LONGEST_REST_S = 0.2; // within one cue
const VOLUME = 0.04;
const toggle = byId("sound");
let audio, gain, oscillator;
let lastChange = null; // as the box sent it, with `playedAtS` on the audio clock

const isOn = () => toggle.getAttribute("aria-pressed") === "true";

// A browser allows sound only once the page has been touched.
function start() {
  if (!audio) {
    audio = new AudioContext();
    gain = new GainNode(audio, { gain: 0 });
    oscillator = new OscillatorNode(audio, { type: "square" });
    oscillator.connect(gain).connect(audio.destination);
    oscillator.start();
  }
  audio.resume();
}

// Returns when it will be heard, on the audio clock.
function play(change) {
  const gapS = (change.at_us - lastChange.at_us) / 1e6;
  const continuesCue = lastChange.hertz > 0 || gapS < LONGEST_REST_S;
  const atS = continuesCue ? Math.max(audio.currentTime, lastChange.playedAtS + gapS) : audio.currentTime + DELAY_S;
  if (change.hertz) oscillator.frequency.setValueAtTime(change.hertz, atS);
  gain.gain.setValueAtTime(change.hertz ? VOLUME : 0, atS);
  return atS;
}

export function hear(changes) {
  lastChange ??= { at_us: changes.at(-1).at_us, hertz: 0, playedAtS: 0 }; // what sounded before now is past
  for (const change of changes) {
    if (change.at_us <= lastChange.at_us) continue;
    lastChange = { ...change, playedAtS: audio && isOn() ? play(change) : 0 };
  }
}

export function hush() {
  lastChange = null;
  gain?.gain.cancelScheduledValues(0).setValueAtTime(0, 0);
}

toggle.addEventListener("click", () => {
  toggle.setAttribute("aria-pressed", String(!isOn()));
  hush();
});
for (const name of ["pointerdown", "pointerup", "keydown"]) addEventListener(name, start);
