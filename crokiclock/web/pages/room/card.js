// The page that a board's code leads to. It follows the room, but stays with a card that someone has begun.

import { faint, html, problem } from "../kit/elements.js";
import { button, list, row } from "../kit/forms.js";
import { quietly, send, wasUnanswered } from "../kit/requests.js";
import { redrawGently } from "../kit/taps.js";
import { cardForm } from "./card-form.js";
import { cardText, versus } from "./parts.js";
import { followRoom, reloader, state } from "./room.js";

const REST_MS = 1000;

const main = document.querySelector("main");
const link = () => location.hash.slice(1);
let board = null; // as the desk last gave it, or else its `refusal`
let chosenId = null; // of the game that was picked from several
let entering = null; // the `night` and the `game` of a card that has been begun
let sent = null; // the `game` and the `answer`, until the room moves on

async function load() {
  const before = board;
  try {
    board = await quietly(`/api/room/card?link=${encodeURIComponent(link())}`);
  } catch (error) {
    if (wasUnanswered(error)) throw error;
    board = { refusal: error.message };
  }
  if (board.game !== before?.game || board.night !== before?.night) sent = null;
  draw();
  if (!before) main.querySelector("input")?.focus();
}

const draw = () => redrawGently(main, view);
const headed = (heading, ...children) => [html("h1", {}, heading), children];
const title = (game) => `Board ${game.board}, ${game.game_name}`;
const whereNext = () => html("a", { class: "button wide", href: "/me" }, "Where do I play next?");
const result = (game, card) =>
  html("p", { class: "card outcome" }, html("span", {}, versus(game)), html("b", {}, cardText(card)));

function view() {
  if (!board) return null;
  if (entering) return entryView(entering);
  if (sent) return sentView(sent);
  if (board.refusal) return headed("No card to enter", problem(board.refusal), whereNext());
  if (board.games.length === 0)
    return headed(`Board ${board.board}`, html("p", {}, "No game is open at this board."), whereNext());
  const game = board.games.length === 1 ? board.games[0] : board.games.find((each) => each.id === chosenId);
  if (!game) return choiceView();
  return game.card ? filledView(game) : entryView({ night: board.night, game });
}

function choiceView() {
  const choose = (game) => {
    chosenId = game.id;
    draw();
  };
  const choice = (game) =>
    row(versus(game), `Game ${game.number}${game.card ? ": its card is in" : ""}`, () => choose(game));
  return headed(`Board ${board.board}`, html("p", {}, "Which game is the card for?"), list(board.games.map(choice)));
}

function filledView(game) {
  const enterAnother = () => {
    entering = { night: board.night, game };
    draw();
  };
  const ifWrong =
    game.source === "organiser"
      ? faint("If it is wrong, tell the organiser.")
      : html("p", {}, button("That is wrong: send another card", enterAnother, "wide"));
  return headed(
    title(game),
    html("p", {}, "This game's card is already in."),
    result(game, game.card),
    whereNext(),
    ifWrong,
  );
}

function entryView({ night, game }) {
  async function save(fields) {
    const seen = { [`card ${game.id}`]: game.revision };
    sent = { game, answer: await send("/api/room/card", { ...fields, link: link(), night, pairing: game.id, seen }) };
    entering = chosenId = null;
    draw();
  }

  const giveUp = () => {
    entering = chosenId = null;
    draw();
  };
  const now = board.night === night && board.games.find((each) => each.id === game.id);
  const hasChanged = now?.revision !== game.revision;
  const news = now?.card
    ? `A card for this game has come in: ${cardText(now.card)}.`
    : "This game is no longer open here.";
  const form = cardForm(game, save);
  form.dataset.key = `${night} ${game.id}`;
  form.oninput = () => (entering = { night, game });
  return headed(title(game), form, hasChanged && [problem(news), button("Drop my card", giveUp, "wide")]);
}

function sentView({ game, answer }) {
  const notCounted =
    "A different card for this game came first, and is shown below. The organiser can see both, and will choose.";
  const card = board.games?.find((each) => each.id === game.id && each.revision !== game.revision)?.card ?? answer.card;
  return headed(
    answer.counts ? "Saved" : "Sent to the organiser",
    !answer.counts && problem(notCounted),
    result(game, card),
    whereNext(),
  );
}

// A phone's camera may bring back this very tab for another card.
function beginAgain() {
  board = chosenId = entering = sent = null;
  visits += 1;
  lookIfChanged();
}

// Only this board's news makes it ask again, or each card in a hall would bring a request from every phone.
function lookIfChanged() {
  const { id, card, disputed } = state[`board ${parseInt(link())}`] ?? {};
  reload(
    JSON.stringify([
      visits,
      state.room?.id,
      state.room?.game,
      state.room?.finished,
      state.late?.count,
      id,
      card,
      disputed,
    ]),
  );
}

const reload = reloader(load, REST_MS);
let visits = 0;
addEventListener("hashchange", beginAgain);
document.addEventListener("visibilitychange", () => !document.hidden && sent && beginAgain());
followRoom(lookIfChanged);
lookIfChanged();
