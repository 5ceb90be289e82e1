// The game in hand: its clock, what needs the organiser's eye, and the boards.

import { boxProblems } from "./boxes.js";
import { boardRow, openCard, openStray } from "./cards.js";
import { showNextStage } from "./setup.js";
import { change, changeOrAsk, confirm, desk, list, row, section } from "./state.js";
import { faint, html } from "../kit/elements.js";
import { button, buttons } from "../kit/forms.js";
import { say } from "../kit/frame.js";
import { clockFace, readClock, soundSwitch } from "../room/clock.js";
import { cardText, counted, gameTitle, names, place, versus, winnerLine } from "../room/parts.js";
import { allCardsAreIn, presentBoards, state } from "../room/room.js";

const ADDED_SECONDS = 60;
const MAX_LATE_SHOWN = 8;

const sound = soundSwitch();

export function gameView() {
  const { night } = desk.overview;
  const [lastStep] = night.steps;
  return html(
    "div",
    { class: "two-columns" },
    html("div", {}, winnerLine(state.champion), state.room.finished ? finished() : controls(), attention(night)),
    html(
      "div",
      {},
      boards(night),
      lastStep &&
        html(
          "p",
          {},
          button(`Undo: ${lastStep.text}`, () => undo(lastStep), "wide quiet"),
        ),
    ),
  );
}

export async function undo(step) {
  await change("undo", { step: step.step });
  say(`Undone: ${step.text}`);
}

export const finish = () => changeOrAsk("finish", {}, "Finish anyway", () => desk.show("Game"));

export const putAway = () => change("put-away");

function finished() {
  const words = faint("It is kept, and its cards count in the players' records. You can still correct them.");
  const choices = buttons(
    button("See the standings", () => desk.show("Standings"), "primary"),
    button("Begin a new night", putAway),
  );
  return html("div", { class: "card" }, html("h1", {}, "Finished"), words, choices);
}

function controls() {
  const { phase, isTimed } = readClock();
  const isPlayed = phase === "over" || allCardsAreIn();
  const start = (label) => button(label, () => change("start"), isPlayed ? "" : "primary");
  const stop = button("Stop", () => change("stop"));
  const addTime = button("+1 min", () => change("add-time", { seconds: ADDED_SECONDS }));
  const callTime = button("Call time", () =>
    confirm("Call time", "The horn sounds now, at every board.", "Sound the horn", () => change("horn")),
  );
  const reset = button("Reset", () =>
    confirm(
      "Reset the clock",
      "The clock goes back to the start of this game. Cards stay as they are.",
      "Reset it",
      () => change("reset"),
    ),
  );
  const afterAStop = [start("Resume"), isTimed && addTime, callTime, reset];
  const clockButtons = {
    ready: [!isPlayed && start("Start the game")],
    starting: [stop],
    running: [stop, isTimed && addTime, callTime],
    stopped: afterAStop,
    lost: afterAStop,
    over: [isTimed && addTime, reset],
  };
  return html(
    "div",
    { class: "card controls" },
    html("div", { class: "heading" }, html("h1", {}, gameTitle(state.room, presentBoards()[0])), clockFace),
    buttons(clockButtons[phase]),
    buttons(movingOn(isPlayed), sound),
  );
}

function movingOn(isPlayed) {
  const className = isPlayed ? "primary" : "";
  if (state.room.is_last_game) {
    const isKnockOut = desk.overview.night.plan.pairing === "knock-out";
    return [button("Finish", finish, className), !isKnockOut && button("Next stage", showNextStage)];
  }
  const after = state.room.game;
  const next = () => {
    desk.shownGame = null;
    return change("next", { after });
  };
  const open = counted(presentBoards().filter((board) => !board.card).length, "card");
  const isSwiss = desk.overview.night.plan.pairing === "swiss";
  const question = `This game still lacks ${open}. Cards can be entered later${isSwiss ? ", but the next game is drawn without them" : ""}.`;
  const needsAsking = !allCardsAreIn() && (isSwiss || !isPlayed);
  return button("Next game", () => (needsAsking ? confirm("Move on?", question, "Move on", next) : next()), className);
}

function attention(night) {
  const checks = night.to_check.filter((fixture) => fixture.rivals.length || fixture.source !== "organiser");
  const settled = night.to_check.filter((fixture) => !checks.includes(fixture));
  const toCheck = (fixture) =>
    row(versus(fixture), `${place(fixture)}: ${whatToCheck(fixture)}`, () => openCard(fixture));
  const stray = (fixture) =>
    row(versus(fixture), `A box sent ${cardText(fixture.card)} for a game that is no longer drawn`, () =>
      openStray(fixture),
    );
  const late = (fixture) => row(versus(fixture), place(fixture), () => openCard(fixture));
  const wronglyThrough =
    " went through, but a corrected card now says otherwise. Undo the move to this round to draw it again.";
  const moreLate = state.late.count - MAX_LATE_SHOWN;
  return html(
    "div",
    { class: "attention" },
    night.wrongly_through.length > 0 && html("p", { class: "problem" }, names(night.wrongly_through), wronglyThrough),
    boxProblems(),
    section("Please check", checks.map(toCheck), night.strays.map(stray)),
    section(
      "Missing cards",
      night.late.slice(0, MAX_LATE_SHOWN).map(late),
      moreLate > 0 && html("div", { class: "row faint" }, `And ${moreLate} more`),
    ),
    section("Kept as you entered it", settled.filter((fixture) => fixture.game >= state.room.game - 1).map(toCheck)),
  );
}

function whatToCheck(fixture) {
  if (fixture.rivals.length)
    return `different cards, ${[fixture, ...fixture.rivals].map((each) => cardText(each.card)).join(" and ")}`;
  if (fixture.overruled.length) return `the box says ${cardText(fixture.overruled[0].card)}`;
  return fixture.doubt;
}

function boards(night) {
  const index = night.games.indexOf(night.game);
  const turnTo = (game, label, sign) => {
    const element = button(sign, () => {
      desk.shownGame = game === state.room.game ? null : game;
      return desk.refresh();
    });
    element.setAttribute("aria-label", label);
    element.disabled = game === undefined;
    return element;
  };
  const when = ["earlier", "now", "to come"][Math.sign(night.game - state.room.game) + 1];
  const title = html("h2", {}, `Boards in game ${night.game}`, !state.room.finished && ` (${when})`);
  return [
    html(
      "div",
      { class: "heading pager" },
      turnTo(night.games[index - 1], "The game before", "‹"),
      title,
      turnTo(night.games[index + 1], "The game after", "›"),
    ),
    list(night.boards.map((fixture) => boardRow(fixture, () => openCard(fixture)))),
    night.sitting_out.length > 0 && faint("Sitting out: ", names(night.sitting_out)),
    night.steps.length === 0 &&
      faint("Tap a board to enter its card. To let the players enter their own, or to show a TV, tap More."),
  ];
}
