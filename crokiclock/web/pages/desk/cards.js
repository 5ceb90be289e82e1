// One board's card: entering it, choosing between two, and all else that the organiser can do with it.

import { cardForm } from "../room/card-form.js";
import { change, list, row } from "./state.js";
import { faint, html, name } from "../kit/elements.js";
import { button, buttons, field, select, sheet } from "../kit/forms.js";
import { request, say } from "../kit/frame.js";
import { capitalised, cardText, fill, place, sideName, versus } from "../room/parts.js";
import { state } from "../room/room.js";

const SOURCES = { organiser: "Entered by you", phone: "From a phone", box: "From the box" };

export function boardRow(fixture, onTap) {
  const present = state[`board ${fixture.board}`];
  const live = present?.id === fixture.id && present.live;
  const points = fixture.card ? [fixture.card.a_points, fixture.card.b_points] : (live?.points ?? []);
  const side = (lineup, score) => [name(sideName(lineup)), html("b", { class: fixture.card ? "" : "live" }, score)];
  const flag =
    (fixture.rivals.length && "Two cards") ||
    (fixture.card?.forfeit && "Forfeit") ||
    (fixture.doubt && "Queried") ||
    (fixture.overruled.length && "The box differs");
  const sides = html(
    "span",
    { class: "lineups" },
    side(fixture.a, points[0]),
    side(fixture.b, points[1]),
    Boolean(flag) && html("small", {}, flag),
  );
  return button([html("b", { class: "number" }, fixture.board), sides], onTap, "row board");
}

export function openCard(fixture) {
  async function doAndClose(action, fields, done) {
    await change(action, { pairing: fixture.id, ...fields });
    dialog.close();
    say(done);
  }

  const save = (fields) => doAndClose("card", fields, "Saved");
  const choice = (claim) =>
    row(`Use ${cardText(claim.card)}`, SOURCES[claim.source], () => save({ ...claim.card, anyway: true }));
  const forfeit = (by, who) =>
    row([who, " did not play"], "A forfeit", () => doAndClose("forfeit", { by }, "Saved as a forfeit"));
  const others = [...fixture.rivals, ...fixture.overruled];
  const dialog = sheet(
    place(fixture),
    fixture.card &&
      faint(
        SOURCES[fixture.source],
        fixture.card.forfeit && ", as a forfeit",
        fixture.doubt && `. ${capitalised(fixture.doubt)}.`,
      ),
    others.length > 0 && [
      html("p", { class: "problem" }, "There is more than one card for this game."),
      list(fixture.card && choice(fixture), others.map(choice)),
    ],
    cardForm(fixture, save, fixture.card),
    html(
      "details",
      {},
      html("summary", {}, "Forfeit, move, clear or show the code"),
      list(
        forfeit("a", name(sideName(fixture.a))),
        forfeit("b", name(sideName(fixture.b))),
        !fixture.round && forfeit("both", "Both sides"),
        fixture.card &&
          row("Move this card", "It belongs to another game or board", () =>
            chooseTarget(fixture, (to) => doAndClose("move", { to }, "Moved")),
          ),
        fixture.card && row("Clear this card", "The game is open again", () => doAndClose("clear", {}, "Cleared")),
        !fixture.card &&
          !fixture.round &&
          row("Call this game off", "It counts for nobody", () => doAndClose("call-off", {}, "Called off")),
        row("Show this board's code", "For a player to scan", () => showCode(fixture.board)),
      ),
    ),
  );
  if (!fixture.card) dialog.querySelector("input").focus();
}

export function openStray(fixture) {
  const doAndClose = (action, fields) => change(action, { pairing: fixture.id, ...fields }).then(() => dialog.close());
  const dialog = sheet(
    "A card with no game",
    html("p", {}, versus(fixture), `: ${cardText(fixture.card)}`),
    faint("The draw changed while a box was playing this game. It counts for nothing unless you move it."),
    buttons(
      button("Move it", () => chooseTarget(fixture, (to) => doAndClose("move", { to }))),
      button("Throw it away", () => doAndClose("clear")),
    ),
  );
}

async function chooseTarget(fixture, moveTo) {
  const boards = list();

  async function showGame(game) {
    const { night } = await request(`/api/desk?game=${game}`);
    const others = night.boards.filter((other) => other.id !== fixture.id);
    fill(
      boards,
      others.map((other) => boardRow(other, () => moveTo(other.id).then(() => dialog.close()))),
    );
    return night;
  }

  const night = await showGame(fixture.game);
  const games = select(
    "game",
    night.games.map((game) => [game, `Game ${game}`]),
    night.game,
    showGame,
  );
  const dialog = sheet(
    `Move ${cardText(fixture.card)}`,
    faint("Tap the board that it belongs to. If that has a card, the two change places."),
    field("Game", games),
    boards,
  );
}

function showCode(board) {
  const picture = html("img", {
    class: "code",
    src: `/api/desk/board-code?board=${board}`,
    alt: `The code of board ${board}`,
  });
  sheet(`Board ${board}`, picture, faint("Whoever scans this can fill in this board's open games, and nothing else."));
}
