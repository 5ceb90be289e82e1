// One board's card: entering it, choosing between two, and all else that the organiser can do with it.

import { faint, html, name, problem } from "../kit/elements.js";
import { button, buttons, field, list, row, select } from "../kit/forms.js";
import { liveSheet } from "../kit/live.js";
import { say } from "../kit/messages.js";
import { sheet } from "../kit/sheets.js";
import { capitalised } from "../kit/wording.js";
import { cardForm } from "../room/card-form.js";
import { cardText, place, sideName, versus } from "../room/parts.js";
import { state } from "../room/room.js";
import { cardsShown, changing } from "./state.js";

const SOURCES = { organiser: "Entered by you", phone: "From a phone", box: "From the box" };

function flagOf(fixture) {
  if (fixture.rivals.length) return "Two cards";
  if (fixture.card?.forfeit) return "Forfeit";
  if (fixture.doubt) return "Queried";
  if (fixture.overruled.length) return "The box differs";
  return fixture.card?.winner && [name(sideName(fixture[fixture.card.winner])), " went through"];
}

export function boardRow(fixture, onTap) {
  const present = state[`board ${fixture.board}`];
  const live = present?.id === fixture.id && present.live;
  const points = fixture.card ? [fixture.card.a_points, fixture.card.b_points] : (live?.points ?? []);
  const side = (lineup, score) => [name(sideName(lineup)), html("b", { class: fixture.card ? "" : "live" }, score)];
  const flag = flagOf(fixture);
  const sides = html(
    "span",
    { class: "lineups" },
    side(fixture.a, points[0]),
    side(fixture.b, points[1]),
    flag && html("small", {}, flag),
  );
  return button([html("b", { class: "number" }, fixture.board), sides], onTap, "row board", {
    "data-key": `pairing ${fixture.id}`,
  });
}

// What a card's sheet can do. Each closes it.
function cardChanges(fixture, closeSheet) {
  const change = changing(cardsShown(fixture));

  async function make(action, fields, notice) {
    await change(action, { pairing: fixture.id, ...fields });
    closeSheet();
    say(notice);
  }

  const moveTo = (target) => make("move", { to: target.id, seen: cardsShown(fixture, target) }, "Moved");
  return {
    save: (fields) => make("card", fields, "Saved"),
    forfeit: (by) => make("forfeit", { by }, "Saved as a forfeit"),
    move: () => chooseTarget(fixture, moveTo),
    clear: () => make("clear", {}, "Cleared"),
    callOff: () => make("call-off", {}, "Called off"),
  };
}

export function openCard(fixture) {
  const { save, forfeit, move, clear, callOff } = cardChanges(fixture, () => dialog.close());
  const choice = (claim) =>
    row(`Use ${cardText(claim.card)}`, SOURCES[claim.source], () => save({ ...claim.card, anyway: true }));
  const forfeitRow = (by, who) => row([who, " did not play"], "A forfeit", () => forfeit(by));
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
      problem("There is more than one card for this game."),
      list(fixture.card && choice(fixture), others.map(choice)),
    ],
    cardForm(fixture, save, fixture.card),
    html(
      "details",
      {},
      html("summary", {}, "Forfeit, move, clear or show the code"),
      list(
        forfeitRow("a", name(sideName(fixture.a))),
        forfeitRow("b", name(sideName(fixture.b))),
        !fixture.round && forfeitRow("both", "Both sides"),
        fixture.card && row("Move this card", "It belongs to another game or board", move),
        fixture.card && row("Clear this card", "The game is open again", clear),
        !fixture.card && !fixture.round && row("Call this game off", "It counts for nobody", callOff),
        row("Show this board's code", "For a player to scan", () => showCode(fixture.board)),
      ),
    ),
  );
  if (!fixture.card) dialog.querySelector("input").focus();
}

export function openStray(fixture) {
  const { move, clear } = cardChanges(fixture, () => dialog.close());
  const dialog = sheet(
    "A card with no game",
    html("p", {}, versus(fixture), `: ${cardText(fixture.card)}`),
    faint("The draw changed while a box was playing this game. It counts for nothing unless you move it."),
    buttons(button("Move it", move), button("Throw it away", clear)),
  );
}

function chooseTarget(fixture, moveTo) {
  let game = fixture.game;

  function draw({ night }, view) {
    function turnTo(chosen) {
      game = chosen;
      return view.refresh();
    }

    if (!night) return faint("This night has been put away.");
    const games = night.games.map((each, index) => [each, capitalised(night.game_names[index])]);
    const target = (other) => boardRow(other, () => moveTo(other).then(view.close));
    return [
      faint("Tap the board that it belongs to. If that has a card, the two change places."),
      field("Game", select("game", games, night.game, turnTo)),
      list(night.boards.filter((other) => other.id !== fixture.id).map(target)),
    ];
  }

  return liveSheet(`Move ${cardText(fixture.card)}`, () => `/api/desk?game=${game}`, draw);
}

function showCode(board) {
  const picture = html("img", {
    class: "code",
    src: `/api/desk/board-code?board=${board}`,
    alt: `The code of board ${board}`,
  });
  sheet(`Board ${board}`, picture, faint("Whoever scans this can fill in this board's open games, and nothing else."));
}
