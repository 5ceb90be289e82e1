// A knock-out as a bracket with its scores.

import { html } from "../kit/elements.js";
import { capitalised } from "../kit/wording.js";
import { sideName } from "./parts.js";

// `liveOf(meeting)` gives the game as a box has it so far, if one does. `named` draws a name.
export function bracketView({ title, rounds, third_place: thirdPlace }, named, liveOf = (_meeting) => null) {
  const column = (round, className = "") =>
    html(
      "div",
      { class: `round ${className}` },
      html("small", {}, capitalised(round.name)),
      round.meetings.map((meeting) => html("div", { class: "slot" }, meetingView(meeting, named, liveOf(meeting)))),
    );
  const columns = rounds.map((round, index) => column(round, index === rounds.length - 1 ? "last" : ""));
  return html(
    "div",
    { class: "bracket" },
    html("p", { class: "bracket-title" }, title),
    html("div", { class: `rounds of-${rounds.length}` }, columns, thirdPlace && column(thirdPlace, "third")),
  );
}

function meetingView(meeting, named, live) {
  const { card, winner, board } = meeting;
  const points = card ? [card.a_points, card.b_points] : (live && live.points) || [];
  const side = (letter, score) =>
    html(
      "div",
      { class: `seat ${winner ? (winner === letter ? "won" : "beaten") : ""}` },
      meeting[letter].length > 0 ? named(sideName(meeting[letter])) : html("i", {}, meeting.is_bye ? "bye" : "\u00a0"),
      html("b", {}, score),
    );
  const isToPlay = Boolean(board) && !card;
  return html(
    "div",
    { class: isToPlay ? "meeting to-play" : "meeting" },
    isToPlay && html("small", {}, `Board ${board}`),
    side("a", points[0]),
    side("b", points[1]),
  );
}
