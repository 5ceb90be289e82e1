// The Season page: the table, its nights, and the ways in and out.

import { faint, html, problem } from "../kit/elements.js";
import { button, buttons, field, select, tick } from "../kit/forms.js";
import { livePage } from "../kit/live.js";
import { copy } from "../kit/messages.js";
import { openSeasonForm } from "./form.js";
import { importControls } from "./imports.js";
import { publishLink, seasonTables } from "./table.js";

let chosen = "";
const page = livePage(() => `/api/phone/season?season=${chosen}`, draw);

function showSeason(id) {
  chosen = id;
  return page.refresh();
}

// A new season begins with the rule and the club of the one on show.
const newSeason = (dates = {}) =>
  openSeasonForm("", { ...page.answer.form, name: "", first: "", last: "", ...dates }, showSeason);

function draw(season) {
  const notes = season.notes.map((note) => problem(`${note}.`));
  const past = [html("h2", {}, "Past nights"), importControls(page, newSeason)];
  if (!season.id) {
    const about = html("p", {}, "A season adds up the club nights between two dates, by a rule that you choose.");
    return [html("h1", {}, "Season"), about, buttons(button("Set up a season", newSeason, "primary")), notes, past];
  }
  const change = button("Change", () => openSeasonForm(season.id, season.form, showSeason));
  return [
    html("div", { class: "heading" }, html("h1", {}, season.title), change),
    season.seasons.length > 1 && field("Season", select("season", season.seasons, season.id, showSeason)),
    seasonTables(season),
    notes,
    season.tables.length > 0 && [
      buttons(
        button("Copy for chat", () => copy(season.chat), "primary"),
        publishLink(season),
      ),
      faint("Publish gives one file to mail, print or put on a website."),
    ],
    season.nights.length > 0 &&
      html(
        "details",
        { "data-key": season.id },
        html(
          "summary",
          {},
          `Nights that count: ${season.nights.filter((night) => night.counts).length} of ${season.nights.length}`,
        ),
        season.nights.map((night) => nightTick(season, night)),
      ),
    past,
    html("h2", {}, "Next season"),
    buttons(button("Set up another season", newSeason)),
  ];
}

function nightTick(season, night) {
  const save = (counts) =>
    page.change("/api/phone/season/leave-out", { id: season.id, night: night.key, left_out: !counts });
  const label = night.is_doubles && !/doubles/i.test(night.title) ? `${night.title} (doubles)` : night.title;
  return html("div", { "data-key": night.key }, tick(label, night.counts, save));
}
