// The next match: its game, its clock and its players. Each choice is saved as it is made.

import { faint, html, problem } from "../kit/elements.js";
import { button, buttons, columns, field, numberInput, savedAtOnce, select } from "../kit/forms.js";
import { livePage } from "../kit/live.js";
import { seatOptions } from "../kit/wording.js";

const MINUTE_MS = 60_000;

const page = livePage("/api/phone/next", draw);

// Every choice here is for the game that the page showed. `seen` adds what else it rests on.
const choose = (next, what, fields, seen) =>
  page.change(`/api/phone/next/${what}`, { ...fields, seen: { game: next.game, ...seen } });

const seated = (next) => next.sides.map((side) => side.seats.map((seat) => seat.player));

function draw(next) {
  const [left, right] = next.sides;
  const chooseGame = (name, before) => choose(next, "game", { name }, { game: before });
  const chooseClock = (name, before) => choose(next, "clock", { name }, { clock: before });
  return [
    html("h1", {}, "Next match"),
    next.is_occupied && problem("A match is on the box. This is for the one after it."),
    html("div", { class: "sides columns" }, seats(left, "a", next), seats(right, "b", next)),
    next.players.length
      ? buttons(button("Swap sides", () => choose(next, "swap", {}, { players: seated(next) })))
      : faint(html("a", { href: "/phone/players" }, "Add players"), " to choose them here."),
    field("Game", select("game", next.games, next.game, chooseGame)),
    faint(next.about_game),
    field("Clock", select("clock", next.clocks, next.clock, chooseClock)),
    faint(next.about_clock),
    html("h2", {}, "Adjust this game"),
    columns(Object.keys(next.numbers).map((name) => ruleNumber(name, next))),
    columns(next.sides.map((side) => headStart(side, next))),
    next.sides.some((side) => side.seats.length > 1) &&
      faint(
        "A pair's head start is one partner's: whoever has one already, or else the first. The box's Handicaps sets either.",
      ),
  ];
}

function seats(side, colour, next) {
  function seatField(seat) {
    const take = (player, before) =>
      choose(next, "seat", { seat: seat.seat, player }, { [`seat ${seat.seat}`]: before });
    return field(seat.place, select(`seat-${seat.seat}`, seatOptions(next.players, seat), seat.player, take));
  }

  return html("div", { class: `side ${colour}` }, side.seats.map(seatField));
}

function ruleNumber(name, next) {
  const unit = name === "game_time_ms" ? MINUTE_MS : 1;
  const number = (typed) => Math.round(typed * unit);
  const save = (typed, before) => choose(next, "number", { name, number: number(typed) }, { [name]: number(before) });
  const attributes = unit === 1 ? {} : { placeholder: "No limit", step: "any" };
  return field(next.labels[name], savedAtOnce(numberInput(name, next.numbers[name] / unit || "", attributes), save));
}

function headStart(side, next) {
  const seen = (before) => ({ [`head start ${side.side}`]: Number(before), players: seated(next) });
  const save = (typed, before) =>
    choose(next, "head-start", { side: side.side, points: Math.round(typed) }, seen(before));
  const players = side.seats.filter((seat) => seat.player).map((seat) => seat.name);
  const control = savedAtOnce(numberInput(`head-start-${side.side}`, side.head_start), save);
  return field(`Head start, ${players.join(" & ") || side.name}`, control);
}
