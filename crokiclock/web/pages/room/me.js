// A player picks their name, and sees where they play now and next.

import { faint, html, name } from "../kit/elements.js";
import { button, input, list } from "../kit/forms.js";
import { redrawGently } from "../kit/taps.js";
import { byName, capitalised } from "../kit/wording.js";
import { clockFace, clockIsUnused } from "./clock.js";
import { cardText, gameTitle, myName, names, sideName, winnerLines } from "./parts.js";
import { followRoom, getJson, presentBoards, reloader, state } from "./room.js";
import { soundSwitch } from "./sound.js";

const SEARCH_FROM = 16; // entrants
const REST_MS = 10_000;

const main = document.querySelector("main");
let searched = "";
let myGames = []; // fetched only while their list is open
let showsMyGames = false;

const playsIn = (pairing) => [...pairing.a, ...pairing.b].includes(myName.get());
const mySide = (pairing) => (pairing.a.includes(myName.get()) ? "a" : "b");
const opponents = (pairing) => name(sideName(mySide(pairing) === "a" ? pairing.b : pairing.a));

function myScore(pairing) {
  const { card } = pairing;
  if (mySide(pairing) === "a") return cardText(card);
  return cardText({
    ...card,
    a_points: card.b_points,
    b_points: card.a_points,
    a_twenties: card.b_twenties,
    b_twenties: card.a_twenties,
  });
}

const reloadGames = reloader(async () => {
  const entrant = myName.get();
  const schedule = entrant && (await getJson(`/api/room/schedule?name=${encodeURIComponent(entrant)}`));
  if (schedule && entrant === myName.get()) myGames = schedule.games;
  draw();
}, REST_MS);

function draw() {
  redrawGently(main, view);
  if (showsMyGames) reloadGames(myName.get() + state.version);
}

function view() {
  const { room } = state;
  if (!room) return nothingView();
  if (!room.entrants.includes(myName.get())) return namesView(room);
  const now = presentBoards().find(playsIn);
  const theEnd = html("p", {}, "That is all the games. ", html("a", { href: "/standings" }, "See the standings."));
  return [
    html(
      "div",
      { class: "heading" },
      html("h1", {}, name(myName.get())),
      button("Not me", () => pick("")),
    ),
    winnerLines(state.winners),
    room.finished ? theEnd : [nowPlaying(room, now), nextUp(room, now)],
    allMyGames(),
    !room.finished && html("p", {}, soundSwitch()),
  ];
}

const nothingView = () => [
  html("h1", {}, "Nothing is being played"),
  faint("This page will show your games once the organiser has made the draw."),
  html("p", {}, html("a", { href: "/desk" }, "I am the organiser")),
];

function allMyGames() {
  function ontoggle({ target }) {
    showsMyGames = target.open;
    draw();
  }

  const title = (game) =>
    game.board
      ? [opponents(game), html("small", {}, `Game ${game.game}, board ${game.board}`)]
      : `Game ${game.game}: a bye`;
  const line = (game) =>
    html("div", { class: "row" }, html("span", {}, title(game)), game.card && html("span", {}, myScore(game)));
  return html("details", { ontoggle }, html("summary", {}, "All my games"), list(myGames.map(line)));
}

function nowPlaying(room, now) {
  const title = html(
    "div",
    { class: "heading" },
    html("h2", {}, `Now: ${gameTitle(room).toLowerCase()}`),
    !clockIsUnused() && clockFace(),
  );
  if (!now) {
    const why = room.absent.includes(myName.get())
      ? "You are marked as gone. Tell the organiser if you are back."
      : "You have no more games in this stage.";
    return [
      title,
      html(
        "div",
        { class: "card" },
        room.sitting_out.includes(myName.get()) ? html("p", { class: "place" }, "You sit out") : html("p", {}, why),
      ),
    ];
  }
  if (now.card)
    return [
      title,
      html("p", { class: "card outcome" }, html("span", {}, "Against ", opponents(now)), html("b", {}, myScore(now))),
    ];
  const enter = html(
    "a",
    { class: "button wide", href: `/api/room/board-code?board=${now.board}&as=link` },
    "Enter the card",
  );
  return [title, seat(now, true, state.shows_codes && now.box !== "online" && html("p", {}, enter))];
}

function nextUp(room, now) {
  const next = room.upcoming.find(playsIn);
  if (next) return [html("h2", {}, `Next: ${next.round ?? `game ${next.game}`}`), seat(next, !now || now.card)];
  if (room.absent.includes(myName.get())) return [];
  if (room.upcoming.length)
    return [
      html("h2", {}, `Next: game ${room.upcoming[0].game}`),
      html("div", { class: "card" }, html("p", {}, "You are not playing.")),
    ];
  return faint(
    room.is_last_game ? "This is the last game that is planned." : "The next game is drawn when this one is over.",
  );
}

function seat(pairing, isWhereToGo, ...more) {
  const partners = pairing[mySide(pairing)].filter((each) => each !== myName.get());
  const starter = mySide(pairing) === "a" ? "you shoot first" : "they shoot first";
  return html(
    "div",
    { class: isWhereToGo ? "card go-here" : "card" },
    html("p", { class: "place" }, `Board ${pairing.board}`),
    html("p", {}, partners.length > 0 && ["With ", names(partners), html("br")], "Against ", opponents(pairing)),
    faint(capitalised(starter)),
    more,
  );
}

function namesView(room) {
  function oninput({ target }) {
    searched = target.value.trim().toLowerCase();
    draw();
  }

  const found = room.entrants.filter((entrant) => entrant.toLowerCase().includes(searched)).sort(byName);
  const attributes = { type: "search", placeholder: "Type a few letters", "aria-label": "Find your name", oninput };
  return [
    html("h1", {}, "Who are you?"),
    room.entrants.length >= SEARCH_FROM && html("p", { id: "search" }, input("search", "", attributes)),
    list(found.map((entrant) => button(name(entrant), () => pick(entrant), "row"))),
  ];
}

function pick(entrant) {
  myName.set(entrant);
  [searched, myGames, showsMyGames] = ["", [], false];
  draw();
  scrollTo(0, 0);
}

followRoom(draw);
