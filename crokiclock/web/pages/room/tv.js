// The whole room on one screen.

import { keepScreenOn } from "../kit/awake.js";
import { byId, html, name } from "../kit/elements.js";
import { redraw } from "../kit/redraw.js";
import { capitalised, counted } from "../kit/wording.js";
import { clockFace, clockIsUnused, onNewPhase, readClock } from "./clock.js";
import { figureColumns, gameTitle, names, rankText, winnerLines } from "./parts.js";
import { allCardsAreIn, followRoom, getJson, presentBoards, reloader, state } from "./room.js";
import { soundSwitch } from "./sound.js";
import { turning } from "./turning.js";

const MAX_NAMED = 12; // in a note at the foot
const MAX_MISSING_LISTED = 20;
const LAST_ROUNDS = 4;
const UNBROKEN_DASH = "\u2060–\u2060";
const REST_MS = 500;

const showBoards = turning(byId("boards"));
const showStandings = turning(byId("standings"));
let tables = [];

const reloadStandings = reloader(async () => {
  tables = state.room ? (await getJson("/api/room/standings")).tables : [];
  draw();
}, REST_MS);

const isWon = () => Object.keys(state.winners || {}).length > 0;

function draw() {
  const { room } = state;
  if (room === undefined) return;
  byId("title").textContent = room ? room.title : "crokiclock";
  byId("game").textContent = room ? gameTitle(room) : "Waiting for the draw";
  byId("clock").hidden = !room || room.finished || Boolean(isWon()) || clockIsUnused();
  redraw(byId("notes"), room && [sittingOutNote(room), missingNote(room)]);
  byId("boards").hidden = Boolean(room && room.finished && !isWon());
  showBoards(room ? boardGroups(room) : []);
  showStandings(tables.map(standingsGroup));
}

function boardGroups(room) {
  if (isWon()) return [{ heading: winnerLines(state.winners)[0], rows: [] }];
  const now = { heading: boardsHeading("Board"), rows: presentBoards().map(boardLine) };
  const isOver = allCardsAreIn() || readClock().phase === "over";
  if (!isOver || room.upcoming.length === 0) return [now];
  const title = capitalised(room.upcoming[0].round || `game ${room.upcoming[0].game}`);
  const next = { heading: boardsHeading("Next", title), rows: room.upcoming.map(boardLine) };
  next.heading.classList.add("next");
  return [now, next];
}

const boardsHeading = (first, middle) =>
  html(
    "div",
    { class: "board heading" },
    html("span", {}, first),
    html("span", { class: "side first" }, "Shoots first"),
    html("span", { class: "score" }, middle),
    html("span"),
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

function score({ card, live, disputed }) {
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
  if (!live) return shown("waiting", "v");
  const rounds = live.rounds.slice(-LAST_ROUNDS).map((points) => points.join(UNBROKEN_DASH));
  return shown("live", live.points.join("–"), rounds.join(", ") || "playing");
}

function standingsGroup(table) {
  const columns = figureColumns(table);
  const heading = html(
    "div",
    { class: "standing heading" },
    html("span", { class: "entrant" }, table.title),
    columns.map((column) => html("span", { class: "figure" }, column.heading)),
  );
  const line = (row) =>
    html(
      "div",
      { class: "standing" },
      html("span", { class: "rank" }, rankText(table, row)),
      html("span", { class: "entrant" }, name(row.player), row.remark && [" ", html("small", {}, row.remark)]),
      columns.map((column) => html(column.ranks ? "b" : "span", { class: "figure" }, column.read(row))),
    );
  return { heading, rows: table.rows.map(line) };
}

const note = (label, className, ...text) =>
  html("p", { class: className }, html("span", { class: "label" }, `${label}: `), text);

const andMore = (count) => count > 0 && ` and ${count} more`;

function sittingOutNote({ sitting_out: sittingOut, finished }) {
  if (finished || isWon() || sittingOut.length === 0) return null;
  return note("Sitting out", "", names(sittingOut.slice(0, MAX_NAMED)), andMore(sittingOut.length - MAX_NAMED));
}

// The present game's cards are missed once its time is up, or once most of them are in.
function missingNote(room) {
  const open = presentBoards().filter((board) => !board.card);
  const areDue = room.finished || readClock().phase === "over" || open.length < room.boards.length / 2;
  const due = areDue ? open : [];
  const listed = [...state.late.pairings, ...due].slice(-MAX_MISSING_LISTED);
  const count = state.late.count + due.length;
  const inGame = (game) => {
    const boards = listed.filter((pairing) => pairing.game === game).map((pairing) => pairing.board);
    return `game ${game}, ${boards.length > 1 ? "boards" : "board"} ${boards.join(", ")}`;
  };
  const games = [...new Set(listed.map((pairing) => pairing.game))];
  return (
    count > 0 &&
    note(
      `Waiting for ${counted(count, "card")}`,
      "missing",
      games.map(inGame).join("; "),
      andMore(count - listed.length),
    )
  );
}

byId("clock").append(clockFace());
byId("sound").append(soundSwitch());
onNewPhase(draw);
getJson("/api/room/code?as=text").then(({ address }) => (byId("address").textContent = `${new URL(address).host}/me`));
keepScreenOn();
followRoom(() => {
  draw();
  reloadStandings(state.version);
});
