// What every page that changes things shares: the way in, requests, messages and the clipboard.
// A page's script calls openPage(draw), and `draw` fills `main` once this browser is paired.

import { byId, html } from "./elements.js";

const NOTICE_MS = 2500;
const REFUSAL_MS = 9000;
const TELL_DATE_MS = 15000;

export const main = document.querySelector("main");
const pairing = byId("pairing");
const toast = byId("toast");
let toastTimer, dateTimer;

export class Refused extends Error {
  constructor(why, status) {
    super(why);
    this.status = status;
  }
}

// An open sheet dims all that is outside it, and takes the focus from it.
const frontLayer = () => [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;

// For whenever a sheet opens or closes.
export const bringMessageToFront = () => frontLayer().append(toast);

// Shows a message for a moment, over any sheet that is open.
export function say(text, { refused = false } = {}) {
  bringMessageToFront();
  toast.textContent = text;
  toast.className = refused ? "refused" : "";
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), refused ? REFUSAL_MS : NOTICE_MS);
}

// A GET, or with a body a POST: a file goes as it is, and anything else as JSON. Throws Refused.
export async function request(path, body) {
  const options = {};
  if (body !== undefined) {
    const isFile = body instanceof Blob;
    options.method = "POST";
    options.body = isFile ? body : JSON.stringify(body);
    options.headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  }
  const answer = await fetch(path, options).catch(() => {
    throw new Refused("There is no answer. Check that this phone is on the right Wi-Fi, and try again.");
  });
  if (answer.status === 401) showPairing(true);
  if (!answer.ok) throw new Refused((await answer.text()).trim(), answer.status);
  return JSON.parse((await answer.text()) || "{}");
}

// Wraps what a tap does: a refusal is shown, and a second tap is ignored until the first is answered.
export function action(work) {
  let busy = false;
  return async (event) => {
    if (event?.type === "submit") event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await work(event);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (error.status !== 401) say(error.message, { refused: true });
    } finally {
      busy = false;
    }
  };
}

// navigator.clipboard exists only over HTTPS, so this selects the text and uses the older command.
// It must be called straight from a tap, with the text already at hand.
export function copy(text, notice = "Copied. Paste it into your chat.") {
  const area = html("textarea", { class: "out-of-sight", readonly: "" }, text);
  frontLayer().append(area);
  area.select();
  area.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  area.remove();
  if (copied) say(notice);
  else say("This browser won't copy. Select the text and copy it by hand.", { refused: true });
}

function showPairing(shown) {
  pairing.hidden = !shown;
  main.hidden = byId("tabs").hidden = shown;
  if (shown) document.querySelectorAll("dialog").forEach((sheet) => sheet.close());
}

// A moment as the box is told it, with this phone's time zone at that moment.
export const stamp = (date) => ({
  unix_time_s: Math.round(date.getTime() / 1000),
  utc_offset_s: Math.round(-60 * date.getTimezoneOffset()),
});

// A box forgets the time in a power cut, so a page that stays open says it again.
function keepTellingDate(route) {
  const tell = () => document.hidden || main.hidden || request(route, stamp(new Date())).catch(() => {});
  clearInterval(dateTimer);
  dateTimer = setInterval(tell, TELL_DATE_MS);
  document.onvisibilitychange = tell;
  return tell();
}

// A link that ends in #code=... pairs by itself. That part of an address is never sent to a server.
export function openPage(draw) {
  async function enter(code) {
    const server = await request("/api/paired").catch(async (error) => {
      if (!code) throw error;
      await request("/api/pair", { code });
      say("Paired. This phone is remembered.");
      return request("/api/paired");
    });
    showPairing(false);
    if (server.date_route) await keepTellingDate(server.date_route);
    await draw();
  }

  function codeInLink() {
    const code = new URLSearchParams(location.hash.slice(1)).get("code");
    if (code) history.replaceState(null, "", location.pathname + location.search);
    return code;
  }

  toast.onclick = () => (toast.hidden = true);
  pairing.onsubmit = action(() => enter(pairing.elements.code.value));
  addEventListener(
    "hashchange",
    action(() => location.hash.startsWith("#code=") && enter(codeInLink())),
  );
  action(() => enter(codeInLink()))();
}
