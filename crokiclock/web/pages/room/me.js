// A player picks their name, and sees where they play now and next.

import { faint, html, linkedName, name } from "../kit/elements.js";
import { button, input, list, section } from "../kit/forms.js";
import { redrawGently } from "../kit/taps.js";
import { byName, capitalised } from "../kit/wording.js";
import { clockFace, clockIsUnused } from "./clock.js";
import { cardText, gameTitle, myName, names, place, winnerLines } from "./parts.js";
import { followRoom, getJson, presentBoards, reloader, state } from "./room.js";
import { soundSwitch } from "./sound.js";

const SEARCH_FROM = 16; // entrants
const REST_MS = 2000;
const LOOK_FOR_CORRECTIONS_MS = 60_000;

const main = document.querySelector("main");
let searched = "";
let mine = null; // my `games`, and `where` I play
let lastPlayed = null;
let settledVersion = null; // the room's, as it was up to a minute ago

const playsIn = (pairing) => [...pairing.a, ...pairing.b].includes(myName.get());
const mySide = (pairing) => (pairing.a.includes(myName.get()) ? "a" : "b");
const opponents = (pairing) => linkedName((mySide(pairing) === "a" ? pairing.b : pairing.a).join(" & "));

function myScore(pairing) {
  const { card } = pairing;
  const text = cardText(mySide(pairing) === "a" ? card : turned(card));
  if (!card.winner) return text;
  return `${text}, ${card.winner === mySide(pairing) ? "won" : "lost"}`;
}

const turned = (card) => ({
  ...card,
  a_points: card.b_points,
  b_points: card.a_points,
  a_twenties: card.b_twenties,
  b_twenties: card.a_twenties,
});

const reloadGames = reloader(async () => {
  const entrant = myName.get();
  const schedule = entrant && (await getJson(`/api/room/schedule?name=${encodeURIComponent(entrant)}`));
  if (schedule && entrant === myName.get()) mine = schedule;
  draw();
}, REST_MS);

const owedCards = () => state.late.pairings.filter(playsIn);

// Only my own news makes it ask at once, or each card in a hall would bring a request from every phone.
function draw() {
  redrawGently(main, view);
  if (!state.room?.entrants.includes(myName.get())) return;
  const { id, stage, absent, entrants } = state.room;
  const now = presentBoards().find(playsIn);
  if (now?.card) lastPlayed = [now.id, now.card];
  const draws = [id, stage, absent.length, entrants.length];
  reloadGames(JSON.stringify([myName.get(), draws, lastPlayed, owedCards().length, settledVersion]));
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
      html("h1", {}, linkedName(myName.get())),
      button("Not me", () => pick("")),
    ),
    mine?.where && html("p", { class: "where" }, mine.where),
    winnerLines(state.winners),
    owedCards().map(owedCard),
    room.finished ? theEnd : [nowPlaying(room, now), nextUp(room, now)],
    mine && myGames(room),
    !room.finished && html("p", {}, soundSwitch()),
  ];
}

const nothingView = () => [
  html("h1", {}, "Nothing is being played"),
  faint("This page will show your games once the organiser has made the draw."),
  html("p", {}, html("a", { href: "/desk" }, "I am the organiser")),
];

const enterLink = (pairing) =>
  html(
    "p",
    {},
    html("a", { class: "button wide", href: `/api/room/board-code?board=${pairing.board}&as=link` }, "Enter the card"),
  );

// A board's code is good only for the present stage's games.
function owedCard(pairing) {
  const isOpenToPhones = !state.room.finished && presentBoards().some((board) => board.stage === pairing.stage);
  const otherWays = isOpenToPhones ? "Scan that board's code, or tell the organiser." : "Tell the organiser its score.";
  return html(
    "div",
    { class: "problem", "data-key": `owed ${pairing.id}` },
    html(
      "p",
      {},
      `Your card is missing for ${pairing.game_name}, at board ${pairing.board} against `,
      opponents(pairing),
      ".",
    ),
    isOpenToPhones && state.shows_codes ? enterLink(pairing) : html("p", {}, otherWays),
  );
}

function myGames(room) {
  const title = (game) =>
    game.board ? [opponents(game), html("small", {}, place(game))] : `${capitalised(game.game_name)}: a bye`;
  const line = (game) =>
    html("div", { class: "row" }, html("span", {}, title(game)), game.card && html("b", {}, myScore(game)));
  const soFar = mine.games.filter((game) => game.card || game.game < room.game).reverse();
  const toCome = mine.games.filter((game) => !game.card && game.game > room.game);
  return [
    section("My games so far", soFar.map(line)),
    toCome.length > 0 && html("details", {}, html("summary", {}, "My games to come"), list(toCome.map(line))),
  ];
}

function nowPlaying(room, now) {
  const title = html(
    "div",
    { class: "heading" },
    html("h2", {}, `Now: ${now?.round ?? gameTitle(room).toLowerCase()}`),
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
  return [title, seat(now, true, state.shows_codes && now.box !== "online" && enterLink(now))];
}

function nextUp(room, now) {
  const next = room.upcoming.find(playsIn);
  if (next) return [html("h2", {}, `Next: ${next.round ?? `game ${next.number}`}`), seat(next, !now || now.card)];
  if (room.absent.includes(myName.get())) return [];
  if (room.upcoming.length)
    return [
      html("h2", {}, `Next: game ${room.upcoming[0].number}`),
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
  [searched, mine] = ["", null];
  draw();
  scrollTo(0, 0);
}

setInterval(() => {
  settledVersion = state.version;
  draw();
}, LOOK_FOR_CORRECTIONS_MS);
followRoom(draw);
