// The boxes at the boards, where there are any.

import { html, problem } from "../kit/elements.js";
import { button, buttons, row, section } from "../kit/forms.js";
import { send } from "../kit/requests.js";
import { counted } from "../kit/wording.js";
import { showHostedHall } from "../phone/hall.js";
import { changing, confirmed, desk } from "./state.js";

let hallToStayIn = "";

const title = (box) => (box.board ? `Board ${box.board}` : "A box with no board");

function trouble(box) {
  if (box.contested) return `Two boxes claim board ${box.board}. Give one of them another board.`;
  return box.problem ? `${title(box)}: ${box.problem}` : box.behind;
}

export function boxProblems() {
  const { boxes } = desk.overview;
  const lost = boxes.filter((box) => box.board && !box.online).map((box) => box.board);
  const problems = new Set([
    ...boxes.map(trouble),
    lost.length > 0 &&
      `Out of touch with the box at board ${lost.join(", ")}. Its card will follow if it comes back; if not, enter it here.`,
  ]);
  return [...problems].filter(Boolean).map((text) => problem(text));
}

// A box follows one desk, so the box that has this one must leave any other hall to play here.
export function otherHallQuestion() {
  const address = desk.overview.boxes.find((box) => box.other_hall)?.other_hall;
  if (!address || address === hallToStayIn) return null;

  async function leave() {
    await send("/api/phone/hall", { address: "off", seen: { hall: address } });
    await desk.refresh();
  }

  function stay() {
    hallToStayIn = address;
    desk.draw();
  }

  return html(
    "div",
    { class: "card", "data-key": "other hall" },
    html("p", {}, `This box is still in the hall at ${address}. Which games should its panel play?`),
    buttons(button("That hall's", stay), button("This night's", leave, "primary")),
  );
}

export function boxesSection() {
  const boxes = desk.overview.boxes.filter((box) => !box.other_hall);
  return section("Boxes", row("The hall", "Let other boxes join this desk", showHostedHall), boxes.map(boxRow));
}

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
