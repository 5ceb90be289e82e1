// The other pages, the steps that can be undone, and other nights.

import { boxRows } from "./boxes.js";
import { finish, putAway, undo } from "./game.js";
import { showNextStage } from "./setup.js";
import { change, confirm, list, row, section } from "./state.js";
import { faint, html, name } from "../kit/elements.js";
import { button, sheet, tick } from "../kit/forms.js";
import { request, say } from "../kit/frame.js";
import { showHostedHall } from "../phone/hall.js";
import { counted, dateInWords } from "../room/parts.js";
import { state } from "../room/room.js";

const link = (href, label, detail) =>
  html("a", { class: "row", href, target: "_blank" }, html("span", {}, label, detail && html("small", {}, detail)));

export function moreView() {
  const isOn = !state.room.finished;
  const newCodes = () => change("new-codes").then(() => say("The old codes no longer work. Print the new ones."));
  return [
    section(
      "For the room",
      row("The players' page", "A code for them to scan", showRoomCode),
      link("/tv", "The TV's page", "The clock, the boards and the standings"),
    ),
    tick("Let players enter cards from the players' page", state.shows_codes, (shown) =>
      change("show-codes", { shown }),
    ),
    faint("Anyone on this Wi-Fi can then fill in any open game. Otherwise they need their board's code."),
    section(
      "To print",
      link("/print?pairings", "Pairings"),
      link("/print?cards", "Blank cards", "One for each game, with its board's code"),
      link("/print?codes", "Boards' codes", "They go on working on later nights"),
      row("Make new codes", "The printed ones stop working", () =>
        confirm(
          "Make new codes",
          "Every printed code and every link in a phone stops working.",
          "Make new codes",
          newCodes,
        ),
      ),
    ),
    section(
      "This night",
      row("Undo a step", "", showSteps),
      isOn && row("Next stage", "Finals or new pools, from the standings", showNextStage),
      isOn &&
        row("Finish now", "The games to come are dropped", () =>
          confirm("Finish now", "End the night with the standings as they are? This can be undone.", "Finish", finish),
        ),
      row("Begin a new night", "This one is kept", () =>
        confirm(
          "Begin a new night",
          "This one is put away, and can be opened again from Earlier nights.",
          "Put it away",
          putAway,
        ),
      ),
    ),
    section(
      "Other nights",
      row("Earlier nights", "", showNights),
      link("/history#all", "Records and the season's table"),
    ),
    section("Boxes", row("The hall", "Let other boxes join this desk", showHostedHall), boxRows()),
  ];
}

async function showRoomCode() {
  const { address } = await request("/api/room/code?as=text");
  sheet(
    "The players' page",
    html("img", { class: "code", src: "/api/room/code", alt: "" }),
    html("p", { class: "address" }, `${address}/me`),
  );
}

async function showSteps() {
  const { steps } = await request("/api/desk/steps");
  const stepRow = (step) => row(step.text, "", () => undo(step).then(() => dialog.close()));
  const dialog = sheet(
    "Undo a step",
    faint(steps.length ? "The latest is first. Tap one to take it back." : "There is nothing to undo."),
    list(steps.map(stepRow)),
  );
}

export async function showNights() {
  const rows = list();
  const more = button("Earlier still", () => load(), "wide");
  let from = 0;

  async function load() {
    const page = await request(`/api/desk/nights?from=${from}`);
    rows.append(...page.nights.map((night) => nightRow(night, () => dialog.close())));
    from = page.next;
    more.hidden = from === null;
  }

  await load();
  const dialog = sheet(
    "Earlier nights",
    rows.hasChildNodes() ? rows : faint("There are none yet."),
    html("p", {}, more),
  );
}

function nightRow(night, closeList) {
  if (night.problem) return html("p", { class: "problem" }, night.problem);
  const title = [night.title, dateInWords(night.date)].filter(Boolean).join(", ");
  const detail = [
    counted(night.entrants, "entrant"),
    night.champion && [", won by ", name(night.champion)],
    night.left_out && ", left out of the records",
  ];

  function open() {
    async function doAndClose(action, fields) {
      await change(action, { id: night.id, ...fields });
      dialog.close();
      closeList();
    }

    const records = night.left_out
      ? ["Count it in the records again", ""]
      : ["Leave it out of the records", "For a trial run. Matches played on a box stay in"];
    const dialog = sheet(
      title,
      list(
        link(`/standings?night=${night.id}`, "Standings and the sheet"),
        night.id !== state.room?.id &&
          row("Open it again", "To correct a card, or to play on", () => doAndClose("reopen")),
        row(...records, () => doAndClose("leave-out", { left_out: !night.left_out })),
      ),
    );
  }

  return row(title, detail, open);
}
