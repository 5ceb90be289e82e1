// The form that begins a night. What is typed and ticked there is kept until the night has begun.

import { Draft } from "../kit/draft.js";
import { faint, html, problem } from "../kit/elements.js";
import { button, buttons, columns, field, fileButton, form, input, select, tick } from "../kit/forms.js";
import { say } from "../kit/messages.js";
import { quietly, send } from "../kit/requests.js";
import { sheet } from "../kit/sheets.js";
import { counted } from "../kit/wording.js";
import { names } from "../room/parts.js";
import { checkTypedNames, namesRead, peopleToTick, typedNames } from "./names.js";
import { showNights } from "./nights.js";
import { DRAWS, gamesField, minutesField, number, planFrom, poolsField, presetField, rareFields } from "./plan.js";
import { changing, desk, shown } from "./state.js";

const SIDES = Object.entries({ singles: "Singles", teams: "Fixed teams", partners: "Changing partners" });

const draft = new Draft({}, () => desk.draw(), "new night");
let choices;

const formatOf = (presetName) => choices.presets.find((each) => each.name === presetName)?.format;

export async function loadChoices() {
  choices = await quietly("/api/desk/choices");
  const { boards, games, minutes, preset } = choices.last_plan;
  draft.defaults = {
    sides: "singles",
    pairing: "round-robin",
    preset: presetFor("singles", formatOf(preset) ? preset : choices.preset),
    ticked: [], // in the order of ticking, which is what makes the teams
    typed: "",
    boards,
    games,
    minutes,
  };
}

// The chosen game, or its counterpart if that is for another number of players.
function presetFor(sides, chosen) {
  const format = sides === "singles" ? "singles" : "doubles";
  const counterpart = chosen.replace(/singles|doubles/, format);
  return [chosen, counterpart, choices.preset, format].find((each) => formatOf(each) === format) ?? chosen;
}

const withDraw = (values) => ({ ...values, pairing: values.sides === "partners" ? "partners" : values.pairing });

export function newNightView() {
  const { overview } = desk;
  return [
    overview.problem && problem(overview.problem),
    html("div", { class: "heading" }, html("h1", {}, "A new night"), button("Earlier nights", showNights)),
    draft.bind(newNightForm(withDraw(draft.values), changing(shown("open night")))),
  ];
}

function newNightForm(values, change) {
  const listed = [...values.ticked, ...namesRead()];
  const isInTeams = values.sides === "teams";
  const entrants = isInTeams ? pairedUp(listed) : listed;
  const boardsNeeded = Math.floor(entrants.length / (values.sides === "partners" ? 4 : 2)) || "";
  const chooseSides = (sides) => draft.set({ preset: presetFor(sides, values.preset) });
  const summary = listed.length > 0 && ` for ${counted(entrants.length, isInTeams ? "team" : "player")}`;
  const keepOrder = (isInOrder) => draft.set({ isInOrder });
  return form(
    (typed) => begin(typed, change),
    columns(
      field("Playing", select("sides", SIDES, values.sides, chooseSides)),
      number(values, "boards", "Boards", boardsNeeded),
    ),
    peopleToTick(choices.people, draft),
    typedNames(choices.people.length > 0, draft),
    isInTeams && faint("Tick partners one after the other, or type a team as Ann & Bo. ", names(entrants, "; ")),
    columns(
      values.sides !== "partners" && field("Draw", select("pairing", DRAWS, values.pairing)),
      gamesField(values),
      minutesField(values, choices.presets),
      poolsField(values),
    ),
    presetField(values, choices.presets),
    html(
      "details",
      {},
      html("summary", {}, "More choices"),
      field("Title", input("title", values.title, { placeholder: "Club night", maxlength: 80 })),
      tick("They are listed from the strongest down, so don't shuffle them", values.isInOrder, keepOrder),
      rareFields(values),
      buttons(
        fileButton("Add names from a file", addFromFile),
        fileButton("Begin from a sheet", (file) => beginFromSheet(file, change)),
      ),
    ),
    html(
      "p",
      { class: "stays" },
      html("button", { class: "primary wide", "data-key": "begin" }, "Make the draw", summary),
    ),
  );
}

async function begin(typed, change) {
  if (!(await checkTypedNames(draft))) return;
  const { ticked, isInOrder } = draft.values;
  await change("begin", {
    ...planFrom(withDraw(typed)),
    names: ticked,
    teams: typed.sides === "teams",
    shuffle: !isInOrder,
  });
  draft.clear();
  say("The draw is made");
}

async function addFromFile(file) {
  const listed = await send("/api/desk/read-players", {}, file);
  draft.set({ typed: [draft.values.typed.trim(), ...listed.names].filter(Boolean).join("\n") });
  say(`${counted(listed.names.length, "name")} added`);
}

async function beginFromSheet(file, change) {
  const { typed: _names, ...typed } = Object.fromEntries(
    new FormData(document.querySelector("main").querySelector("form")),
  );
  const { outcome, warnings } = await change("begin-from-sheet", planFrom(withDraw(typed)), file);
  draft.clear();
  const lines = [outcome, ...warnings].filter(Boolean).map((line) => html("p", {}, line));
  if (lines.length) sheet(outcome ? "From the sheet" : "Taken as written", lines);
}

function pairedUp(listed) {
  const isTeam = (entry) => /.[&/]./.test(entry);
  const alone = listed.filter((entry) => !isTeam(entry));
  const pairs = alone.flatMap((person, index) => (index % 2 ? [] : [`${person} & ${alone[index + 1] ?? "?"}`]));
  return [...pairs, ...listed.filter(isTeam)];
}
