// The hall, in two sheets: the organiser opens it, and each box joins it.

import { faint, html, problem } from "../kit/elements.js";
import { button, buttons, field, form, input, select, submit } from "../kit/forms.js";
import { liveSheet } from "../kit/live.js";
import { copy } from "../kit/messages.js";
import { ask } from "../kit/sheets.js";

const HOSTED = "/api/hall";
const JOINED = "/api/phone/hall";
const ADDRESS_ATTRIBUTES = {
  required: "",
  inputmode: "url",
  autocapitalize: "none",
  spellcheck: "false",
  placeholder: "mqtt://hall:PASSWORD@192.168.1.20:1884",
};

export const showHostedHall = () =>
  liveSheet("The hall", HOSTED, (hall, view) => (hall.open ? openHall(hall, view) : closedHall(view)));

function closedHall(view) {
  const open = () => view.change(HOSTED, { open: true }, { notice: null });
  return [
    html(
      "p",
      {},
      "Open the hall to let other boxes join this desk. They start together, sound one horn, and send in their own results.",
    ),
    faint("They must all be on one Wi-Fi router. It needs no internet."),
    buttons(button("Open the hall", open, "primary")),
  ];
}

function openHall(hall, view) {
  async function close() {
    const text = "Boxes play on by themselves, and keep their results until the hall is open again.";
    await ask({ title: "Close the hall?", text, yes: "Yes, close it" });
    await view.change(HOSTED, { open: false }, { notice: null });
  }

  const copyAddress = () => copy(hall.address, "Copied. Paste it under Join a hall, on each box's page.");
  return [
    hall.problem
      ? problem(hall.problem)
      : html("p", {}, hall.up ? "The hall is open. Its address is:" : "The hall is opening at:"),
    hall.moved && problem("Its old port was taken, so the address has changed. Give every box this one."),
    html("div", { class: "card" }, html("p", {}, html("code", {}, hall.address))),
    html(
      "p",
      {},
      "Give it to each box once: on the box's phone page, choose Box, then Join a hall. Then choose its board with the knob.",
    ),
    faint("The address holds the hall's password, so keep it off the TV."),
    buttons(button("Copy the address", copyAddress, "primary"), button("Close the hall", close, "danger")),
  ];
}

export const showJoinedHall = () =>
  liveSheet("Join a hall", JOINED, (hall, view) => (hall.address ? inHall(hall, view) : inNoHall(hall, view)));

const join = (address, hall, view) => view.change(JOINED, { address, seen: { hall: hall.address } }, { notice: null });

const addressForm = (label, hall, view) =>
  form(
    ({ address }) => join(address, hall, view),
    field(label, input("address", "", ADDRESS_ATTRIBUTES)),
    buttons(submit("Join")),
  );

const inNoHall = (hall, view) => [
  html("p", {}, "The organiser's page gives the hall's address, under More, then The hall. The box remembers it."),
  addressForm("The hall's address", hall, view),
];

function inHall(hall, view) {
  const boards = Array.from({ length: hall.last_board }, (_, index) => [index + 1, `Board ${index + 1}`]);
  const chooseBoard = (board, before) => view.change(JOINED, { board: Number(board), seen: { board: Number(before) } });
  const link =
    hall.clock_error_ms === null
      ? "Looking for the desk…"
      : `In the hall. The clock is within ${hall.clock_error_ms} ms of the desk's.`;
  return [
    hall.problem ? problem(hall.problem) : html("p", {}, link),
    hall.remark && hall.remark !== hall.problem && problem(hall.remark),
    faint(hall.address),
    hall.undelivered > 0 &&
      html("p", {}, `Results still to deliver: ${hall.undelivered}. They are kept until the desk has them.`),
    field("This box is at", select("board", [[0, "No board"], ...boards], hall.board ?? 0, chooseBoard)),
    hall.problem && addressForm("Another address", hall, view),
    buttons(button("Leave the hall", () => join("off", hall, view), "danger")),
  ];
}
