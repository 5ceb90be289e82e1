// The fields of a stage's plan, for a new night and for a next stage. Each is drawn from a draft's values.

import { columns, field, numberInput, select } from "../kit/forms.js";

export const DRAWS = Object.entries({ "round-robin": "Round robin", swiss: "Swiss", "knock-out": "Knock-out" });
const RANK_BY = Object.entries({ points: "Points", average: "Points a game" });
const TIES = Object.entries({
  "twenties,head-to-head": "20s, then head-to-head",
  "head-to-head,twenties": "Head-to-head, then 20s",
});
const NUMBERS = ["boards", "games", "laps", "pools", "top", "minutes", "bye_points", "bye_twenties", "forfeit_points"];

const isRoundRobin = (values) => ["round-robin", "partners"].includes(values.pairing);

export const number = (values, key, label, placeholder, min = 1) =>
  field(label, numberInput(key, values[key], { placeholder, min }));

export const gamesField = (values) =>
  values.pairing !== "knock-out" && number(values, "games", "Games each", isRoundRobin(values) ? "All" : "Enough");

export const poolsField = (values) => values.pairing !== "knock-out" && number(values, "pools", "Pools", "1");

export function minutesField(values, presets) {
  const usual = presets.find((each) => each.name === values.preset)?.minutes ?? "No limit";
  return number(values, "minutes", "Minutes a game", usual, 0);
}

export function presetField(values, presets) {
  const options = presets.map((each) => [each.name, `${each.title}: ${each.rules}`]);
  return field("The game", select("preset", options, values.preset));
}

export const rankingFields = (values) => [
  field("Rank by", select("by", RANK_BY, values.by ?? "points")),
  field("Break ties by", select("ties", TIES, values.ties ?? TIES[0][0])),
];

export const rareFields = (values) => [
  isRoundRobin(values) && number(values, "laps", "Times round the round robin", "1"),
  rankingFields(values),
  values.pairing === "swiss" &&
    columns(
      number(values, "bye_points", "A bye's points", "4", 0),
      number(values, "bye_twenties", "A bye's 20s", "0", 0),
    ),
  number(values, "forfeit_points", "Points for a win by forfeit", "All that a game is worth", 0),
];

// From the fields that are on the form, so those that the chosen draw has no use for are not sent.
export function planFrom(typed) {
  const plan = { ...typed };
  for (const key of NUMBERS) plan[key] = typed[key] ? Number(typed[key]) : null;
  return plan;
}
