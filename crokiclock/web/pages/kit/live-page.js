// A page that is drawn from one of the box's answers, and follows changes made at the box or by other phones.

import { html } from "./elements.js";
import { main, openPage, request, say } from "./frame.js";

const LOOK_AGAIN_MS = 4000;

// `path()` says what to ask for, and `draw(answer)` gives the page's contents.
export function livePage(path, draw, { follows = true } = {}) {
  let shown = null;

  function show(answer) {
    const focused = main.contains(document.activeElement) && document.activeElement.getAttribute("name");
    shown = JSON.stringify(answer);
    main.replaceChildren(html("div", {}, draw(answer)));
    if (focused) document.getElementsByName(focused)[0]?.focus({ preventScroll: true });
  }

  // Never under someone's fingers.
  const isInUse = () =>
    document.querySelector("dialog[open]") ||
    document.activeElement.matches("select, input:not([type=checkbox])") ||
    !getSelection().isCollapsed;

  async function lookAgain() {
    if (document.hidden || main.hidden || shown === null) return;
    const before = shown;
    const answer = await request(path()).catch(() => null);
    if (answer && shown === before && JSON.stringify(answer) !== shown && !isInUse()) show(answer);
  }

  const refresh = async () => show(await request(path()));

  // After a refusal too the page is drawn again, so that it never shows a choice that the box has not got.
  async function change(route, body, notice = "Saved") {
    let answer;
    try {
      answer = await request(route, body);
    } catch (refusal) {
      if (!document.querySelector("dialog[open]") && !document.activeElement.closest("form")) show(JSON.parse(shown));
      throw refusal;
    }
    await refresh();
    if (notice) say(notice);
    return answer;
  }

  openPage(refresh);
  document.addEventListener("visibilitychange", lookAgain);
  if (follows) setInterval(lookAgain, LOOK_AGAIN_MS);
  return { refresh, change };
}
