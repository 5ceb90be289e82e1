// An evening's standings, ready for a chat, and its matches.

import { faint, html } from "../kit/elements.js";
import { button, buttons, field, form, input, select, submit } from "../kit/forms.js";
import { stamp } from "../kit/frame.js";
import { livePage } from "../kit/live.js";
import { copy } from "../kit/messages.js";
import { openMatch, resultOf } from "./correction.js";

const STATUS = { abandoned: "Ended early", unfinished: "Not over" };

let chosenEvening = "";
const page = livePage(() => `/api/phone/evening?evening=${encodeURIComponent(chosenEvening)}`, draw);

function draw(results) {
  const heading = html("h1", {}, "Results");
  if (results.evenings.length === 0) return [heading, faint("No match has been played yet.")];
  return [
    heading,
    field("Evening", select("evening", results.evenings, results.evening, showEvening)),
    !results.has_date && results.matches.length > 0 && askForDate(results.matches.at(-1)),
    results.chat && [
      html("p", { class: "card chat" }, results.chat),
      buttons(button("Copy for chat", () => copy(results.chat), "primary")),
    ],
    html("h2", {}, "Tap a match to correct it"),
    html("div", { class: "list" }, results.matches.map(row)),
    faint(html("a", { href: "/history" }, "History"), " has all the figures, and spreadsheets to download."),
  ];
}

function showEvening(evening) {
  chosenEvening = evening;
  return page.refresh();
}

function askForDate(firstMatch) {
  const save = ({ began }) => {
    chosenEvening = began.slice(0, "2026-01-31".length);
    return page.change(`/api/phone/matches/${firstMatch.match}/date`, stamp(new Date(began)));
  };
  const began = input("began", "", { type: "datetime-local", required: "" });
  const question = field("The box didn't know the date. About when did the first match begin?", began);
  return html("div", { class: "card" }, form(save, question, buttons(submit("Set the date"))));
}

function row(match) {
  const about = [match.began, match.game, STATUS[match.status], match.left_out && "Left out"].filter(Boolean);
  const label = html("span", {}, resultOf(match), html("small", {}, about.join(" · ")));
  return button(label, () => openMatch(match.match, page), match.left_out ? "row left-out" : "row", {
    "data-key": match.id,
  });
}
