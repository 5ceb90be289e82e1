// The hall, in two sheets: the organiser opens it, and each box joins it.

import { faint, html } from "../kit/elements.js";
import { button, buttons, field, form, input, select, sheet, submit } from "../kit/forms.js";
import { copy, request, say } from "../kit/frame.js";

const LOOK_AGAIN_MS = 1000;

// A sheet that follows its route while it is open. `draw(answer, change)` gives its contents.
async function liveSheet(title, route, draw) {
  const body = html("div");
  let shown;
  let changeCount = 0;

  function show(answer) {
    shown = JSON.stringify(answer);
    body.replaceChildren(html("div", {}, draw(answer, change)));
  }

  async function change(fields) {
    changeCount++;
    show(await request(route, fields));
  }

  async function lookAgain() {
    const countBefore = changeCount;
    const answer = await request(route).catch(() => null);
    const isInUse = body.contains(document.activeElement) && document.activeElement.matches("input, select");
    if (answer && changeCount === countBefore && JSON.stringify(answer) !== shown && !isInUse) show(answer);
  }

  show(await request(route));
  const timer = setInterval(lookAgain, LOOK_AGAIN_MS);
  sheet(title, body).addEventListener("close", () => clearInterval(timer));
}

const problem = (text) => text && html("p", { class: "problem" }, text);

export const showHostedHall = () =>
  liveSheet("The hall", "/api/hall", (hall, change) => (hall.open ? openHall : closedHall)(hall, change));

function closedHall(hall, change) {
  return [
    html(
      "p",
      {},
      "Open the hall to let other boxes join this desk. They start together, sound one horn, and send in their own results.",
    ),
    faint("They must all be on one Wi-Fi router. It needs no internet."),
    buttons(button("Open the hall", () => change({ open: true }), "primary")),
  ];
}

function openHall(hall, change) {
  const close = () => {
    const yes = async () => {
      await change({ open: false });
      question.close();
    };
    const warning = "Boxes play on by themselves, and keep their results until the hall is open again.";
    const question = sheet("Close the hall?", html("p", {}, warning), buttons(button("Yes, close it", yes, "primary")));
  };
  return [
    problem(hall.problem) || html("p", {}, hall.up ? "The hall is open. Its address is:" : "The hall is opening at:"),
    html("div", { class: "card" }, html("p", {}, html("code", {}, hall.address))),
    html(
      "p",
      {},
      "Give it to each box once: on the box's phone page, choose Box, then Join a hall. Then choose its board with the knob.",
    ),
    faint("The address holds the hall's password, so keep it off the TV."),
    buttons(
      button(
        "Copy the address",
        () => copy(hall.address, "Copied. Paste it under Join a hall, on each box's page."),
        "primary",
      ),
      button("Close the hall", close, "danger"),
    ),
  ];
}

export const showJoinedHall = () =>
  liveSheet("Join a hall", "/api/phone/hall", (hall, change) => (hall.address ? inHall : inNoHall)(hall, change));

function addressForm(change, label) {
  const attributes = {
    required: "",
    inputmode: "url",
    autocapitalize: "none",
    spellcheck: "false",
    placeholder: "mqtt://hall:PASSWORD@192.168.1.20:1884",
  };
  return form(change, field(label, input("address", "", attributes)), buttons(submit("Join")));
}

function inNoHall(hall, change) {
  return [
    html("p", {}, "The organiser's page gives the hall's address, under More, then The hall. The box remembers it."),
    addressForm(change, "The hall's address"),
  ];
}

function inHall(hall, change) {
  const boards = Array.from({ length: hall.last_board }, (_, index) => [index + 1, `Board ${index + 1}`]);
  const chooseBoard = async (board) => {
    await change({ board: Number(board) });
    say("Saved");
  };
  const link =
    hall.clock_error_ms === null
      ? "Looking for the desk…"
      : `In the hall. The clock is within ${hall.clock_error_ms} ms of the desk's.`;
  return [
    problem(hall.problem) || html("p", {}, link),
    hall.remark !== hall.problem && problem(hall.remark),
    faint(hall.address),
    hall.undelivered > 0 &&
      html("p", {}, `Results still to deliver: ${hall.undelivered}. They are kept until the desk has them.`),
    field("This box is at", select("board", [[0, "No board"], ...boards], hall.board ?? 0, chooseBoard)),
    hall.problem && addressForm(change, "Another address"),
    buttons(button("Leave the hall", () => change({ address: "off" }), "danger")),
  ];
}
