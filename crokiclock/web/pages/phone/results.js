// An evening's standings, ready for a chat, and its matches.

import { faint, html } from "../kit/elements.js";
import { button, buttons, field, form, input, select, submit } from "../kit/forms.js";
import { stamp } from "../kit/frame.js";
import { livePage } from "../kit/live.js";
import { copy } from "../kit/messages.js";
import { backupControls } from "./backup.js";
import { openMatch, resultOf } from "./correction.js";

const STATUS = { abandoned: "Ended early", unfinished: "Not over" };

const EARLIER = "earlier";

let chosenEvening = "";
let listsAll = "";
const page = livePage(() => `/api/phone/evening?evening=${encodeURIComponent(chosenEvening)}&all=${listsAll}`, draw);

function draw(results) {
  const heading = html("h1", {}, "Results");
  if (results.evenings.length === 0) return [heading, faint("No match has been played yet."), backups(results)];
  const evenings = results.has_earlier ? [...results.evenings, [EARLIER, "Earlier…"]] : results.evenings;
  return [
    heading,
    field("Evening", select("evening", evenings, results.evening, showEvening)),
    results.is_a_box && results.match_to_date && askForDate(results),
    results.chat && [
      html("p", { class: "card chat" }, results.chat),
      buttons(button("Copy for chat", () => copy(results.chat), "primary")),
    ],
    html("h2", {}, results.is_a_box ? "Tap a match to correct it" : "Games"),
    html("div", { class: "list" }, results.matches.map(row)),
    faint(html("a", { href: "/history" }, "History"), " has all the figures, and spreadsheets to download."),
    backups(results),
  ];
}

// A box has these on its own page.
function backups(results) {
  return !results.is_a_box && [html("h2", {}, "Backup"), backupControls(page)];
}

function showEvening(evening) {
  if (evening === EARLIER) listsAll = "yes";
  else chosenEvening = evening;
  return page.refresh();
}

function askForDate({ match_to_date: firstMatch, has_date: hasDate, evening }) {
  async function save({ began }) {
    await page.change(`/api/phone/matches/${firstMatch}/date`, { ...stamp(new Date(began)), seen: { evening } });
    await showEvening(began.slice(0, "2026-01-31".length));
  }

  const began = input("began", "", { type: "datetime-local", required: "" });
  return html(
    "details",
    { "data-key": `date of match ${firstMatch}`, ...(!hasDate && { open: "" }) },
    html("summary", {}, hasDate ? "Wrong date?" : "The box didn't know the date"),
    form(save, field("About when did the first match begin?", began), buttons(submit("Set the date"))),
  );
}

function row(match) {
  const about = [
    match.began,
    match.game,
    STATUS[match.status],
    match.left_out && "Left out",
    match.overruled && "Overruled at the desk",
  ].filter(Boolean);
  const label = html("span", {}, resultOf(match), html("small", {}, about.join(" · ")));
  return button(label, () => openMatch(match.match, page), match.left_out || match.overruled ? "row left-out" : "row", {
    "data-key": match.id,
  });
}
