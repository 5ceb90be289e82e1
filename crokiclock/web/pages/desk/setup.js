// The form that begins a night. What is typed and ticked there is kept until the night has begun.

import { Draft } from "../kit/draft.js";
import { faint, html, problem } from "../kit/elements.js";
import { button, buttons, columns, field, fileButton, form, input, select, tick } from "../kit/forms.js";
import { say } from "../kit/messages.js";
import { quietly, send } from "../kit/requests.js";
import { sheet } from "../kit/sheets.js";
import { capitalised, counted } from "../kit/wording.js";
import { names } from "../room/parts.js";
import { checkTypedNames, divisionsRead, namesRead, peopleToTick, typedNames, withDivisions } from "./names.js";
import { showNights } from "./nights.js";
import * as fields from "./plan.js";
import { changing, desk, shown } from "./state.js";

const SIDES = Object.entries({ singles: "Singles", teams: "Fixed teams", partners: "Changing partners" });

const draft = new Draft({}, () => desk.draw(), "new night");
let choices;

const formatOf = (sides) => (sides === "singles" ? "singles" : "doubles");

// The form begins as the last night did.
export async function loadChoices() {
  choices = await quietly("/api/desk/choices");
  const { teams, pairing = "round-robin", preset = choices.preset, ...last } = choices.last_plan;
  const sides = (pairing === "partners" && "partners") || (teams ? "teams" : "singles");
  draft.defaults = {
    ...last,
    sides,
    pairing: pairing === "partners" ? "round-robin" : pairing,
    preset: fields.presetFor(formatOf(sides), preset, choices),
    ticked: [], // in the order of ticking, which is what makes the teams
    typed: "",
  };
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
  const chooseSides = (sides) => draft.set({ preset: fields.presetFor(formatOf(sides), values.preset, choices) });
  const summary = listed.length > 0 && ` for ${counted(entrants.length, isInTeams ? "team" : "player")}`;
  const keepOrder = (isInOrder) => draft.set({ isInOrder, isSeeded: false });
  const seed = (isSeeded) => draft.set({ isSeeded, isInOrder: false });
  const divisions = divisionsOn(values, listed);
  const isEvent = divisions.length > 0;
  const naming = [
    field("Title", input("title", values.title, { placeholder: "Club night", maxlength: 80 })),
    fields.stageNameField(values, "Morning"),
  ];
  return form(
    (typed) => begin(typed, change),
    columns(
      field("Playing", select("sides", SIDES, values.sides, chooseSides)),
      fields.number(values, "boards", "Boards", boardsNeeded),
    ),
    peopleToTick(choices.people, draft),
    typedNames(choices.people.length > 0, draft),
    isInTeams && faint("Tick partners one after the other, or type a team as Ann & Bo. ", names(entrants, "; ")),
    isEvent
      ? [restField(values, listed, divisions), naming, divisions.map(divisionFields), minutesField(divisions[0])]
      : [columns(drawFields(values), minutesField(values)), fields.presetField(values, choices.presets)],
    html(
      "details",
      {},
      html("summary", {}, "More choices"),
      !isEvent && naming,
      choices.has_a_season && tick("Seed them from the season's table", values.isSeeded, seed),
      tick("They are listed from the strongest down, so don't shuffle them", values.isInOrder, keepOrder),
      fields.rareFields(values, isEvent ? divisions : [values]),
      !isEvent && faint("For divisions, put a line such as “Competitive:” above each group of typed names."),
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

// The room has one horn, so this is never a division's own.
const minutesField = ({ preset }) => fields.minutesField({ minutes: draft.values.minutes, preset }, choices.presets);

const drawFields = (values) => [
  values.pairing !== "partners" && fields.choice(values, "pairing", "Draw", fields.DRAWS),
  fields.gamesField(values),
  fields.poolsField(values),
  fields.thirdPlaceField(values),
];

// The values of each division that the typed list has. Whoever is in none joins the one called `rest`.
function divisionsOn(values, listed) {
  const { sides, pairing, preset } = values;
  const divisionNames = [...new Set(divisionsRead().values())];
  const rest = divisionNames.includes(values.rest) ? values.rest : divisionNames[0];
  return divisionNames.map((name) => {
    const size = listed.filter((entrant) => (divisionsRead().get(entrant) ?? rest) === name).length;
    return withDraw(fields.partOf(values, [name], { name, size, sides, pairing, preset }));
  });
}

function restField(values, listed, divisions) {
  const count = listed.filter((entrant) => !divisionsRead().has(entrant)).length;
  const options = divisions.map(({ name }) => [name, name]);
  const rest = divisions.find(({ name }) => name === values.rest)?.name;
  return count > 0 && fields.choice({ rest }, "rest", `The division of the other ${count}`, options);
}

const divisionFields = (values) =>
  html(
    "section",
    { class: "division", "data-key": values.prefix },
    html("h2", {}, `${values.name}: ${counted(values.size, "name")}`),
    columns(drawFields(values)),
    fields.presetField(values, choices.presets),
  );

async function begin(typed, change) {
  if (!(await checkTypedNames(draft))) return;
  const { ticked, isInOrder, isSeeded } = draft.values;
  const ownPlans = divisionsOn(draft.values, []).map(({ name, prefix }) => [name, fields.planFrom(typed, prefix)]);
  await change("begin", {
    ...fields.planFrom(withDraw(typed)),
    divisions: Object.fromEntries(ownPlans),
    names: ticked,
    teams: typed.sides === "teams",
    shuffle: !isInOrder && !isSeeded,
    seeded: isSeeded,
  });
  draft.clear();
  say("The draw is made");
}

const showRemarks = (title, remarks) =>
  remarks.length > 0 &&
  sheet(
    title,
    remarks.map((remark) => html("p", {}, capitalised(remark))),
  );

async function addFromFile(file) {
  const listed = await send("/api/desk/read-players", {}, file);
  draft.set({ typed: [draft.values.typed.trim(), ...withDivisions(listed)].filter(Boolean).join("\n") });
  const added = `${counted(listed.names.length, "name")} added`;
  if (!showRemarks(added, listed.notes)) say(added);
}

async function beginFromSheet(file, change) {
  const { typed: _names, ...typed } = Object.fromEntries(
    new FormData(document.querySelector("main").querySelector("form")),
  );
  const { outcome, warnings } = await change("begin-from-sheet", fields.planFrom(withDraw(typed)), file);
  draft.clear();
  showRemarks(outcome ? "From the sheet" : "Taken as written", [outcome, ...warnings].filter(Boolean));
}

function pairedUp(listed) {
  const isTeam = (entry) => /.[&/]./.test(entry);
  const alone = listed.filter((entry) => !isTeam(entry));
  const pairs = alone.flatMap((person, index) => (index % 2 ? [] : [`${person} & ${alone[index + 1] ?? "?"}`]));
  return [...pairs, ...listed.filter(isTeam)];
}
