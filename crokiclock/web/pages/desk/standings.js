// The standings, with what only the organiser can do about them.

import { faint, html, name } from "../kit/elements.js";
import { button, buttons, form, list, row, section, submit } from "../kit/forms.js";
import { redraw } from "../kit/redraw.js";
import { sheet } from "../kit/sheets.js";
import { names, winnerLines } from "../room/parts.js";
import { chatButtons, resultsView } from "../room/results.js";
import { allCardsAreIn, state } from "../room/room.js";
import { rankingFields } from "./plan.js";
import { changing, desk, shown } from "./state.js";

export function standingsView() {
  if (!desk.standings) return null;
  const { winners, tables } = desk.standings;
  const sheetLink = html("a", { class: "button", href: "/api/tournament.csv" }, "Save the sheet");
  const tieRow = (tied) => row(names(tied), "Tied", () => enterShootOut(tied));
  const isAtTheEnd = state.room.finished || (state.room.is_last_game && allCardsAreIn());
  const unequal = html(
    "p",
    {},
    "Some have played fewer games than others, so points a game may be the fairer ranking.",
  );
  return [
    winnerLines(winners),
    isAtTheEnd &&
      tables.some(favoursMoreGames) &&
      html("div", { class: "problem" }, unequal, button("Change the ranking", changeRanking)),
    buttons(chatButtons(desk.standings), sheetLink),
    resultsView(desk.standings),
    tables.some((table) => !table.is_knock_out) && html("p", {}, button("Change the ranking", changeRanking, "wide")),
    section("Settle a tie with a shoot-out", desk.overview.night.ties.map(tieRow)),
  ];
}

// Whoever has gone home is expected to have fewer.
function favoursMoreGames(table) {
  const here = table.rows.filter((line) => !state.room.absent.includes(line.player));
  return !table.is_knock_out && table.by === "points" && new Set(here.map((line) => line.games)).size > 1;
}

export function enterShootOut(players) {
  const order = [];
  const change = changing(shown("stage", "shoot-outs"));
  const [question, choices] = [html("p"), list()];
  const left = () => players.filter((player) => !order.includes(player));

  async function pick(player) {
    if (left().length > 2) {
      order.push(player);
      return ask();
    }
    await change("shoot-out", { order: [...order, player, ...left().filter((other) => other !== player)] });
    dialog.close();
  }

  function ask() {
    question.textContent = order.length ? "Who came next?" : "Who won?";
    redraw(
      choices,
      left().map((player) => row(name(player), "", () => pick(player))),
    );
  }

  ask();
  const dialog = sheet("Shoot-out", question, choices);
}

function changeRanking() {
  const change = changing(shown("stage", "ranking"));
  const save = (fields) => change("ranking", fields).then(() => dialog.close());
  const hint = faint("Points a game is fairer when some have played fewer games.");
  const dialog = sheet("Ranking", form(save, rankingFields(desk.overview.night.plan), hint, buttons(submit("Save"))));
}
