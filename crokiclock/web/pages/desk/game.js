// The game in hand: its clock, what needs the organiser's eye, and the boards.

import { faint, html } from "../kit/elements.js";
import { button, buttons, list, row, section } from "../kit/forms.js";
import { say, waitFor } from "../kit/messages.js";
import { capitalised, counted } from "../kit/wording.js";
import { clockAsShown, clockFace, readClock } from "../room/clock.js";
import { cardText, gameTitle, names, place, versus, winnerLines } from "../room/parts.js";
import { allCardsAreIn, presentBoards, state } from "../room/room.js";
import { soundSwitch } from "../room/sound.js";
import { boxProblems } from "./boxes.js";
import { boardRow, openCard, openStray } from "./cards.js";
import { showNextStage } from "./next-stage.js";
import { enterShootOut } from "./standings.js";
import { changing, confirmed, desk, shown } from "./state.js";

const ADDED_SECONDS = 60;
const MAX_LATE_SHOWN = 8;

export function gameView() {
  const { night } = desk.overview;
  const [lastStep] = night.steps;
  const quiet = (label, onTap) => html("p", {}, button(label, onTap, "wide quiet"));
  return html(
    "div",
    { class: "two-columns" },
    html("div", {}, winnerLines(state.winners), state.room.finished ? finished() : controls(), attention(night)),
    html(
      "div",
      {},
      boards(night),
      lastStep && quiet(`Undo: ${lastStep.text}`, undoing(lastStep)),
      night.redo && quiet(`Redo: ${night.redo.text}`, redoing(night.redo)),
    ),
  );
}

// Each of these gives a button's handler.

export function undoing(step) {
  const change = changing();
  return () => change("undo", { step: step.step }).then(() => say(`Undone: ${step.text}`));
}

function redoing(step) {
  const change = changing();
  return () => change("redo", { step: step.step }).then(() => say(`Done again: ${step.text}`));
}

export function finishing() {
  const change = changing(shown("stage"));
  return () => change("finish").then(() => desk.show("Game"));
}

export function puttingAway() {
  const change = changing(shown("open night"));
  return () => change("put-away");
}

function finished() {
  const words = faint("It is kept, and its cards count in the players' records. You can still correct them.");
  const standings = button("See the standings", () => desk.show("Standings"), "primary");
  return html(
    "div",
    { class: "card" },
    html("h1", {}, "Finished"),
    words,
    buttons(standings, button("Begin a new night", puttingAway())),
  );
}

function controls() {
  const { phase, isTimed } = readClock();
  const isPlayed = phase === "over" || allCardsAreIn();
  const { status, added_ms: addedMs } = clockAsShown();
  const seen = { "open night": state.room.id, game: state.room.game, clock: status };
  const change = changing(seen);
  const start = (label) => button(label, () => change("start"), isPlayed ? "" : "primary");
  const stop = button("Stop", () => change("stop"));
  const addTime = button("+1 min", () =>
    change("add-time", { seconds: ADDED_SECONDS, seen: { ...seen, "added time": addedMs } }),
  );
  const callTime = button(
    "Call time",
    confirmed("Call time", "The horn sounds now, at every board.", "Sound the horn", () => change("horn")),
  );
  const whatAResetDoes = "The clock goes back to the start of this game. Cards stay as they are.";
  const reset = button(
    "Reset",
    confirmed("Reset the clock", whatAResetDoes, "Reset it", () => change("reset")),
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
    html("div", { class: "heading" }, html("h1", {}, gameTitle(state.room)), clockFace()),
    buttons(clockButtons[phase]),
    buttons(movingOn(isPlayed), soundSwitch()),
  );
}

function movingOn(isPlayed) {
  const className = isPlayed ? "primary" : "";
  const { has_swiss: isSwiss, is_all_knock_outs: isAllKnockOuts, divisions } = desk.overview.night;
  if (state.room.is_last_game) {
    if (isAllKnockOuts) return button("Finish", finishing(), className);
    const poolsLeadOn = divisions.some(({ pools }) => pools.length > 1) && Object.keys(state.winners).length === 0;
    return [
      button("Finish", finishing(), poolsLeadOn ? "" : className),
      button("Next stage", showNextStage, poolsLeadOn ? className : ""),
    ];
  }
  const [change, after] = [changing(), state.room.game];
  const next = () => {
    desk.shownGame = null;
    return change("next", { after });
  };
  const open = counted(presentBoards().filter((board) => !board.card).length, "card");
  const question = `This game still lacks ${open}. Cards can be entered later${isSwiss ? ", but the next game is drawn without them" : ""}.`;
  const needsAsking = !allCardsAreIn() && (isSwiss || !isPlayed);
  const onTap = needsAsking ? confirmed("Move on?", question, "Move on", next) : next;
  return button("Next game", onTap, className, { "data-key": `after game ${after}` });
}

