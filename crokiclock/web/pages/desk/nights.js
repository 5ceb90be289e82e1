// Earlier nights.

import { faint, html, name, problem } from "../kit/elements.js";
import { button, list, row } from "../kit/forms.js";
import { redraw } from "../kit/redraw.js";
import { read } from "../kit/requests.js";
import { ask, closeSheets, sheet } from "../kit/sheets.js";
import { counted } from "../kit/wording.js";
import { dateInWords } from "../room/parts.js";
import { state } from "../room/room.js";
import { changing, desk, shown } from "./state.js";

export const linkRow = (href, label, detail) =>
  html("a", { class: "row", href, target: "_blank" }, html("span", {}, label, detail && html("small", {}, detail)));

export async function showNights() {
  const body = html("div");
  const nights = [];

  async function load(from) {
    const page = await read(`/api/desk/nights?from=${from}`);
    nights.push(...page.nights);
    const more =
      page.next !== null &&
      html(
        "p",
        {},
        button("Earlier still", () => load(page.next), "wide"),
      );
    redraw(body, nights.length ? list(nights.map(nightRow)) : faint("There are none yet."), more);
  }

  await load(0);
  sheet("Earlier nights", body);
}

export function wayBack() {
  const id = desk.overview.interrupted;
  if (!id) return null;
  const change = changing(shown("open night"));
  return html(
    "div",
    { class: "problem", "data-key": "way back" },
    html("p", {}, "Another night was left unfinished to open this one."),
    button("Go back to it", () => change("reopen", { id }), "primary"),
  );
}

const titleOf = (night) => [night.title, dateInWords(night.date)].filter(Boolean).join(", ");

function nightRow(night) {
  if (night.problem) return problem(night.problem);
  const detail = [
    counted(night.entrants, "entrant"),
    night.champion && [", won by ", name(night.champion)],
    night.left_out && ", left out of the records",
  ];
  return row(titleOf(night), detail, () => showNight(night));
}

function showNight(night) {
  const [changeOpenNight, change] = [changing(shown("open night")), changing()];

  async function reopen() {
    if (state.room && !state.room.finished && !desk.overview.interrupted) {
      const text =
        `${state.room.title} is not finished. Until you go back to it, ` +
        "the TV, the players' pages and the boxes will have this other night.";
      await ask({ text, yes: "Open it for now" });
    }
    closeSheets(); // first, since closing puts the page back where it was scrolled to
    await changeOpenNight("reopen", { id: night.id });
  }

  const leaveOut = () => change("leave-out", { id: night.id, left_out: !night.left_out }).then(() => closeSheets());
  sheet(
    titleOf(night),
    list(
      linkRow(`/standings?night=${night.id}`, "Standings and the sheet"),
      night.id !== desk.overview.night?.id && row("Open it again", "To correct a card, or to play on", reopen),
      night.left_out
        ? row("Count it in the records again", "", leaveOut)
        : row("Leave it out of the records", "For a trial run. Matches played on a box stay in", leaveOut),
    ),
  );
}
