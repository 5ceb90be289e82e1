// The history page's section on who has beaten whom.

import { faint, html, linkedName, problem } from "../kit/elements.js";
import { ask, namesAndScore } from "./common.js";

function rivalryRow({ names, wins, draws }) {
  const [firstWins, secondWins] = wins;
  const leads = { a: firstWins > secondWins, b: secondWins > firstWins };
  const sides = namesAndScore({ names, score: wins }, (side) => (leads[side] ? "won" : ""), linkedName);
  return html("div", { class: "rivalry" }, sides, draws > 0 && faint(`and ${draws} drawn`));
}

function rivalryRows({ rivalries, rivalry_count: count }) {
  const isCut = count > rivalries.length;
  const more =
    isCut && faint(`The ${rivalries.length} most played of ${count}. The Head-to-head download has them all.`);
  return html("div", {}, html("div", { class: "rivalries" }, rivalries.map(rivalryRow)), more);
}

function playerChoice({ tables }) {
  const players = new Set(tables.flatMap((table) => table.rows.map(([player]) => player)));
  const options = [...players]
    .sort(new Intl.Collator().compare)
    .map((player) => html("option", { value: player }, player));
  return html("select", { "aria-label": "Whose games" }, html("option", { value: "" }, "Everyone"), options);
}

// `figures` is the box's answer for `scope`. Choosing a player asks again, for theirs alone.
export function headToHead(figures, scope) {
  const choice = playerChoice(figures);
  const rows = html("div", {}, rivalryRows(figures));
  choice.addEventListener("change", async () => {
    const player = choice.value;
    const question = `figures?${new URLSearchParams([...scope, ["player", player]])}`;
    const content = await ask(question).then(rivalryRows, (error) => problem(error.message));
    if (choice.value === player) rows.replaceChildren(content); // a slow answer must not replace a later one
  });
  return [html("div", { class: "heading" }, html("h2", {}, "Head to head, in games won"), choice), rows];
}
