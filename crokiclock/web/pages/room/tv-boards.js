// The TV's list of boards, as groups for `turning`.

import { html, name } from "../kit/elements.js";
import { capitalised } from "../kit/wording.js";
import { readClock } from "./clock.js";
import { isForThird, sideName } from "./parts.js";
import { allCardsAreIn, presentBoards } from "./room.js";

const FEW_BOARDS = 4; // so few that each has room for its rounds
const LAST_ROUNDS = 4;
const ROUNDS_ON_A_SCORECARD = 6;
const UNBROKEN_DASH = "\u2060–\u2060";

export function boardGroups(room) {
  const playing = presentBoards().filter((board) => !board.card);
  const followed = playing.length <= FEW_BOARDS ? playing.filter((board) => board.live) : [];
  const listed = presentBoards().filter((board) => !followed.includes(board));
  const now = [...followed.map((board) => ({ heading: scorecard(board), rows: [] })), ...byDivision(listed, "Board")];
  const isOver = allCardsAreIn() || readClock().phase === "over";
  if (!isOver || room.upcoming.length === 0) return now;
  const next = byDivision(
    room.upcoming,
    "Next",
    capitalised(room.upcoming[0].round || `game ${room.upcoming[0].number}`),
  );
  next.forEach((group) => group.heading.classList.add("next"));
  return [...now, ...next];
}

const byDivision = (boards, label, title = "") =>
  [...new Set(boards.map((board) => board.division))].map((division) => ({
    heading: boardsHeading(label, title, division),
    rows: boards.filter((board) => board.division === division).map(boardLine),
  }));

function scorecard(board) {
  const { rounds, points } = board.live;
  const shown = rounds.slice(-ROUNDS_ON_A_SCORECARD);
  const cells = (side) =>
    shown.map((round) => html("span", { class: round[side] > round[1 - side] ? "took" : "" }, round[side]));
  const line = (lineup, side) =>
    html("div", { class: "line" }, name(sideName(lineup)), cells(side), html("b", {}, points[side]));
  const numbers = shown.map((_, index) =>
    html("span", {}, html("small", {}, rounds.length - shown.length + index + 1)),
  );
  const where = [`Board ${board.board}`, board.division, board.round].filter(Boolean).join(", ");
  return html(
    "div",
    { class: "scorecard" },
    html("div", { class: "line" }, html("small", {}, where), numbers, html("b")),
    line(board.a, 0),
    line(board.b, 1),
  );
}

const boardsHeading = (first, middle, division) =>
  html(
    "div",
    { class: "board heading" },
    html("span", {}, first),
    html("span", { class: "side first" }, "Shoots first"),
    html("span", { class: "score" }, middle),
    html("span", { class: "side division" }, division),
  );

function boardLine(board) {
  const side = (letter, className) =>
    html(
      "span",
      { class: className },
      board[letter].map((entrant) => name(entrant)),
    );
  return html(
    "div",
    { class: "board" },
    html("b", { class: "number" }, board.board),
    side("a", "side first"),
    score(board),
    side("b", "side"),
  );
}

function score(board) {
  const { card, live, disputed } = board;
  const shown = (className, points, detail) =>
    html("span", { class: `score ${className}` }, html("b", {}, points), detail && html("small", {}, detail));
  if (card) {
    const twenties =
      card.a_twenties === null && card.b_twenties === null ? "" : `20s ${card.a_twenties || 0}–${card.b_twenties || 0}`;
    return shown(
      "final",
      `${card.a_points}–${card.b_points}`,
      (disputed && "two cards") || (card.forfeit && "forfeit") || twenties,
    );
  }
  if (!live) return shown("waiting", "v", isForThird(board) && "for third");
  const rounds = live.rounds.slice(-LAST_ROUNDS).map((points) => points.join(UNBROKEN_DASH));
  return shown("live", live.points.join("–"), rounds.join(", ") || "playing");
}
