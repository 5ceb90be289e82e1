// Sheets open over the page. Each is a step in the browser's history, so Back closes it.

import { html } from "./elements.js";
import { button, buttons } from "./forms.js";
import { bringToFront, hush } from "./messages.js";
import { Refused } from "./refusals.js";
import { shieldLastTap } from "./taps.js";

let isSteppingBack = false;

const openSheets = () => [...document.querySelectorAll("dialog")].filter((dialog) => dialog.open);
const stepsInHistory = () => history.state?.sheets ?? 0;

// It is thrown away when it closes. Returns the dialog, which has `close()`.
export function sheet(title, ...children) {
  const close = button("Close", () => {
    hush();
    dialog.close();
  });
  const dialog = html("dialog", {}, html("header", {}, html("h1", {}, title), close), html("div", {}, children));
  // As it opens and as it closes. The "close" event can come a frame late, which would let a second tap past the shield.
  new MutationObserver(bringToFront).observe(dialog, { attributeFilter: ["open"] });
  dialog.addEventListener("close", () => {
    dialog.remove();
    matchHistory();
  });
  document.body.append(dialog);
  dialog.showModal();
  hush();
  shieldLastTap();
  matchHistory();
  return dialog;
}

export function closeSheets(staying = 0) {
  for (const dialog of openSheets().slice(staying)) dialog.close();
}

// Gives true for `yes`, and false for `no`, if there is one. Closing it throws a silent `Refused`.
export function ask({ title = "Are you sure?", text, yes, no = "" }) {
  return new Promise((resolve, reject) => {
    const answer = (value) => () => {
      resolve(value);
      dialog.close();
    };
    const other = no ? button(no, answer(false)) : button("Cancel", () => dialog.close());
    const choices = buttons(other, button(yes, answer(true), "primary"));
    const dialog = sheet(title, html("p", { class: "question" }, text), choices);
    dialog.addEventListener("close", () => reject(new Refused()));
  });
}

function matchHistory() {
  if (isSteppingBack) return;
  const count = openSheets().length;
  while (stepsInHistory() < count) history.pushState({ sheets: stepsInHistory() + 1 }, "");
  if (stepsInHistory() > count) {
    isSteppingBack = true;
    history.go(count - stepsInHistory());
  }
}

addEventListener("popstate", () => {
  if (!isSteppingBack) closeSheets(stepsInHistory());
  isSteppingBack = false;
  matchHistory();
});
history.replaceState(null, ""); // a reload has no sheets, whatever was open before
