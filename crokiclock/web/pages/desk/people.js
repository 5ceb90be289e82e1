// Who is here: arriving late, leaving early and coming back.

import { faint, html, name } from "../kit/elements.js";
import { button, buttons, field, form, input, list, row, section, select, submit, tick } from "../kit/forms.js";
import { say } from "../kit/messages.js";
import { read } from "../kit/requests.js";
import { sheet } from "../kit/sheets.js";
import { capitalised } from "../kit/wording.js";
import { presentBoards, state } from "../room/room.js";
import { changing, desk, shown } from "./state.js";

const boardOf = (entrant) => presentBoards().find((board) => [...board.a, ...board.b].includes(entrant));
const members = (entrant) =>
  entrant
    .match(/^([^&/]+)[&/]([^&/]+)$/)
    ?.slice(1)
    .map((person) => person.trim()) ?? [entrant];
const isInTeams = () => state.room.entrants.some((entrant) => members(entrant).length > 1);

export function peopleView() {
  const { entrants, absent } = state.room;
  const sorted = [...entrants].sort((first, second) => first.localeCompare(second));
  const here = sorted.filter((entrant) => !absent.includes(entrant));
  const divisionOf = new Map(Object.entries(state.room.divisions));
  const whereNow = (entrant) => [
    divisionOf.has(entrant) && `${divisionOf.get(entrant)} · `,
    boardOf(entrant) && !state.room.finished ? `Board ${boardOf(entrant).board}` : "Not playing now",
  ];
  return [
    html(
      "p",
      {},
      button("Someone has arrived", () => showArrival(), "primary wide"),
    ),
    faint("Tap a name if someone leaves or comes back, or if it is misspelt. What has been played stands."),
    section(
      "Gone",
      absent.map((entrant) => row(name(entrant), "Tap if they are back", () => showArrival(entrant))),
    ),
    section(
      `Here: ${here.length}`,
      here.map((entrant) => row(name(entrant), whereNow(entrant), () => showLeaving(entrant))),
    ),
  ];
}

async function showArrival(returning) {
  const { divisions } = desk.overview.night;
  const change = changing(shown("stage"));
  const { people } = await read("/api/desk/choices");
  const known = people.filter((person) => !state.room.entrants.includes(person));
  const catchUp = tick("Let them make up the games that they missed, even if the night takes longer", false);

  async function arrive(fields) {
    const entrant = returning ?? fields.name;
    await change("arrive", { name: entrant, ...JSON.parse(fields.place ?? "{}"), catches_up: catchUp.control.checked });
    dialog.close();
    say(`${entrant} is here.`);
  }

  const places = divisions.flatMap(placesToJoin);
  const dialog = sheet(
    returning ? [name(returning), " is back"] : "Someone has arrived",
    form(
      arrive,
      !returning &&
        field(
          isInTeams() ? "The team, written as Ann & Bo" : "Name",
          input("name", "", { list: "known-people", required: "" }),
        ),
      html(
        "datalist",
        { id: "known-people" },
        known.map((person) => html("option", { value: person })),
      ),
      !returning && places.length > 1 && field("Where they play", select("place", places, places[0][0])),
      divisions.some(({ plan }) => ["round-robin", "partners"].includes(plan.pairing)) && catchUp,
      buttons(submit("Add to the draw")),
    ),
  );
  dialog.querySelector("[name=name]")?.focus();
}

// A select's options: the division as a whole, and each of its pools.
function placesToJoin({ name: division, pools }) {
  const option = (pool, ...words) => [
    JSON.stringify({ division, pool }),
    capitalised(words.filter(Boolean).join(", ")),
  ];
  if (pools.length < 2) return [option("", division)];
  return [
    option("", division, "wherever there is room"),
    ...pools.map((pool) => option(pool, division, `pool ${pool}`)),
  ];
}

function showLeaving(entrant) {
  const board = boardOf(entrant);
  const isDue = board && !board.card;
  const forfeits = isDue && board.round;
  const change = changing(shown("stage", "game"));

  async function leave(playsThisGame) {
    await change("leave", { name: entrant, plays_this_game: playsThisGame });
    dialog.close();
    say(`${entrant} has left. The games to come are drawn again, so check any printed cards.`);
  }

  const dialog = sheet(
    name(entrant),
    list(
      isDue && row("Leaves after this game", `They play at board ${board.board} first`, () => leave(true)),
      row("Leaves now", forfeits ? "They forfeit this knock-out game" : "Their cards so far stand", () =>
        leave(Boolean(board?.card)),
      ),
      members(entrant).map((person) =>
        row(["Correct the spelling of ", name(person)], "", () => showCorrection(person, () => dialog.close())),
      ),
    ),
    isDue && !forfeits && faint("To give this game to the other side, mark a forfeit on its card first."),
  );
}

function showCorrection(person, whenDone) {
  const change = changing();

  async function correct({ to }) {
    await change("rename", { name: person, to });
    dialog.close();
    whenDone();
    say("Saved, in past results too");
  }

  const dialog = sheet(
    "Correct the spelling",
    form(
      correct,
      field("Name", input("to", person, { required: "", autocapitalize: "words" })),
      buttons(submit("Save")),
    ),
  );
}
