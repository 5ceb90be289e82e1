// Carries presses, releases and turns to the box. Only one request is under way at a time, so they arrive
// in order; whatever happens meanwhile goes together in the next.

const PATH = "/sim/input";
const ACTIONS_PER_REQUEST = 100; // well within the server's limit on a request
const waiting = [];
let isSending = false;

export function send(...actions) {
  waiting.push(...actions);
  if (!isSending) sendWaiting();
}

async function sendWaiting() {
  isSending = true;
  while (waiting.length) {
    const body = JSON.stringify(waiting.splice(0, ACTIONS_PER_REQUEST));
    try {
      await fetch(PATH, { method: "POST", body, keepalive: true });
    } catch {
      waiting.length = 0; // the box is off, and what is done to it now must not happen later
    }
  }
  isSending = false;
}

// A closing page gets no further turn, so this can't wait for one.
export function sendLast() {
  if (waiting.length) navigator.sendBeacon(PATH, JSON.stringify(waiting.splice(0, ACTIONS_PER_REQUEST)));
}
