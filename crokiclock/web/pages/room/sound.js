// The page's own loudspeaker. A browser makes no sound until it has been tapped, so each page has a switch.

import { html } from "../kit/elements.js";
import { redrawEach } from "../kit/redraw.js";

export const HORN = { hertz: [233, 294, 349], seconds: 2.5 };
export const START = { hertz: [880], seconds: 0.6 };

let audio = null;

export const soundIsWanted = () => audio !== null;

// An iPhone may leave the sound suspended after it has been locked.
const soundIsOn = () => soundIsWanted() && audio.state === "running";

export function play({ hertz, seconds }) {
  if (!audio) return;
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

export function soundSwitch() {
  const attributes = {
    type: "button",
    class: "sound",
    "data-key": "sound",
    "aria-pressed": soundIsOn(),
    onclick: toggle,
  };
  return html("button", attributes, soundIsOn() ? "Sound is on" : "Turn sound on");
}

function toggle() {
  const wasOn = soundIsOn();
  if (audio) audio.close();
  audio = wasOn ? null : newAudio();
  play({ ...START, seconds: 0.1 });
  showSwitch();
}

function newAudio() {
  if ("audioSession" in navigator) Object.assign(navigator.audioSession, { type: "playback" }); // heard on silent too
  const context = new AudioContext();
  context.onstatechange = showSwitch;
  return context;
}

const showSwitch = () => redrawEach(".sound", soundSwitch);
