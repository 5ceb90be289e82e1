// Games and clocks of one's own. The form's names are the settings file's keys, and the box checks them as such.

import { faint, html } from "../kit/elements.js";
import { button, buttons, field, form, input, numberInput, select, submit } from "../kit/forms.js";
import { livePage } from "../kit/live.js";
import { redraw } from "../kit/redraw.js";
import { Refused } from "../kit/refusals.js";
import { ask, sheet } from "../kit/sheets.js";

// A key has `options`, or is a "count", or a "time". A `pair` has a value for each side.
const KEYS = {
  game: {
    format: { label: "Who plays", options: { singles: "Singles", doubles: "Doubles", "two-v-one": "Two against one" } },
    scoring_mode: {
      label: "A round pays",
      options: {
        "round-points": "2 for a win, 1 for a tie",
        differential: "The difference in totals",
        total: "Each side its total",
      },
    },
    discs: { label: "Discs each", type: "count" },
    round_count: { label: "Rounds", type: "count", empty: "No limit" },
    points_to_win: { label: "Points to win", type: "count", empty: "No target" },
    game_count: { label: "Games", type: "count" },
    game_time: { label: "Time for a game, such as 8:00", type: "time", empty: "No limit" },
    clock: { label: "Clock", options: {} },
    entry: {
      label: "What is dialled",
      options: {
        totals: "Each side's total",
        result: "Only who won",
        discs: "Discs in each ring",
        twenties: "Only the 20s",
      },
    },
    twenties: { label: "20s", options: { true: "Counted", false: "Not counted" } },
    tiebreak: {
      label: "A tied game",
      options: {
        none: "Stays a tie",
        "sudden-death": "Sudden death",
        "even-rounds": "Wimbledon rule: a lead after an even round",
        quinte: "Quinte rules",
      },
    },
    unplayed_rounds: {
      label: "Rounds cut off by the horn",
      options: { tie: "Count as ties", void: "Count for nothing" },
    },
    sound: { label: "Sound", options: { none: "As the box is set", off: "Off", alerts: "Alerts only", all: "All" } },
    head_start: { label: "Head start", type: "count", pair: true, empty: "0" },
  },
  clock: {
    shot: { label: "Each shot", type: "time", pair: true, empty: "None" },
    bank: { label: "Bank", type: "time", pair: true, empty: "None" },
    increment: { label: "Earned a shot", type: "time", pair: true, empty: "None" },
    bank_per: { label: "The bank is for", options: { round: "Each round", game: "The whole game" } },
    on_expiry: { label: "When time runs out", options: { warn: "Sound a warning", "lose-shot": "The shot is lost" } },
  },
};
const NOTHING = ["none", "0s", "0"];

const page = livePage("/api/phone/games", draw);

function draw(lists) {
  KEYS.game.clock.options = Object.fromEntries(lists.clock.all.map((clock) => [clock.name, clock.title]));
  const part = (kind, title) => [
    html("h2", {}, title),
    html(
      "div",
      { class: "list" },
      lists[kind].own.map((entry) => row(kind, entry)),
    ),
    buttons(button(`New ${kind}`, () => edit(kind, null, lists[kind].all))),
  ];
  return [
    html("h1", {}, "Games and clocks"),
    faint("Make your own. They join the box's dial at once, after the ones it has."),
    part("game", "Your games"),
    part("clock", "Your clocks"),
  ];
}

const row = (kind, entry) =>
  button(html("span", {}, entry.title, html("small", {}, entry.about)), () => edit(kind, entry), "row");

// With no entry it makes a new one, which starts as a copy of one of `models`.
function edit(kind, entry, models) {
  const keyFields = html("div");
  const fill = (model) =>
    redraw(keyFields, html("div", { class: "columns", "data-key": model.name }, fieldsFor(kind, model.keys)));
  fill(entry ?? models[0]);

  async function send(what, body, notice) {
    try {
      await page.change(`/api/phone/${kind}/${what}`, { ...body, seen }, { notice });
    } catch (error) {
      throw error instanceof Refused ? new Refused(withLabels(kind, error.message), error.status) : error;
    }
    dialog.close();
  }
  const save = (typed) => send("save", { name: entry?.name ?? typed.name, is_new: !entry, keys: keysIn(kind, typed) });
  const remove = async () => {
    await ask({ title: `Delete ${entry.title}?`, text: "Its results stay.", yes: "Delete it" });
    await send("delete", { name: entry.name }, "Deleted");
  };

  const top = !entry && [
    field("Name", input("name", "", { required: "" })),
    field(
      "Start from",
      select(
        "like",
        models.map((model, index) => [index, model.title]),
        0,
        (index) => fill(models[index]),
      ),
    ),
  ];
  const hint =
    kind === "clock" &&
    faint(
      "The bank runs once a shot's time is gone. Write times like 10s or 1:30. Leave Right empty to make it the same as Left.",
    );
  const whole = form(save, top, hint, keyFields, buttons(entry && button("Delete", remove, "danger"), submit("Save")));
  const seen = entry ? { keys: entry.revision, form: keysIn(kind, Object.fromEntries(new FormData(whole))) } : {};
  const dialog = sheet(entry?.title ?? `New ${kind}`, whole);
}

function fieldsFor(kind, keys) {
  return Object.entries(KEYS[kind]).flatMap(([key, about]) => {
    const value = keys[key] ?? "none";
    if (about.pair) return pairFields(key, about, value);
    const control = about.options ? select(key, Object.entries(about.options), value) : typedInput(key, about, value);
    const element = field(about.label, control);
    element.classList.toggle("whole-row", about.type !== "count");
    return element;
  });
}

function pairFields(key, about, value) {
  const sameByDefault = about.type === "time";
  const [left, right] = Array.isArray(value) ? value : [value, ""];
  const rightInput = sameByDefault
    ? input(`${key}.right`, right, { placeholder: "The same" })
    : typedInput(`${key}.right`, about, right);
  return [field(`${about.label}, Left`, typedInput(key, about, left)), field(`${about.label}, Right`, rightInput)];
}

function typedInput(key, about, value) {
  const make = about.type === "count" ? numberInput : input;
  return make(key, NOTHING.includes(value) ? "" : value, about.empty ? { placeholder: about.empty } : { required: "" });
}

function keysIn(kind, typed) {
  const valueOf = (key, about) => {
    const left = typed[key]?.trim();
    if (!about.pair) return left || "none";
    const right = typed[`${key}.right`].trim();
    return about.type === "time" ? [left || "0", right || left || "0"] : [left || "0", right || "0"];
  };
  return Object.fromEntries(Object.entries(KEYS[kind]).map(([key, about]) => [key, valueOf(key, about)]));
}

// The box's messages name keys and values as a settings file spells them. Here they get the form's words.
function withLabels(kind, message) {
  const inWords = (whole, key, colon = "", value = "") => {
    const about = KEYS[kind][key.toLowerCase()];
    if (!about || !(key.includes("_") || colon)) return whole;
    const label = about.label.split(",")[0];
    return `“${label}${colon}${about.options?.[value] ?? value}”`;
  };
  return message.replace(/([a-z_]+)(?:(: )([a-z0-9-]+))?/gi, inWords);
}
