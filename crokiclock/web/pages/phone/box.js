// The box itself: its preferences, its date, and backups.

import { faint, html } from "../kit/elements.js";
import { button, buttons, field, fileButton, select, sheet, tick } from "../kit/forms.js";
import { Refused, say, stamp } from "../kit/frame.js";
import { showJoinedHall } from "./hall.js";
import { livePage } from "../kit/live-page.js";
import { counted } from "../kit/wording.js";

const ROUTE = "/api/phone/preferences";
const MAX_BACKUP_BYTES = 200 * 1024 * 1024;
const SOUNDS = [
  ["off", "Off"],
  ["alerts", "Alerts only"],
  ["all", "All: slaps too"],
];
const BRIGHTNESSES = [
  [1, "1, dimmest"],
  [2, "2"],
  [3, "3"],
  [4, "4"],
  [5, "5, brightest"],
];
const FORGOTTEN_SLAP_MS = [0, 3000, 4000, 6000, 8000, 10000, 15000];
const NOUNS = {
  matches: ["match", "matches"],
  players: ["player"],
  practice: ["practice"],
  tournaments: ["tournament"],
  games: ["game of your own", "games of your own"],
  clocks: ["clock"],
};

const page = livePage(() => ROUTE, draw);

function draw(box) {
  const chosen = box.preferences;
  const set = (name, value) => page.change(ROUTE, { name, value });
  const flag = (label, name) => tick(label, chosen[name], (value) => set(name, value));
  const number = (name, options) => select(name, options, chosen[name], (value) => set(name, Number(value)));
  const slapTimes = [...new Set([...FORGOTTEN_SLAP_MS, chosen.forgotten_slap_ms])];
  return [
    html("h1", {}, "The box"),
    html(
      "div",
      { class: "columns" },
      field(
        "Sound",
        select("sound", SOUNDS, chosen.sound, (value) => set("sound", value)),
      ),
      field("Brightness", number("brightness", BRIGHTNESSES)),
    ),
    field(
      "A slap out of turn means that the other side forgot theirs",
      number(
        "forgotten_slap_ms",
        slapTimes.map((ms) => [ms, ms ? `After ${ms / 1000} seconds` : "Never"]),
      ),
    ),
    flag("Show who has the hammer", "show_hammer"),
    flag("Show the discs left to shoot", "show_shots_left"),
    flag("Reverse the knob", "knob_reversed"),
    flag("Half-step knob", "knob_half_step"),
    faint("Tick the last if the knob moves one step for every two notches."),

    html("h2", {}, "Tournaments"),
    buttons(button("Join a hall", showJoinedHall)),

    html("h2", {}, "Backup"),
    buttons(
      html("a", { class: "button primary", href: "/api/phone/backup", download: "" }, "Download a backup"),
      fileButton("Upload a backup", upload),
    ),
    faint("Uploading restores a new box. A box that has matches already gains the ones it lacks, and loses nothing."),

    html("h2", {}, "Date"),
    html("p", {}, box.time ? `The box's date and time are ${box.time}.` : "The box doesn't know the date."),
    !box.knows_date_itself && [
      faint("With no internet it takes the date from a phone. Open any of these pages each time it is switched on."),
      buttons(
        button("Use this phone's date", () => page.change("/api/phone/date", { ...stamp(new Date()), overrule: true })),
      ),
    ],

    html("h2", {}, "Pages for everyone"),
    buttons(
      html("a", { class: "button", href: "/scoreboard" }, "Scoreboard"),
      html("a", { class: "button", href: "/history" }, "History"),
    ),
  ];
}

async function upload(file) {
  if (file.size > MAX_BACKUP_BYTES) throw new Refused("That is over the limit of 200 MB. Check that it is a backup.");
  const progress = html("p", {}, "Sending and checking it. Keep this page open. Play can go on.");
  const dialog = sheet("Upload a backup", progress);
  try {
    const outcome = await page.change("/api/phone/restore", file, null);
    progress.replaceWith(...report(outcome).map((line) => html("p", {}, line)));
    if (!dialog.open) say(report(outcome).join("\n"));
  } catch (error) {
    dialog.close();
    throw error;
  }
}

function report({ is_restore, added, already_here, differing, damaged }) {
  const list = (counts) =>
    Object.entries(NOUNS)
      .filter(([kind]) => counts[kind] > 0)
      .map(([kind, nouns]) => counted(counts[kind], ...nouns))
      .join(", ");
  return [
    list(added) ? `${is_restore ? "Restored" : "Added"} ${list(added)}.` : "There was nothing new in it.",
    list(already_here) && `The box already had ${list(already_here)}.`,
    list(differing) && `The box kept its own version of ${list(differing)}.`,
    damaged && `Passed over ${counted(damaged, "file")} that the other box could not read either.`,
  ].filter(Boolean);
}
