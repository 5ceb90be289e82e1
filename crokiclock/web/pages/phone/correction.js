// One match, in a sheet: its players, its rounds, and whether it counts.

import { faint, html, name } from "../kit/elements.js";
import { button, buttons, field, form, numberInput, select, submit, tick } from "../kit/forms.js";
import { liveSheet } from "../kit/live.js";
import { say } from "../kit/messages.js";
import { sheet } from "../kit/sheets.js";
import { counted, seatOptions } from "../kit/wording.js";

const COLOURS = ["a", "b"];
const NOT_OVER = "Saved. Now nobody has won this match. If the box is not playing it on, choose Past results there.";

const roundsPlayed = (match) => match.games.flat().filter((round) => round.score).length;

export function openMatch(number, page) {
  const route = `/api/phone/matches/${number}`;

  async function correct(what, fields, view) {
    const before = view.answer;
    const { is_over: isOver } = await view.change(`${route}/${what}`, { id: before.id, ...fields });
    const lost = roundsPlayed(before) - roundsPlayed(view.answer);
    if (before.status !== "unfinished" && !isOver) say(NOT_OVER, { refused: true });
    else if (lost > 0)
      say(`Saved. It is now won sooner, which leaves out ${counted(lost, "later round")}.`, { refused: true });
    page.refresh().catch(() => {}); // it looks again by itself
  }

  const draw = (match, view) => drawMatch(match, (what, fields) => correct(what, fields, view));
  return liveSheet(`Match ${number}`, route, draw);
}

// Each side on a line, which leaves room for whole names.
export function resultOf(match) {
  const lines = match.names.map((side, index) => [name(side), html("b", { class: "score" }, match.score[index])]);
  return [html("span", { class: "result" }, lines), html("small", {}, match.handicaps.join(" · "))];
}

function drawMatch(match, correct) {
  const result = html("div", { class: "card" }, resultOf(match));
  if (match.overruled) return [result, faint("The desk's card counts in place of this. Correct it on the Event page.")];
  if (match.is_imported)
    return [result, faint("This came from a spreadsheet. Correct that, and bring it in again on the Season page.")];
  if (match.from_card) return [result, faint("This is a tournament's card. Correct it on the Event page.")];
  if (!match.is_own)
    return [result, faint("This match came from another box. Correct it there, and upload its backup again.")];

  const seatField = (seat) => {
    const take = (player, before) =>
      correct("seat", { seat: seat.seat, player, seen: { [`seat ${seat.seat}`]: before } });
    return field(seat.place, select(`seat-${seat.seat}`, seatOptions(match.players, seat), seat.player, take));
  };
  const side = (colour, index) =>
    html("div", { class: `side ${colour}` }, match.seats.filter((seat) => seat.seat % 2 === index).map(seatField));
  const rounds = match.games.flatMap((game, index) => game.map((round) => ({ ...round, game: index })));
  return [
    result,
    html("div", { class: "columns sides" }, COLOURS.map(side)),
    rounds.length > 0 && html("h2", {}, "Tap a round to correct it"),
    html(
      "div",
      { class: "list" },
      rounds.map((round) => roundRow(match, round, correct)),
    ),
    tick("Leave this match out of the standings", match.left_out, (left_out) => correct("left-out", { left_out })),
  ];
}

function roundRow(match, round, correct) {
  const title = match.games.length > 1 ? `Game ${round.game + 1}, round ${round.number}` : `Round ${round.number}`;
  const label = [html("span", {}, title), html("b", { class: "score" }, round.score?.join("–") ?? "Not played")];
  return button(label, () => editRound(match, round, title, correct), "row");
}

// A round is one number for each of the match's fields. A result is below zero for side a, and above for b.
function editRound(match, round, title, correct) {
  const fields = match.fields.map((each, index) => ({ ...each, name: `value-${index}`, value: round.values[index] }));
  const result = fields.find((each) => each.kind === "result");

  async function save(typed) {
    const valueOf = (each) => (each === result ? typed.winner * (typed.margin ?? 1) : Number(typed[each.name]));
    const seen = { rounds: match.rounds_revision };
    await correct("round", { game: round.game, round: round.round, values: fields.map(valueOf), seen });
    dialog.close();
  }

  const numberField = (each) =>
    field(each.kind === "total" ? "Total, with 20s" : each.kind, numberInput(each.name, each.value, { required: "" }));
  const side = (colour, index) => {
    const own = fields.filter((each) => each.side === index);
    return (
      own.length > 0 &&
      html("div", { class: `side ${colour}` }, html("p", {}, name(match.names[index])), own.map(numberField))
    );
  };
  const sides = html("div", { class: "columns sides" }, COLOURS.map(side));
  const dialog = sheet(title, form(save, result && resultFields(match, result.value), sides, buttons(submit("Save"))));
}

function resultFields(match, value) {
  const winners = [
    [-1, match.names[0]],
    [0, "A tie"],
    [1, match.names[1]],
  ];
  return [
    field("Who won", select("winner", winners, Math.sign(value))),
    match.has_margins && field("By how many points", numberInput("margin", Math.abs(value), { required: "" })),
  ];
}
