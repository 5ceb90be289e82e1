// The whole room on one screen.

import { keepScreenOn } from "../kit/awake.js";
import { byId, html, name } from "../kit/elements.js";
import { redraw } from "../kit/redraw.js";
import { counted } from "../kit/wording.js";
import { bracketView } from "./bracket.js";
import { clockFace, clockIsUnused, onNewPhase, readClock } from "./clock.js";
import { dateInWords, figureColumns, gameTitle, names, rankText } from "./parts.js";
import { podium } from "./podium.js";
import { allCardsAreIn, followRoom, getJson, presentBoards, reloader, state } from "./room.js";
import { soundSwitch } from "./sound.js";
import { turning } from "./turning.js";
import { boardGroups } from "./tv-boards.js";
import { followSeason, seasonTables } from "./tv-season.js";

const MAX_NAMED = 12; // in a note at the foot
const MAX_MISSING_LISTED = 20;
const MOST_IN_A_ROUND = 4; // a larger round is left to the list of boards
const REST_MS = 500;

const showBoards = turning(byId("boards"));
const showStandings = turning(byId("standings"));
let results = null;
let isResting = false; // from a drawing until the next frame
let isBehind = false;

const reloadStandings = reloader(async () => {
  results = state.room ? await getJson("/api/room/standings") : null;
  draw();
}, REST_MS);

const reloadSeason = followSeason(draw);

const alone = (heading) => ({ heading, rows: [] });

// A podium waits for every division's final, and for any game for third.
function sceneOf(room) {
  if (!room) return seasonTables().length > 0 ? "season" : "boards";
  if (!results) return "boards";
  const allAreWon = results.places.every(({ division }) => results.winners[division]);
  if (room.finished ? results.finished : allAreWon && room.is_last_game && allCardsAreIn()) return "podium";
  return results.brackets.some((bracket) => bracket.is_present) ? "playoffs" : "boards";
}

function draw() {
  const { room } = state;
  if (room === undefined) return;
  const scene = sceneOf(room);
  const isOver = scene === "podium";
  const [title, headline] = room ? headings(room, isOver) : ["crokiclock", "Waiting for the draw"];
  document.body.dataset.scene = scene;
  byId("title").textContent = title;
  byId("game").textContent = headline;
  byId("clock").hidden = !room || room.finished || isOver || clockIsUnused();
  byId("invited").textContent = isOver ? "All the results" : "Find your board";
  redraw(byId("notes"), room && [!isOver && sittingOutNote(room), missingNote(room)]);
  showBoards(isOver ? results.places.map(podium).map(alone) : room ? boardGroups(room) : []);
  const seasonGroups = seasonTables().map((table) => standingsGroup(table, table.columns, "of-season"));
  showStandings([...(room && results ? resultGroups(isOver) : []), ...seasonGroups]);
}

// A slow television would fall ever further behind if it drew for each message of a busy hall.
function drawSoon() {
  isBehind = isResting;
  if (isResting) return;
  isResting = true;
  draw();
  requestAnimationFrame(() => {
    isResting = false;
    if (isBehind) drawSoon();
  });
}

function headings(room, isOver) {
  if (isOver) return [dateInWords(results.date), room.title];
  return [[room.title, room.stage].filter(Boolean).join(" · "), gameTitle(room)];
}

// At the end, a club night's one table says more than its places would.
function resultGroups(isOver) {
  if (isOver && (results.has_places || results.brackets.length > 0))
    return results.places.map((division) => standingsGroup({ ...division, title: division.division || "Places" }, []));
  return results.tables.map((table) => {
    const bracket = results.brackets.find((each) => each.title === table.title);
    return bracket ? alone(liveBracket(bracket)) : standingsGroup(table, figureColumns(table));
  });
}

function liveBracket(bracket) {
  const rounds = bracket.rounds.filter((round) => round.meetings.length <= MOST_IN_A_ROUND);
  const liveOf = (meeting) => (presentBoards().find((board) => board.id === meeting.id) || {}).live;
  return bracketView({ ...bracket, rounds }, name, liveOf);
}

function standingsGroup(table, columns, className = "") {
  const heading = html(
    "div",
    { class: `standing heading ${className}` },
    html("span", { class: "entrant" }, table.title),
    columns.map((column) => html("span", { class: "figure" }, column.heading)),
  );
  const line = (row) =>
    html(
      "div",
      { class: `standing ${className}` },
      html("span", { class: "rank" }, rankText(table, row)),
      html("span", { class: "entrant" }, name(row.player)),
      columns.map((column) => html(column.ranks ? "b" : "span", { class: "figure" }, column.read(row))),
    );
  return { heading, rows: table.rows.map(line) };
}

const note = (label, className, ...text) =>
  html("p", { class: className }, html("span", { class: "label" }, `${label}: `), text);

const andMore = (count) => count > 0 && ` and ${count} more`;

function sittingOutNote({ sitting_out: sittingOut, finished }) {
  if (finished || sittingOut.length === 0) return null;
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
    const boards = listed.filter((pairing) => pairing.game_name === game).map((pairing) => pairing.board);
    return `${game}, ${boards.length > 1 ? "boards" : "board"} ${boards.join(", ")}`;
  };
  const games = [...new Set(listed.map((pairing) => pairing.game_name))];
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
  drawSoon();
  reloadStandings(state.version);
  reloadSeason();
});
