// Reading from the box or the desk, and the one way to change something there. web/safe_changes.py is the other end.

import { hush, waitFor } from "./messages.js";
import { Refused } from "./refusals.js";
import { ask } from "./sheets.js";

const [NO_ANSWER, UNPAIRED, QUESTIONS] = [0, 401, 409];
const PATIENCE_MS = 8000; // for each try of anything but a file
const KEEP_TRYING_MS = 20_000;
const REST_MS = 700;

let queue = Promise.resolve();
let unanswered = null; // the last change, if it was given up on

// Gives a route's JSON, or throws `Refused`. For what the user is waiting for.
export const read = (path) => waitFor(quietly(path));

// For what the page does unasked: a GET, or a POST that does no harm if it is lost or repeated.
export const quietly = (path, body) => exchange(path, body);

// Makes a change, and gives the answer's JSON or throws `Refused`. `fields.seen` names what it rests on.
// Changes go in the order in which they were made. If the server has questions, they are asked here.
export async function send(path, fields = {}, file = null) {
  const answers = {};
  hush();
  for (;;) {
    const outcome = queue.then(() => deliver(path, { ...fields, answers }, file));
    queue = outcome.catch(() => {});
    const reply = await waitFor(outcome);
    if (!reply.questions) return reply;
    for (const question of reply.questions) answers[question.key] = await ask(question);
  }
}

// Sends it until it is answered. Its key makes that safe, and a user who tries again sends the same key.
async function deliver(path, fields, file) {
  const text = JSON.stringify([path, fields, file?.name, file?.size]);
  const key = unanswered?.text === text ? unanswered.key : crypto.getRandomValues(new Uint32Array(4)).join("-");
  const address = file ? `${path}?fields=${encodeURIComponent(JSON.stringify(fields))}` : path;
  const giveUpAtMs = performance.now() + KEEP_TRYING_MS;
  unanswered = null;
  do {
    try {
      return await exchange(address, file ?? fields, { "Idempotency-Key": key });
    } catch (error) {
      if (error.status !== NO_ANSWER) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, REST_MS));
  } while (performance.now() < giveUpAtMs);
  unanswered = { text, key };
  throw new Refused(
    "There is no answer, so that may not be saved. Check the Wi-Fi, and try again: it won't count twice.",
  );
}

async function exchange(path, body, headers = {}) {
  const isFile = body instanceof Blob;
  const impatience = new AbortController();
  const timer = isFile ? null : setTimeout(() => impatience.abort(), PATIENCE_MS);
  const post = body && { method: "POST", headers, body: isFile ? body : JSON.stringify(body) };
  let reply, text;
  try {
    reply = await fetch(path, { signal: impatience.signal, ...post });
    text = await reply.text();
  } catch {
    throw new Refused("There is no answer. Check that this phone is on the right Wi-Fi, and try again.", NO_ANSWER);
  } finally {
    clearTimeout(timer);
  }
  if (reply.ok || reply.status === QUESTIONS) return JSON.parse(text || "{}");
  if (reply.status === UNPAIRED) dispatchEvent(new Event("unpaired"));
  throw new Refused(reply.status === UNPAIRED ? "" : text.trim(), reply.status);
}

export const wasUnanswered = (error) => error instanceof Refused && error.status === NO_ANSWER;
