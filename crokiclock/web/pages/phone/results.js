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
  const mayBeDated = results.is_a_box && results.match_to_date;
  return [
    heading,
    field("Evening", select("evening", evenings, results.evening, showEvening)),
    mayBeDated && !results.has_date && askForDate(results.match_to_date, "The box didn't know the date."),
    results.chat && [
      html("p", { class: "card chat" }, results.chat),
      buttons(button("Copy for chat", () => copy(results.chat), "primary")),
    ],
    html("h2", {}, results.is_a_box ? "Tap a match to correct it" : "Games"),
    html("div", { class: "list" }, results.matches.map(row)),
    faint(html("a", { href: "/history" }, "History"), " has all the figures, and spreadsheets to download."),
    mayBeDated &&
      results.has_date &&
      html("details", {}, html("summary", {}, "Wrong date?"), askForDate(results.match_to_date, "")),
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

function askForDate(firstMatch, why) {
  const save = ({ began }) => {
    chosenEvening = began.slice(0, "2026-01-31".length);
    return page.change(`/api/phone/matches/${firstMatch}/date`, stamp(new Date(began)));
  };
  const began = input("began", "", { type: "datetime-local", required: "" });
  const question = field(`${why} About when did the first match begin?`, began);
  return html("div", { class: "card" }, form(save, question, buttons(submit("Set the date"))));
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
