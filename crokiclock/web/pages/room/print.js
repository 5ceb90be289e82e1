// Pairings, a card for each player or for each game, and the boards' codes, for paper.

import { byId, html, name } from "../kit/elements.js";
import { redraw } from "../kit/redraw.js";
import { capitalised } from "../kit/wording.js";
import { dateInWords, isForThird, names, sideName } from "./parts.js";
import { getJson } from "./room.js";

const MAX_CARDS = 240;
const ROUNDS_ON_A_CARD = 6; // where the game has no fixed number, or more than fit

const main = document.querySelector("main");
const code = (board) => html("img", { src: `/api/desk/board-code?board=${board}`, alt: `The code of board ${board}` });
const gameName = (game, board) => capitalised(board?.round ?? game.game_name);

const head = (headings) =>
  html(
    "thead",
    {},
    html(
      "tr",
      {},
      headings.map((text) => html("th", {}, text)),
    ),
  );
const leftOff = (count) =>
  count > 0 &&
  html("p", { class: "not-printed" }, `The last ${count} games are left off. Print again when the room gets to them.`);

function pairings(night) {
  const row = (board) =>
    html(
      "tr",
      {},
      html("th", {}, board.board),
      html("td", {}, name(sideName(board.a))),
      html("td", { class: "blank" }, board.card?.a_points),
      html("td", { class: "blank" }, board.card?.b_points),
      html("td", {}, name(sideName(board.b)), isForThird(board) && " (game for third)"),
    );
  const headings = ["Board", "Shoots first", "Points", "Points", "Shoots second"];
  const game = (each) =>
    html(
      "section",
      { class: "game" },
      html("h2", {}, gameName(each, each.boards[0])),
      html("table", {}, head(headings), html("tbody", {}, each.boards.map(row))),
      each.sitting_out.length > 0 && html("p", {}, "Sitting out: ", names(each.sitting_out)),
    );
  return [
    leftOff(night.games_left_off),
    html("h1", {}, [night.title, dateInWords(night.date)].filter(Boolean).join(", ")),
    night.games.map(game),
  ];
}

function cards(night) {
  const roundCount = Math.min(night.games[0]?.boards[0]?.scoring.rounds ?? ROUNDS_ON_A_CARD, ROUNDS_ON_A_CARD);
  const rounds = Array.from({ length: roundCount }, (_, index) => `${index + 1}`);
  const headings = ["Round", ...rounds, "Points", "20s"];
  const side = (lineup, note) =>
    html(
      "tr",
      {},
      html("th", {}, name(sideName(lineup)), html("small", {}, note)),
      headings.slice(1).map(() => html("td")),
    );
  const card = (game, board) =>
    html(
      "section",
      { class: "blank-card" },
      html("h2", {}, `${gameName(game, board)}, board ${board.board}`),
      html("table", {}, head(headings), html("tbody", {}, side(board.a, "shoots first"), side(board.b, ""))),
      html("figure", {}, code(board.board), html("figcaption", {}, "Scan to enter")),
    );
  const games = night.games.slice(0, Math.max(1, Math.floor(MAX_CARDS / night.board_count)));
  const toFill = (game) => game.boards.filter((board) => !board.card).map((board) => card(game, board));
  return [leftOff(night.games_left_off + night.games.length - games.length), games.map(toFill)];
}

function players(night) {
  const headings = ["Game", "Board", "Against", "Points", "20s"];
  const blanks = (...written) => [0, 1].map((index) => html("td", { class: "to-fill" }, written[index]));

  function gameRow(player, game) {
    const [own, other] = game.a.includes(player) ? ["a", "b"] : ["b", "a"];
    const partners = game[own].filter((each) => each !== player);
    const against = [name(sideName(game[other])), partners.length > 0 && html("small", {}, "with ", names(partners))];
    return html(
      "tr",
      {},
      html("td", {}, game.number),
      html("td", {}, html("b", {}, game.board), game.board && own === "a" && " •"),
      html("td", {}, game.board ? against : "A bye"),
      blanks(game.card?.[`${own}_points`], game.card?.[`${own}_twenties`]),
    );
  }

  const undrawnRow = () => html("tr", {}, html("td"), html("td"), html("td"), blanks());
  const card = (each) =>
    html(
      "section",
      { class: "players-card" },
      html("h2", {}, name(each.player)),
      html("small", {}, [night.title, each.where].filter(Boolean).join(", ")),
      html(
        "table",
        {},
        head(headings),
        html(
          "tbody",
          {},
          each.games.map((game) => gameRow(each.player, game)),
          Array.from({ length: each.undrawn_rounds }, undrawnRow),
          html("tr", {}, html("th", { colspan: 3 }, html("small", {}, "• You shoot first"), "Total"), blanks()),
        ),
      ),
      each.games_left_off > 0 && html("small", {}, `The last ${each.games_left_off} games don't fit on this card.`),
    );
  return html("div", { class: "players-cards" }, night.cards.map(card));
}

function codes(night) {
  const sign = (_, index) =>
    html(
      "section",
      { class: "sign" },
      html("h2", {}, `Board ${index + 1}`),
      code(index + 1),
      html("p", {}, "When your game is over, scan this with the Camera app, and enter the card."),
      html("small", {}, "If it won't open, join this room's Wi-Fi and turn mobile data off."),
    );
  return html("div", { class: "signs" }, Array.from({ length: night.board_count }, sign));
}

const layout = { "?players": players, "?cards": cards, "?codes": codes }[location.search] ?? pairings;
document.querySelector(`nav a[href="?${layout.name}"]`).setAttribute("aria-current", "page");
byId("print").onclick = () => print();
getJson(`/api/desk/print?${layout.name}`).then(
  (night) => redraw(main, layout(night)),
  (error) => redraw(main, html("p", {}, error.message)),
);
