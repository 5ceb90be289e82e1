// The page that a board's code leads to.

import { cardForm } from "./card-form.js";
import { faint, html } from "../kit/elements.js";
import { button } from "../kit/forms.js";
import { main, Refused, request } from "../kit/frame.js";
import { cardText, fill, versus } from "./parts.js";

const link = () => location.hash.slice(1);
const whereNext = () => html("a", { class: "button wide", href: "/me" }, "Where do I play next?");
let board, isSaved;

function show(heading, ...children) {
  fill(main, html("h1", {}, heading), children);
}

async function load() {
  isSaved = false;
  try {
    board = await request(`/api/room/card?link=${encodeURIComponent(link())}`);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return show("No card to enter", html("p", { class: "problem" }, error.message), button("Try again", load, "wide"));
  }
  if (board.games.length === 1) return open(board.games[0]);
  if (board.games.length === 0)
    return show(`Board ${board.board}`, html("p", {}, "No game is open at this board."), whereNext());
  const choice = (game) =>
    button(
      html("span", {}, versus(game), html("small", {}, `Game ${game.game}${game.card ? ": its card is in" : ""}`)),
      () => open(game),
      "row",
    );
  show(
    `Board ${board.board}`,
    html("p", {}, "Which game is the card for?"),
    html("div", { class: "list" }, board.games.map(choice)),
  );
}

const heading = (game) => `Board ${board.board}, game ${game.game}`;

const result = (game, card) =>
  html("p", { class: "card outcome" }, html("span", {}, versus(game)), html("b", {}, cardText(card)));

function open(game) {
  if (!game.card) return enter(game);
  show(
    heading(game),
    html("p", {}, "This game's card is already in."),
    result(game, game.card),
    whereNext(),
    game.source === "organiser"
      ? faint("If it is wrong, tell the organiser.")
      : html(
          "p",
          {},
          button("That is wrong: send another card", () => enter(game), "wide"),
        ),
  );
}

function enter(game) {
  async function send(fields) {
    const answer = await request("/api/room/card", { ...fields, link: link(), night: board.night, pairing: game.id });
    const notCounted =
      "A different card for this game came first, and is shown below. The organiser can see both, and will choose.";
    isSaved = true;
    show(
      answer.counts ? "Saved" : "Sent to the organiser",
      !answer.counts && html("p", { class: "problem" }, notCounted),
      result(game, answer.card),
      whereNext(),
    );
  }

  show(heading(game), cardForm(game, send));
  main.querySelector("input").focus();
}

// A phone's camera may bring back this very tab for the next game's card.
addEventListener("hashchange", load);
document.addEventListener("visibilitychange", () => !document.hidden && isSaved && load());
load();
