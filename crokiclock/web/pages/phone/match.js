// The next match: its game, its clock and its players. Each choice is saved as it is made.

import { faint, html } from "../kit/elements.js";
import { button, buttons, field, numberInput, select } from "../kit/forms.js";
import { action } from "../kit/frame.js";
import { livePage } from "../kit/live-page.js";
import { seatOptions } from "../kit/wording.js";

const MINUTE_MS = 60000;
const NUMBER_LABELS = {
  discs: "Discs each",
  round_count: "Rounds",
  points_to_win: "Points to win",
  game_count: "Games",
  game_time_ms: "Minutes a game",
};

const page = livePage(() => "/api/phone/next", draw);
const choose = (what, body) => page.change(`/api/phone/next/${what}`, body);

function draw(next) {
  const [left, right] = next.sides;
  return [
    html("h1", {}, "Next match"),
    next.is_occupied && html("p", { class: "problem" }, "A match is on the box. This is for the one after it."),
    html("div", { class: "columns sides" }, seats(left, "a", next), seats(right, "b", next)),
    next.players.length
      ? buttons(button("Swap sides", () => choose("swap", {})))
      : faint(html("a", { href: "/phone/players" }, "Add players"), " to choose them here."),
    field(
      "Game",
      select("game", next.games, next.game, (name) => choose("game", { name })),
    ),
    faint(next.about_game),
    field(
      "Clock",
      select("clock", next.clocks, next.clock, (name) => choose("clock", { name })),
    ),
    faint(next.about_clock),
    html("h2", {}, "Adjust this game"),
    html("div", { class: "columns" }, Object.entries(next.numbers).map(ruleNumber)),
    html("div", { class: "columns" }, next.sides.map(headStart)),
  ];
}

function seats(side, colour, next) {
  const seatField = (seat) => {
    const take = (player) => choose("seat", { seat: seat.seat, player });
    return field(seat.place, select(`seat-${seat.seat}`, seatOptions(next.players, seat), seat.player, take));
  };
  return html("div", { class: `side ${colour}` }, side.seats.map(seatField));
}

function savedNumber(label, name, value, save, attributes) {
  const box = numberInput(name, value, attributes);
  box.onchange = action(() => save(Number(box.value)));
  return field(label, box);
}

function ruleNumber([name, number]) {
  const unit = name === "game_time_ms" ? MINUTE_MS : 1;
  const save = (typed) => choose("number", { name, number: Math.round(typed * unit) });
  return savedNumber(NUMBER_LABELS[name], name, number / unit || "", save, { placeholder: "No limit", step: "any" });
}

function headStart(side) {
  const save = (typed) => choose("head-start", { side: side.side, points: Math.round(typed) });
  const players = side.seats.filter((seat) => seat.player).map((seat) => seat.name);
  return savedNumber(
    `Head start, ${players.join(" & ") || side.name}`,
    `head-start-${side.side}`,
    side.head_start,
    save,
  );
}