function attention(night) {
  const checks = night.to_check.filter((fixture) => fixture.rivals.length || fixture.source !== "organiser");
  const settled = night.to_check.filter((fixture) => !checks.includes(fixture) && fixture.game >= state.room.game - 1);
  const toCheck = (fixture) =>
    row(versus(fixture), `${place(fixture)}: ${whatToCheck(fixture)}`, () => openCard(fixture));
  const stray = (fixture) =>
    row(versus(fixture), `A box sent ${cardText(fixture.card)} for a game that is no longer drawn`, () =>
      openStray(fixture),
    );
  const late = (fixture) => row(versus(fixture), place(fixture), () => openCard(fixture));
  const moreLate = state.late.count - MAX_LATE_SHOWN;
  return html(
    "div",
    { class: "attention" },
    night.findings.map(finding),
    boxProblems(),
    section("Please check", checks.map(toCheck), night.strays.map(stray)),
    section(
      "Missing cards",
      night.late.slice(0, MAX_LATE_SHOWN).map(late),
      moreLate > 0 && html("div", { class: "row faint" }, `And ${moreLate} more`),
    ),
    section("Kept as you entered it", settled.map(toCheck)),
  );
}

// A corrected card has changed who should have gone through.
function finding({ text, tied, can_draw_again: canDrawAgain }) {
  const change = changing(shown("stage"));
  const drawAgain = () => change("draw-again").then(() => say("Drawn again"));
  const cure =
    (tied.length > 0 && button("Enter a shoot-out", () => enterShootOut(tied))) ||
    (canDrawAgain && button("Draw again", drawAgain, "primary")) ||
    faint("Play has gone on since, so the draw stands. To change it all the same, use Undo a step under More.");
  return html("div", { class: "problem" }, html("p", {}, text), cure);
}

function whatToCheck(fixture) {
  const cards = [fixture, ...fixture.rivals].map((each) => each.card && cardText(each.card));
  if (fixture.rivals.length) return `different cards, ${cards.join(" and ")}`;
  if (fixture.overruled.length) return `the box says ${cardText(fixture.overruled[0].card)}`;
  return fixture.doubt;
}

function boards(night) {
  const index = night.games.indexOf(night.game);
  const turnTo = (game, label, sign) => {
    const turn = () => {
      desk.shownGame = game === state.room.game ? null : game;
      return waitFor(desk.refresh());
    };
    return button(sign, turn, "repeats", { "aria-label": label, ...(game === undefined && { disabled: "" }) });
  };
  const when = ["earlier", "now", "to come"][Math.sign(night.game - state.room.game) + 1];
  const title = html("h2", {}, `Boards in ${night.game_name}`, !state.room.finished && ` (${when})`);
  return [
    html(
      "div",
      { class: "heading pager" },
      turnTo(night.games[index - 1], "The game before", "‹"),
      title,
      turnTo(night.games[index + 1], "The game after", "›"),
    ),
    list(boardRows(night.boards)),
    night.sitting_out.length > 0 && faint("Sitting out: ", names(night.sitting_out)),
    night.steps.length === 0 &&
      faint("Tap a board to enter its card. To let the players enter their own, or to show a TV, tap More."),
  ];
}

// Where the boards are not all playing for the same thing, a line above each group says what for.
function boardRows(fixtures) {
  const groups = fixtures.map(groupOf);
  const areMixed = new Set(groups).size > 1;
  return fixtures.map((fixture, index) => [
    areMixed && groups[index] !== groups[index - 1] && html("div", { class: "board-group" }, groups[index]),
    boardRow(fixture, () => openCard(fixture)),
  ]);
}

const groupOf = ({ division, pool, round }) =>
  capitalised([division, pool && `${round ? "grade" : "pool"} ${pool}`, round].filter(Boolean).join(", "));
