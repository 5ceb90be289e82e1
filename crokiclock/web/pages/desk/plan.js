// The fields of a stage's plan, for a new night and for a next stage. Each is drawn from a draft's values.
//
// A division or a grade has fields of its own on the same form. Their names begin with its `prefix`.

import { columns, field, input, numberInput, select } from "../kit/forms.js";

export const DRAWS = Object.entries({ "round-robin": "Round robin", swiss: "Swiss", "knock-out": "Knock-out" });
const RANK_BY = Object.entries({ points: "Points", average: "Points a game" });
const TIES = Object.entries({
  "twenties,head-to-head": "20s, then head-to-head",
  "head-to-head,twenties": "Head-to-head, then 20s",
});
const NO_OR_YES = Object.entries({ "": "No", yes: "Yes" });
const NUMBERS = ["boards", "games", "laps", "pools", "top", "minutes", "bye_points", "bye_twenties", "forfeit_points"];
const END_OF_PREFIX = "\t"; // which no name holds

const isRoundRobin = (values) => ["round-robin", "partners"].includes(values.pairing);
const nameOf = (values, key) => (values.prefix ?? "") + key;

// The values of one division or grade: whatever has been put in its own fields, over its defaults.
/** @returns {any} */
export function partOf(values, names, defaults = {}) {
  const prefix = JSON.stringify(names) + END_OF_PREFIX;
  return { ...defaults, ...ownTo(prefix, values), prefix };
}

function ownTo(prefix, values) {
  const own = Object.entries(values).filter(([key]) => key.startsWith(prefix));
  return Object.fromEntries(own.map(([key, value]) => [key.slice(prefix.length), value]));
}

export const number = (values, key, label, placeholder, min = 1) =>
  field(label, numberInput(nameOf(values, key), values[key], { placeholder, min }));

export const choice = (values, key, label, options) =>
  field(label, select(nameOf(values, key), options, values[key] ?? options[0][0]));

export const gamesField = (values) =>
  values.pairing !== "knock-out" && number(values, "games", "Games each", isRoundRobin(values) ? "All" : "Enough");

export const poolsField = (values) => values.pairing !== "knock-out" && number(values, "pools", "Pools", "1");

export const thirdPlaceField = (values) =>
  values.pairing === "knock-out" && choice(values, "third_place", "A game for third", NO_OR_YES);

export const stageNameField = (values, example) =>
  field(
    "The stage's name",
    input("stage_name", values.stage_name, { placeholder: `Such as ${example}`, maxlength: 40 }),
  );

export function minutesField(values, presets) {
  const usual = presets.find((each) => each.name === values.preset)?.minutes ?? "No limit";
  return number(values, "minutes", "Minutes a game", usual, 0);
}

export function presetField(values, presets) {
  const options = presets.map((each) => [each.name, `${each.title}: ${each.rules}`]);
  return choice(values, "preset", "The game", options);
}

// The chosen game, or its counterpart if that is not of this format: "singles" or "doubles".
export function presetFor(format, chosen, { presets, preset: usual }) {
  const formatOf = (name) => presets.find((each) => each.name === name)?.format;
  const counterpart = chosen.replace(/singles|doubles/, format);
  return [chosen, counterpart, usual, format].find((each) => formatOf(each) === format) ?? usual;
}

export const rankingFields = (values) => [
  choice(values, "by", "Rank by", RANK_BY),
  choice(values, "ties", "Break ties by", TIES),
];

// `draws` are the values of all the divisions and grades that these fields are for.
export const rareFields = (values, draws) => [
  draws.some(isRoundRobin) && number(values, "laps", "Times round the round robin", "1"),
  rankingFields(values),
  draws.some((each) => each.pairing === "swiss") &&
    columns(
      number(values, "bye_points", "A bye's points", "4", 0),
      number(values, "bye_twenties", "A bye's 20s", "0", 0),
    ),
  number(values, "forfeit_points", "Points for a win by forfeit", "All that a game is worth", 0),
];

// From the fields that are on the form, so those that the chosen draw has no use for are not sent.
// With a `prefix`, only that division's or grade's own.
export function planFrom(typed, prefix = "") {
  const own = Object.entries(ownTo(prefix, typed)).filter(([key]) => !key.includes(END_OF_PREFIX));
  const asNumber = (text) => (text ? Number(text) : null);
  return Object.fromEntries(own.map(([key, text]) => [key, NUMBERS.includes(key) ? asNumber(text) : text]));
}
