// A division's first three places, and its leaders in 20s.

import { html, name } from "../kit/elements.js";
import { twentiesLeaders } from "./parts.js";

const STEPS = [
  { rank: 2, className: "second" },
  { rank: 1, className: "champion" },
  { rank: 3, className: "third" },
];
const MOST_ON_A_STEP = 3;

export function podium(division) {
  function step({ rank, className }) {
    const sharing = division.rows.filter((row) => row.rank === rank).map((row) => name(row.player));
    const more = sharing.length - MOST_ON_A_STEP;
    const who = html("div", {}, sharing.slice(0, MOST_ON_A_STEP), more > 0 && html("small", {}, `and ${more} more`));
    return sharing.length > 0 && html("div", { class: `step ${className}` }, who, html("b", {}, rank));
  }

  return html(
    "div",
    { class: "podium" },
    division.division && html("h2", {}, division.division),
    html("div", { class: "steps" }, STEPS.map(step)),
    division.twenties.length > 0 &&
      html("p", {}, html("span", { class: "label" }, "Most 20s: "), twentiesLeaders(division)),
  );
}
