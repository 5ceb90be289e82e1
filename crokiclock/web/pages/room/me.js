// A player picks their name, and sees where they play now and next.

import { faint, html, name } from "../kit/elements.js";
import { button, input } from "../kit/forms.js";
import { main } from "../kit/frame.js";
import { clockFace, clockIsUnused, soundSwitch } from "./clock.js";
import { capitalised, cardText, fill, gameTitle, myName, names, sideName, winnerLine } from "./parts.js";
import { followRoom, getJson, presentBoards, reloader, state } from "./room.js";

const SEARCH_FROM = 16; // entrants
const REST_MS = 10_000;

const sound = soundSwitch();
const games = html("div", { class: "list" });
const allGames = html("details", {}, html("summary", {}, "All my games"), games);
let listedEntrants;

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
  const schedule = await getJson(`/api/room/schedule?name=${encodeURIComponent(myName.get())}`);
  const line = (game) =>
    html(
      "div",
      { class: "row" },
      game.board
        ? html("span", {}, opponents(game), html("small", {}, `Game ${game.game}, board ${game.board}`))
        : html("span", {}, `Game ${game.game}: a bye`),
      game.card && html("span", {}, myScore(game)),
    );
  fill(games, schedule.games.map(line));
}, REST_MS);

function draw() {
  const { room } = state;
  if (room && !room.entrants.includes(myName.get())) return drawNames(room);
  listedEntrants = undefined;
  if (!room)
    return fill(
      main,
      html("h1", {}, "Nothing is being played"),
      faint("This page will show your games once the organiser has made the draw."),
      html("p", {}, html("a", { href: "/desk" }, "I am the organiser")),
    );
  const now = presentBoards().find(playsIn);
  const notMe = button("Not me", () => pick(""));
  fill(
    main,
    html("div", { class: "heading" }, html("h1", {}, name(myName.get())), notMe),
    winnerLine(state.champion),
    room.finished
      ? html("p", {}, "That is all the games. ", html("a", { href: "/standings" }, "See the standings."))
      : [nowPlaying(room, now), nextUp(room, now)],
    allGames,
    !room.finished && html("p", {}, sound),
  );
  if (allGames.open) reloadGames(myName.get() + state.version);
}

function nowPlaying(room, now) {
  const title = html(
    "div",
    { class: "heading" },
    html("h2", {}, `Now: ${gameTitle(room, presentBoards()[0]).toLowerCase()}`),
    !clockIsUnused() && clockFace,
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

function drawNames(room) {
  if (listedEntrants === room.entrants.join()) return; // someone may be typing in it
  listedEntrants = room.entrants.join();
  const sorted = [...room.entrants].sort((first, second) => first.localeCompare(second));
  const rows = sorted.map((entrant) => button(name(entrant), () => pick(entrant), "row"));
  const search = input("search", "", {
    type: "search",
    placeholder: "Type a few letters",
    "aria-label": "Find your name",
  });
  search.oninput = () =>
    rows.forEach((row) => (row.hidden = !row.textContent.toLowerCase().includes(search.value.trim().toLowerCase())));
  fill(
    main,
    html("h1", {}, "Who are you?"),
    rows.length >= SEARCH_FROM && html("p", {}, search),
    html("div", { class: "list" }, rows),
  );
}

function pick(entrant) {
  myName.set(entrant);
  allGames.open = false;
  fill(games);
  draw();
  scrollTo(0, 0);
}

allGames.ontoggle = () => allGames.open && reloadGames(myName.get() + state.version);
followRoom(draw);
