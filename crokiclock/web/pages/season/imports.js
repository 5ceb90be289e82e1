// Bringing past nights in from a spreadsheet, and taking them out again.

import { faint, html, name, problem } from "../kit/elements.js";
import { button, buttons, fileButton, list, row, select } from "../kit/forms.js";
import { liveSheet } from "../kit/live.js";
import { say } from "../kit/messages.js";
import { redraw } from "../kit/redraw.js";
import { Refused } from "../kit/refusals.js";
import { send } from "../kit/requests.js";
import { ask, sheet } from "../kit/sheets.js";
import { byName, counted } from "../kit/wording.js";

const MAX_BYTES = 8_000_000;
const FATES = {
  second: "There is another night on this date, and both will count.",
  replaces: "It replaces the one that was brought in before.",
  "drops games": "It replaces the one that was brought in before, whose single games are then lost.",
  "here already": "It is here already.",
  "run here": "It was run here, so it is passed over.",
};

const isDoubtful = ({ written, name: shown, is_new: isNew }) => isNew || written !== shown;
const isWanted = (night) => night.is_wanted;

// `newSeason` opens the form for a season with these dates.
export const importControls = (page, newSeason) => [
  buttons(
    fileButton("Bring in a spreadsheet", (file) => preview(file, page, newSeason)),
    button("Take one out", () => liveSheet("What was brought in", "/api/phone/imports", importList)),
  ),
  faint(
    "A CSV or .xlsx file of games, of totals or places, or of players by night. " +
      "You see how it is read before anything counts.",
  ),
];

async function preview(file, page, newSeason) {
  if (file.size > MAX_BYTES) throw new Refused("That is over the limit of 8 MB. Check that it is the right file.");
  let fields = { source: file.name, taken_for: {} };
  let reading = await send("/api/phone/imports/read", fields, file);
  const body = html("div");

  async function takeFor(written, player) {
    const wanted = { ...fields, taken_for: { ...fields.taken_for, [written]: player } };
    try {
      reading = await send("/api/phone/imports/read", { ...wanted, earlier_answers: reading.answers }, file);
      fields = wanted;
    } finally {
      draw();
    }
  }

  async function bringIn() {
    const sent = { ...fields, earlier_answers: reading.answers };
    const { night_count: count } = await page.change("/api/phone/imports/bring-in", sent, { file, notice: null });
    dialog.close();
    const [first, last] = [reading.nights[0].date, reading.nights.at(-1).date];
    const season = page.answer;
    if (!season.id || last < season.first) newSeason({ first, last });
    say(`${counted(count, "night")} brought in`);
  }

  const draw = () => redraw(body, readingView(reading, takeFor, bringIn));
  draw();
  const dialog = sheet(file.name, body);
}

function readingView({ shape, notes, names, players, nights }, takeFor, bringIn) {
  const wantedCount = nights.filter(isWanted).length;
  const known = players.map((each) => [each.player, each.name]).sort(([, one], [, other]) => byName(one, other));
  return [
    html("p", {}, `It is read as ${shape}: ${counted(nights.length, "night")} and ${counted(names.length, "name")}.`),
    notes.map((note) => problem(note)),
    nights.some((night) => night.fate === "drops games") &&
      problem("This file has only totals for a night that was brought in game by game. Those games will be lost."),
    html("h2", {}, "Who each name is taken for"),
    [...names.filter(isDoubtful), ...names.filter((each) => !isDoubtful(each))].map((each) =>
      takenFor(each, known, takeFor),
    ),
    html("h2", {}, "Nights"),
    list(nights.map(nightRow)),
    html(
      "p",
      { class: "stays" },
      wantedCount > 0
        ? button(`Bring in ${counted(wantedCount, "night")}`, bringIn, "primary wide")
        : "There is nothing new in this file.",
    ),
  ];
}

function takenFor({ written, player, is_new: isNew }, known, takeFor) {
  const isPlainlyKnown = !isNew && known.some(([id, shown]) => id === player && shown === written);
  const options = isPlainlyKnown ? known : [["", isNew ? "Someone new" : "As it is written"], ...known];
  const choice = select("player", options, isNew ? "" : player, (chosen) => takeFor(written, chosen));
  return html("label", { class: "taken", "data-key": written }, name(written), choice);
}

function nightRow(night) {
  const field = counted(night.player_count, "player") + (night.is_doubles ? " in doubles" : "");
  const about = [`${field}. First: `, html("bdi", {}, night.winner), night.points && ` with ${night.points}`, ". "];
  const text = html("span", {}, night.title, html("small", {}, about, FATES[night.fate]));
  return html("div", { class: isWanted(night) ? "row" : "row passed-over" }, text);
}

function importList({ imports }, view) {
  async function takeOut({ batch, source, night_count: count }) {
    const text = `Take out the ${counted(count, "night")} of ${source}? The file can be brought in again.`;
    await ask({ text, yes: "Take them out" });
    await view.change("/api/phone/imports/take-out", { batch }, { notice: "Taken out" });
  }

  if (imports.length === 0) return faint("Nothing has been brought in.");
  const line = (each) => row(each.source, `${counted(each.night_count, "night")}, ${each.dates}`, () => takeOut(each));
  return [faint("Tap one to take it out."), list(imports.map(line))];
}
