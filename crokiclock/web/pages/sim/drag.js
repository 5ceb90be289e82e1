// A mouse or a finger on the knob, which may push it or turn it.
// A finger that rests there may be about to turn it, so the box hears of a push only when the finger lifts.
// The exception is the cap, in the middle: a long rest there is a hold, and acts without waiting.
// A mouse does not rest by accident, so it holds anywhere, and as soon as the real knob does.

import { byId } from "../kit/elements.js";
import { DETENT_DEGREES, HOLD_MS, ON_RELEASE, forget, knobPress, press, turn } from "./hands.js";

const DRAG_PIXELS = 8; // less than this is a shaky click
const RIM = 0.6; // of the knob's radius
const LONGEST_REST_ON_CAP_MS = 1000;
const knob = byId("knob");

// Where a pointer is from the knob's middle: in degrees clockwise, and as a part of the radius.
function placeOnKnob(pointer) {
  const { left, top, width } = knob.getBoundingClientRect();
  const radius = width / 2;
  const x = pointer.clientX - left - radius;
  const y = pointer.clientY - top - radius;
  return { degrees: (Math.atan2(y, x) * 180) / Math.PI, reach: Math.hypot(x, y) / radius };
}

// The short way round, so that from 170° to -170° is 20° clockwise.
function degreesRound(from, to) {
  const degrees = placeOnKnob(to).degrees - placeOnKnob(from).degrees;
  return degrees - 360 * Math.round(degrees / 360);
}

// From the middle there is no way round, so each pixel to the right or upwards is a degree clockwise.
function degreesStraight(from, to) {
  const right = to.clientX - from.clientX;
  const up = from.clientY - to.clientY;
  return right + up;
}

export function grabKnob(start) {
  const isOnRim = placeOnKnob(start).reach > RIM;
  const degreesMoved = isOnRim ? degreesRound : degreesStraight;
  let previous = start;
  let isDragging = false;
  let spareDegrees = 0; // short of a whole detent

  function move(pointer) {
    if (pointer.pointerId !== start.pointerId || knobPress()?.isSent) return;
    isDragging ||= Math.hypot(pointer.clientX - start.clientX, pointer.clientY - start.clientY) > DRAG_PIXELS;
    if (!isDragging) return;
    forget("knob");
    spareDegrees += degreesMoved(previous, pointer);
    previous = pointer;
    turn(Math.trunc(spareDegrees / DETENT_DEGREES));
    spareDegrees %= DETENT_DEGREES;
  }

  const longestRestOfAFingerMs = isOnRim ? ON_RELEASE : LONGEST_REST_ON_CAP_MS;
  press("knob", start.pointerId, start.pointerType === "mouse" ? HOLD_MS : longestRestOfAFingerMs);
  knob.onpointermove = move;
  knob.onlostpointercapture = () => (knob.onpointermove = null);
}
