// Draws each message from the box, and runs the clocks on between them.
// web/board.py makes the message. Sides "a" and "b" keep their letters when the players swap seats.

import { keepScreenOn } from "../kit/awake.js";
import { gameClock, sideClock } from "./clocks.js";
import { byId, html, name } from "../kit/elements.js";
import { follow } from "../kit/follow.js";
import { redraw } from "../kit/redraw.js";
import { sizeSides } from "./sizes.js";

const TICK_MS = 50;
const ROUNDS_SHOWN = 8;

let board = null;
let heardAtMs = 0;

// Which side's letter is in which half of the page.
function seating() {
  const [left, right] = board.swapped ? ["b", "a"] : ["a", "b"];
  return [
    { half: byId("left"), letter: left },
    { half: byId("right"), letter: right },
  ];
}

const hasSeveralGames = () => board.game_count > 1 || board.game > 1;

const hasHandicaps = () => Boolean(board.a.handicap || board.b.handicap);

// A match of several games is won in games, and the points of its last game say nothing about that.
const showsGamesWon = () => board.stage === "over" && board.game_cards.length > 1;

// A drawn game is half a game to each side, so 1.5 is "1½".
function gamesWon(side) {
  const whole = Math.floor(side.games_won);
  return whole === side.games_won ? String(whole) : `${whole || ""}½`;
}

const bigScore = (side) => (showsGamesWon() ? gamesWon(side) : String(side.match_points));
const partnersOf = (side) => side.seated_name.split(" & ");

// The header

function roundTitle() {
  if (board.stage === "start") return board.title;
  if (board.stage === "over") return showsGamesWon() ? "Final, in games" : "Final";
  const game = hasSeveralGames() ? `Game ${board.game} · ` : "";
  if (board.tiebreak) return `${game}Tie-break, round ${board.round}`;
  const outOf = board.round <= board.round_count ? ` of ${board.round_count}` : "";
  return `${game}Round ${board.round}${outOf}`;
}

// Words, or a list of words and a name.
function status() {
  if (board.stage === "start") return "Not started";
  if (board.winner === "draw") return "A draw";
  if (board.winner) return ["Won by ", name(board[board.winner].seated_name)];
  if (board.stage === "over") return "Ended early";
  if (board.stage === "entry") return "Scoring";
  if (board.time_up) {
    const isShotOwed = board.a.shots !== board.b.shots; // after the horn, the sides' shots are evened up
    return isShotOwed ? ["Time is up: last shot, ", name(board.shooter)] : "Time is up";
  }
  if (board.stage === "paused") return "Paused";
  return [name(board.shooter), board.stage === "ready" ? " starts" : " to shoot"];
}

// Such as "6–0  4–4", each number in its side's colour.
function finishedGames() {
  const score = (game) => {
    const [left, right] = seating().map(({ half, letter }) => html("b", { class: half.id }, game.points[letter]));
    return html("span", {}, left, "–", right);
  };
  return hasSeveralGames() ? board.game_cards.filter((game) => game.finished).map(score) : [];
}

function drawHeader() {
  redraw(byId("round"), roundTitle());
  redraw(byId("games"), finishedGames());
  byId("games").classList.toggle("on-card", showsGamesWon());
  byId("stopped").hidden = !board.game_clock_stopped;
  byId("header").classList.toggle("timed", board.game_time_ms !== null);
  byId("header").classList.toggle("stopped", board.game_clock_stopped);
  redraw(byId("status"), html("span", {}, status()));
}

// A side

function drawSide(half, letter) {
  const side = board[letter];
  const field = (className) => half.querySelector(`.${className}`);
  const isShooting = board.turn === letter && board.turn_runs;
  half.classList.toggle("active", isShooting || board.winner === letter);

  const handicap = hasHandicaps() && html("small", { class: "handicap" }, side.handicap);
  redraw(field("name"), name(side.seated_name), handicap);
  redraw(field("points"), bigScore(side));
  drawDiscs(field("discs"), side);
  const twenties = showsGamesWon() ? side.match_twenties : side.twenties_sunk;
  redraw(field("twenties"), board.counts_twenties ? `20s: ${twenties}` : "");
  redraw(field("games"), hasSeveralGames() && !showsGamesWon() ? `Games: ${gamesWon(side)}` : "");
  field("hammer").hidden = !side.hammer;
  field("clock").hidden = !board.timed;
}

