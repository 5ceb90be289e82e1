// A page or a sheet that is drawn from one route, and follows changes made at the box or by other phones.

import { byId, html } from "./elements.js";
import { main, openPage } from "./frame.js";
import { say, waitFor } from "./messages.js";
import { quietly, read, send, wasUnanswered } from "./requests.js";
import { sheet } from "./sheets.js";
import { redrawGently } from "./taps.js";

const LOOK_AGAIN_MS = 1000;
const REST_FACTOR = 4; // after a slow answer, the box is left alone for so many times as long

class LiveView {
  answer = null; // the latest
  #lookCount = 0;
  #shownLook = 0;

  // `path` is the route, or a function that gives it. `draw(answer, view)` gives the contents.
  constructor(container, path, draw) {
    this.container = container;
    this.path = typeof path === "function" ? path : () => path;
    this.draw = draw;
  }

  show(answer = this.answer) {
    this.answer = answer;
    redrawGently(this.container, () => this.draw(this.answer, this));
  }

  refresh() {
    return waitFor(this.#look());
  }

  // As `send`, and then the view is up to date. With no `notice`, the caller says what happened.
  async change(route, fields, { notice = "Saved", file = null } = {}) {
    const reply = await send(route, fields, file).finally(() => this.show()); // for a refused field to go back to
    await this.refresh().catch(() => this.show());
    if (notice) say(notice);
    return reply;
  }

  async keepFollowing() {
    while (this.container.isConnected) {
      const beganMs = performance.now();
      const error = document.hidden || main.hidden ? null : await this.#look().catch((error) => error);
      byId("lost").hidden = !wasUnanswered(error);
      if (error && this.answer === null) say(error.message, { refused: true });
      const restMs = error ? 0 : REST_FACTOR * (performance.now() - beganMs);
      await new Promise((resolve) => setTimeout(resolve, Math.max(LOOK_AGAIN_MS, restMs)));
    }
  }

  // A slow answer must not replace a later one.
  async #look() {
    const look = ++this.#lookCount;
    const answer = await quietly(this.path());
    if (look < this.#shownLook) return;
    this.#shownLook = look;
    this.show(answer);
  }
}

export function livePage(path, draw) {
  const page = new LiveView(main, path, draw);
  openPage(() => page.keepFollowing());
  return page;
}

// The view that it gives also has the sheet's `close()`.
export async function liveSheet(title, path, draw) {
  const body = html("div");
  const view = Object.assign(new LiveView(body, path, draw), { close: () => dialog.close() });
  view.show(await read(view.path()));
  const dialog = sheet(title, body);
  view.keepFollowing();
  return view;
}
