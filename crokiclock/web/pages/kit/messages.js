// What a page says for a moment, and that it is waiting.

import { html } from "./elements.js";

const NOTICE_MS = 2500;
const REFUSAL_MS = 9000;
const SAY_WAITING_MS = 400;

const toast = html("p", { id: "toast", role: "status", hidden: "", onclick: hush });
const waiting = html("p", { id: "waiting", role: "status", hidden: "" }, "Waiting for an answer…");
let toastTimer;
let slowCount = 0;

// All that has to be over an open sheet, which dims whatever is outside it and takes no taps there.
export const front = html("div", { id: "front" }, waiting, toast);

export function bringToFront() {
  const sheetHeader = [...document.querySelectorAll("dialog[open] > header")].pop();
  (sheetHeader ?? document.body).append(front);
}

// A refusal stays until the user does something more. Late news of an earlier change must not take it away.
const isRefusing = () => !toast.hidden && toast.className === "refused";

export function say(text, { refused = false } = {}) {
  if (isRefusing() && !refused) return;
  toast.textContent = text;
  toast.className = refused ? "refused" : "";
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(hush, refused ? REFUSAL_MS : NOTICE_MS);
}

export function hush() {
  toast.hidden = true;
}

// Gives what the promise gives. If that is slow, the page says so meanwhile.
export async function waitFor(promise) {
  let isSlow = false;
  const timer = setTimeout(() => {
    isSlow = true;
    slowCount += 1;
    if (!isRefusing()) hush();
    waiting.hidden = false;
  }, SAY_WAITING_MS);
  try {
    return await promise;
  } finally {
    clearTimeout(timer);
    if (isSlow) slowCount -= 1;
    waiting.hidden = slowCount === 0;
  }
}

// navigator.clipboard exists only over HTTPS, so this selects the text and uses the older command.
// It must be called straight from a tap, with the text already at hand.
export function copy(text, notice = "Copied. Paste it into your chat.") {
  const area = html("textarea", { class: "out-of-sight", readonly: "" }, text);
  front.append(area);
  area.select();
  area.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  area.remove();
  hush();
  if (copied) say(notice);
  else say("This browser won't copy. Select the text and copy it by hand.", { refused: true });
}

bringToFront();
