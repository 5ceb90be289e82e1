// The box itself: its preferences, its networks, backups, its date and its version.

import { faint, html } from "../kit/elements.js";
import { button, buttons, columns, field, select, tick } from "../kit/forms.js";
import { stamp } from "../kit/frame.js";
import { livePage } from "../kit/live.js";
import { backupControls } from "./backup.js";
import { showJoinedHall } from "./hall.js";
import { showWifi } from "./wifi.js";

const ROUTE = "/api/phone/preferences";
const SOUNDS = Object.entries({ off: "Off", alerts: "Alerts only", all: "All: slaps too" });
const BRIGHTNESSES = Object.entries({ 1: "1, dimmest", 2: "2", 3: "3", 4: "4", 5: "5, brightest" });
const FORGOTTEN_SLAP_MS = [0, 3000, 4000, 6000, 8000, 10000, 15000];

const page = livePage(ROUTE, draw);

const set = (name, value, before) => page.change(ROUTE, { name, value, seen: { [name]: before } });
const link = (href, label) => html("a", { class: "button", href }, label);
const useThisDate = () => page.change("/api/phone/date", { ...stamp(new Date()), overrule: true });

function draw(box) {
  const chosen = box.preferences;
  const flag = (label, name) => tick(label, chosen[name], (value, before) => set(name, value, before));
  const choice = (name, options, read) =>
    select(name, options, chosen[name], (value, before) => set(name, read(value), read(before)));
  const slapTimes = [...new Set([...FORGOTTEN_SLAP_MS, chosen.forgotten_slap_ms])];
  const slapOptions = slapTimes.map((ms) => [ms, ms ? `After ${ms / 1000} seconds` : "Never"]);
  return [
    html("h1", {}, "The box"),
    columns(
      field("Sound", choice("sound", SOUNDS, String)),
      field("Brightness", choice("brightness", BRIGHTNESSES, Number)),
    ),
    field(
      "A slap out of turn means that the other side forgot theirs",
      choice("forgotten_slap_ms", slapOptions, Number),
    ),
    flag("Show who has the hammer", "show_hammer"),
    flag("Show the discs left to shoot", "show_shots_left"),
    flag("Reverse the knob", "knob_reversed"),
    flag("Half-step knob", "knob_half_step"),
    faint("Tick the last if the knob moves one step for every two notches."),

    html("h2", {}, "Connections"),
    buttons(button("Wi-Fi", showWifi), button("Join a hall", showJoinedHall)),

    html("h2", {}, "Backup"),
    backupControls(page),

    html("h2", {}, "Date"),
    html("p", {}, box.time ? `The box's date and time are ${box.time}.` : "The box doesn't know the date."),
    !box.knows_date_itself && [
      faint("With no internet it takes the date from a phone. Open any of these pages each time it is switched on."),
      buttons(button("Use this phone's date", useThisDate)),
    ],

    html("h2", {}, "Pages for everyone"),
    buttons(link("/scoreboard", "Scoreboard"), link("/history", "History")),

    html("h2", {}, "Version"),
    html("p", {}, `crokiclock ${box.version}`),
    faint("To update, power the box off, copy a newer crokiclock.zip to its card, and start it again."),
  ];
}
