// The boxes at the boards, where there are any.

import { html } from "../kit/elements.js";
import { row } from "../kit/forms.js";
import { counted } from "../kit/wording.js";
import { changing, confirmed, desk } from "./state.js";

const title = (box) => (box.board ? `Board ${box.board}` : "A box with no board");

function trouble(box) {
  if (box.contested) return `Two boxes claim board ${box.board}. Give one of them another board.`;
  return box.problem && `${title(box)}: ${box.problem}`;
}

export function boxProblems() {
  const { boxes } = desk.overview;
  const lost = boxes.filter((box) => box.board && !box.online).map((box) => box.board);
  const problems = new Set([
    ...boxes.map(trouble),
    lost.length > 0 &&
      `Out of touch with the box at board ${lost.join(", ")}. Play goes on there, and its card will follow.`,
  ]);
  return [...problems].filter(Boolean).map((text) => html("p", { class: "problem" }, text));
}

export const boxRows = () => desk.overview.boxes.map(boxRow);

function boxRow(box) {
  const facts = [
    box.version && `version ${box.version}`,
    box.clock_error_ms !== null && `clock within ${box.clock_error_ms} ms`,
    box.undelivered ? `${counted(box.undelivered, "result")} to deliver` : "nothing to deliver",
    trouble(box),
  ];
  const [label, detail] = [
    `${title(box)}: ${box.online ? "connected" : "out of touch"}`,
    facts.filter(Boolean).join(" · "),
  ];
  if (box.online) return html("div", { class: "row" }, html("span", {}, label, html("small", {}, detail)));
  const forget = () => changing()("forget-box", { box: box.box_id });
  const question = "Take this box off the list? It is listed again if it comes back.";
  return row(label, detail, confirmed(label, question, "Take it off", forget));
}
