// Draws each message from the box, and runs the clocks on between them.
// web/board.py makes the message. Sides "a" and "b" keep their letters when the players swap seats.

import { keepScreenOn } from "../kit/awake.js";
import { gameClock, sideClock } from "./clocks.js";
import { byId, html, name, plainText } from "../kit/elements.js";
import { follow } from "../kit/follow.js";

const TICK_MS = 50;
const ROUNDS_SHOWN = 8;
const DIGIT_WIDTH_EM = 0.7;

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

// A match of several games is won in games, and the points of its last game say nothing about that.
const showsGamesWon = () => board.stage === "over" && board.game_cards.length > 1;

// A drawn game is half a game to each side, so 1.5 is "1½".
function gamesWon(side) {
  const whole = Math.floor(side.games_won);
  return whole === side.games_won ? String(whole) : `${whole || ""}½`;
}

const bigScore = (side) => (showsGamesWon() ? gamesWon(side) : String(side.match_points));
const partnersOf = (side) => side.seated_name.split(" & ");

// Leaves the same text alone, or a screen reader would say it again.
function write(element, text) {
  if (element.textContent !== plainText(text)) element.textContent = plainText(text);
}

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
  write(byId("round"), roundTitle());
  byId("games").replaceChildren(...finishedGames());
  byId("games").classList.toggle("on-card", showsGamesWon());
  byId("stopped").hidden = !board.game_clock_stopped;
  const sentence = html("span", {}, status());
  if (sentence.textContent !== byId("status").textContent) byId("status").replaceChildren(sentence);
}

// A side

function drawSide(half, letter) {
  const side = board[letter];
  const field = (className) => half.querySelector(`.${className}`);
  const isShooting = board.turn === letter && board.turn_runs;
  half.classList.toggle("active", isShooting || board.winner === letter);

  field("name").replaceChildren(name(side.seated_name));
  drawPoints(field("points"), side);
  drawDiscs(field("discs"), side);
  const twenties = showsGamesWon() ? side.match_twenties : side.twenties_sunk;
  write(field("twenties"), board.counts_twenties ? `20s: ${twenties}` : "");
  write(field("games"), hasSeveralGames() && !showsGamesWon() ? `Games: ${gamesWon(side)}` : "");
  field("hammer").hidden = !side.hammer;
  field("clock").hidden = !board.timed;
}

// Both sides' names are sized for the longest, and have room for the most partners, so that they line up.
function sizeNames(element) {
  const sides = [board.a, board.b].map(partnersOf);
  element.style.setProperty("--letters", Math.max(...sides.flat().map((partner) => partner.length)));
  element.style.setProperty("--lines", Math.max(...sides.map((partners) => partners.length)));
}

// Both sides' numbers are as large as the longer one can be. `--room` is the side's width in their ems.
function drawPoints(element, side) {
  const digits = Math.max(bigScore(board.a).length, bigScore(board.b).length);
  const shareOfWidth = board.timed ? 0.5 : 1; // a clock takes the other half
  write(element, bigScore(side));
  element.style.setProperty("--room", (digits * DIGIT_WIDTH_EM) / shareOfWidth);
}

function drawDiscs(element, side) {
  element.hidden = side.discs_left === null;
  if (element.hidden) return;
  const discs = (count, className) => Array.from({ length: count }, () => html("i", { class: className }));
  element.ariaLabel = `${side.discs_left} discs left`;
  element.replaceChildren(...discs(side.discs_left, ""), ...discs(side.shots, "shot"));
}

// The card: a column a round as on paper, or at the end a column a game

function roundColumns() {
  const columns = [...board.rounds];
  const planned = Math.min(board.round_count, ROUNDS_SHOWN);
  while (columns.length < planned) columns.push({ number: columns.length + 1, points: null });
  return columns;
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
  card.replaceChildren(
    html(
      "tr",
      {},
      headings.map((heading) => html("th", {}, heading)),
    ),
    ...rows,
  );
  card.classList.toggle("long", columns.length > 4);
  card.hidden = columns.length === 0;
}

// The whole page

function drawClocks() {
  const isLost = !byId("lost").hidden;
  if (!board || isLost) return;
  const sinceMessageMs = performance.now() - heardAtMs;
  write(byId("game-clock"), gameClock(board, sinceMessageMs));
  for (const { half, letter } of seating()) {
    const clock = sideClock(board, letter, sinceMessageMs);
    write(half.querySelector(".time"), clock.time);
    write(half.querySelector(".bank"), clock.bank);
    half.querySelector(".out").hidden = !(board.timed && clock.isOutOfTime);
  }
}

function draw(message) {
  board = message;
  heardAtMs = performance.now();
  byId("lost").hidden = true;
  document.querySelector("main").hidden = false;
  sizeNames(document.querySelector("main"));
  drawHeader();
  write(byId("rules"), `${board.title} · ${board.rules}`);
  for (const { half, letter } of seating()) drawSide(half, letter);
  drawCard();
  drawClocks();
}

function showLost() {
  byId("lost").hidden = false;
}

for (const half of document.querySelectorAll(".side")) half.append(byId("side").content.cloneNode(true));
follow("/api/events", draw, showLost);
setInterval(drawClocks, TICK_MS);
keepScreenOn();