function fit() {
  if (!board) return;
  const sides = [board.a, board.b].map(partnersOf);
  sizeSides(byId("match"), {
    letters: Math.max(...sides.flat().map((partner) => partner.length)),
    lines: Math.max(...sides.map((partners) => partners.length)),
    digits: Math.max(bigScore(board.a).length, bigScore(board.b).length),
    timed: board.timed,
    handicaps: hasHandicaps(),
  });
}

function drawDiscs(element, side) {
  element.hidden = side.discs_left === null;
  if (element.hidden) return;
  const discs = (count, className) => Array.from({ length: count }, () => html("i", { class: className }));
  element.setAttribute("aria-label", `${side.discs_left} discs left`);
  redraw(element, discs(side.discs_left, ""), discs(side.shots, "shot"));
}

// The card: a column a round as on paper, or at the end a column a game

function roundColumns() {
  const columns = [...board.rounds];
  const planned = Math.min(board.round_count, ROUNDS_SHOWN);
  while (columns.length < planned) columns.push({ number: columns.length + 1, points: null });
  const points = { a: board.a.head_start, b: board.b.head_start };
  const showsHeadStart = (points.a || points.b) && columns.length < ROUNDS_SHOWN;
  return showsHeadStart ? [{ number: "Start", points, played: true }, ...columns] : columns;
}

function gameColumns() {
  const columns = board.game_cards.map((game, index) => ({ ...game, number: index + 1, played: game.finished }));
  return columns.filter((game) => game.finished || game.points.a + game.points.b > 0);
}

// The points, and beside them the total on the board that earned them.
function cardCell(column, letter) {
  if (!column.points) return html("td", {}, html("b", {}, "·"));
  const points = column.points[letter];
  const showsTotal = column.totals && column.totals[letter] !== points;
  return html(
    "td",
    { class: column.winner === letter ? "won" : "" },
    html("b", {}, column.played ? points : `(${points})`),
    showsTotal && html("small", {}, column.totals[letter]),
  );
}

function drawCard() {
  const columns = showsGamesWon() ? gameColumns() : roundColumns();
  const headings = [showsGamesWon() ? "Game" : "Round", ...columns.map((column) => column.number)];
  const rows = seating().map(({ half, letter }) => {
    const who = html("th", {}, name(board[letter].seated_name));
    return html(
      "tr",
      { class: half.id },
      who,
      columns.map((column) => cardCell(column, letter)),
    );
  });
  const card = byId("rounds");
  redraw(
    card,
    html(
      "tr",
      {},
      headings.map((heading) => html("th", {}, heading)),
    ),
    rows,
  );
  card.classList.toggle("long", columns.length > 4);
  card.hidden = columns.length === 0;
}

// A practice

function drawPractice({ player, twenties, shots, percent, run, latest_set: latestSet }) {
  const disc = (wentIn) => html("i", { class: wentIn ? "" : "shot" });
  redraw(
    byId("practice"),
    html("h2", {}, player ? [name(player), "practises the 20"] : "Practising the 20"),
    html("p", { class: "fraction" }, `${twenties}/${shots}`),
    html("p", { class: "figures" }, shots ? `${percent}% in · ${run} in a row` : "No shots yet"),
    html("p", { class: "discs" }, latestSet.map(disc)),
  );
}

// The whole page

function drawClocks() {
  const isLost = !byId("lost").hidden;
  if (!board || isLost) return;
  const sinceMessageMs = performance.now() - heardAtMs;
  redraw(byId("game-clock"), gameClock(board, sinceMessageMs));
  for (const { half, letter } of seating()) {
    const clock = sideClock(board, letter, sinceMessageMs);
    redraw(half.querySelector(".time"), clock.time);
    redraw(half.querySelector(".bank"), clock.bank);
    half.querySelector(".out").hidden = !(board.timed && clock.isOutOfTime);
  }
}

function draw(message) {
  board = message;
  heardAtMs = performance.now();
  byId("lost").hidden = true;
  byId("match").hidden = Boolean(board.practice);
  byId("practice").hidden = !board.practice;
  if (board.practice) drawPractice(board.practice);
  drawHeader();
  redraw(byId("rules"), board.practice ? "Practice" : `${board.title} · ${board.rules}`);
  for (const { half, letter } of seating()) drawSide(half, letter);
  drawCard();
  drawClocks();
  fit();
}

function showLost() {
  byId("lost").hidden = false;
}

for (const half of document.querySelectorAll(".side")) half.append(byId("side").content.cloneNode(true));
follow("/api/events", draw, showLost);
setInterval(drawClocks, TICK_MS);
addEventListener("resize", fit);
keepScreenOn();
