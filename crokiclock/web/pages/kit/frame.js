// The way in to every page that needs a key. A page's script calls openPage(start), which runs once it is paired.

import { byId } from "./elements.js";
import { hush, say, waitFor } from "./messages.js";
import { quietly, read, wasUnanswered } from "./requests.js";
import { closeSheets } from "./sheets.js";
import { action, attempt } from "./taps.js";

const TELL_DATE_MS = 15_000;
const RETRY_MS = 2000;

export const main = document.querySelector("main");

function showPairing(shown) {
  byId("pairing").hidden = !shown;
  main.hidden = byId("tabs").hidden = shown;
  if (shown) closeSheets();
}

// A moment as the box is told it, with this phone's time zone at that moment.
export const stamp = (date) => ({
  unix_time_s: Math.round(date.getTime() / 1000),
  utc_offset_s: Math.round(-60 * date.getTimezoneOffset()),
});

// A box forgets the time in a power cut, so a page that stays open says it again.
function keepTellingDate(route) {
  const tell = () => document.hidden || main.hidden || quietly(route, stamp(new Date())).catch(() => {});
  setInterval(tell, TELL_DATE_MS);
  document.addEventListener("visibilitychange", tell);
  return tell();
}

// A link that ends in #code=... pairs by itself. That part of an address is never sent to a server.
function codeInLink() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code) history.replaceState(null, "", location.pathname + location.search);
  return code;
}

async function pair(code) {
  hush();
  await waitFor(quietly("/api/pair", { code }));
  say("Paired. This phone is remembered.");
  return read("/api/paired");
}

export function openPage(start) {
  let hasStarted = false;

  async function enter(code) {
    let server;
    try {
      server = await read("/api/paired").catch((error) => (code ? pair(code) : Promise.reject(error)));
    } catch (error) {
      if (wasUnanswered(error)) setTimeout(() => attempt(() => enter(code)), RETRY_MS);
      throw error;
    }
    showPairing(false);
    if (hasStarted) return;
    hasStarted = true;
    if (server.date_route) await keepTellingDate(server.date_route);
    await start();
  }

  const enterByLink = () => attempt(() => enter(codeInLink()));
  byId("pairing").onsubmit = action((form) => enter(form.elements.code.value));
  addEventListener("unpaired", () => showPairing(true));
  addEventListener("hashchange", () => location.hash.startsWith("#code=") && enterByLink());
  enterByLink();
}
