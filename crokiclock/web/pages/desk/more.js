// The other pages, the steps that can be undone, and the hall.

import { faint, html } from "../kit/elements.js";
import { list, row, section, tick } from "../kit/forms.js";
import { liveSheet } from "../kit/live.js";
import { say } from "../kit/messages.js";
import { read } from "../kit/requests.js";
import { sheet } from "../kit/sheets.js";
import { state } from "../room/room.js";
import { boxesSection } from "./boxes.js";
import { finishing, puttingAway, undoing } from "./game.js";
import { showNextStage } from "./next-stage.js";
import { linkRow, showNights } from "./nights.js";
import { changing, confirmed, shown } from "./state.js";

export function moreView() {
  const isOn = !state.room.finished;
  const [changeNight, changeCodes] = [changing(shown("open night")), changing(shown("codes"))];
  const showCodes = (wanted) => changeNight("show-codes", { shown: wanted });
  const makeCodes = () => changeCodes("new-codes").then(() => say("The old codes no longer work. Print the new ones."));
  const newCodes = confirmed(
    "Make new codes",
    "Every printed code and every link in a phone stops working.",
    "Make new codes",
    makeCodes,
  );
  const finish = confirmed(
    "Finish now",
    "End the night with the standings as they are? This can be undone.",
    "Finish",
    finishing(),
  );
  const putAway = confirmed(
    "Begin a new night",
    "This one is put away, and can be opened again from Earlier nights.",
    "Put it away",
    puttingAway(),
  );
  return [
    section(
      "For the room",
      row("The players' page", "A code for them to scan", showRoomCode),
      linkRow("/tv", "The TV's page", "The clock, the boards and the standings"),
    ),
    tick("Let players enter cards from the players' page", state.shows_codes, showCodes),
    faint("Anyone on this Wi-Fi can then fill in any open game. Otherwise they need their board's code."),
    section(
      "To print",
      linkRow("/print?pairings", "Pairings"),
      linkRow("/print?players", "Players' cards", "One for each player, for this whole stage"),
      linkRow("/print?cards", "Blank cards", "One for each game, with its board's code"),
      linkRow("/print?codes", "Boards' codes", "They go on working on later nights"),
      row("Make new codes", "The printed ones stop working", newCodes),
    ),
    section(
      "This night",
      row("Undo a step", "", showSteps),
      isOn && row("Next stage", "Finals or new pools, from the standings", showNextStage),
      isOn && row("Finish now", "The games to come are dropped", finish),
      row("Begin a new night", "This one is kept", putAway),
    ),
    section(
      "Other nights",
      row("Earlier nights", "", showNights),
      linkRow("/history#all", "Records and the season's table"),
    ),
    boxesSection(),
  ];
}

async function showRoomCode() {
  const { address } = await read("/api/room/code?as=text");
  sheet(
    "The players' page",
    html("img", { class: "code", src: "/api/room/code", alt: "" }),
    html("p", { class: "address" }, `${address}/me`),
  );
}

function showSteps() {
  function draw({ steps }, view) {
    function stepRow(step) {
      const undo = undoing(step);
      return row(step.text, "", () => undo().then(view.close));
    }

    return [
      faint(steps.length ? "The latest is first. Tap one to take it back." : "There is nothing to undo."),
      list(steps.map(stepRow)),
    ];
  }

  return liveSheet("Undo a step", "/api/desk/steps", draw);
}
