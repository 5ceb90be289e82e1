// The forms that begin a night and a next stage.

import { peopleToTick, TypedNames } from "./names.js";
import { change, changeOrAsk, desk } from "./state.js";
import { faint, html } from "../kit/elements.js";
import { buttons, field, fileButton, form, input, numberInput, select, sheet, tick } from "../kit/forms.js";
import { request, say } from "../kit/frame.js";
import { counted, fill, names } from "../room/parts.js";

const SIDES = [
  ["singles", "Singles"],
  ["teams", "Fixed teams"],
  ["partners", "Changing partners"],
];
const DRAWS = [
  ["round-robin", "Round robin"],
  ["swiss", "Swiss"],
  ["knock-out", "Knock-out"],
];
const RANK_BY = [
  ["points", "Points"],
  ["average", "Points a game"],
];
const TIES = [
  ["twenties,head-to-head", "20s, then head-to-head"],
  ["head-to-head,twenties", "Head-to-head, then 20s"],
];
const NUMBERS = ["boards", "games", "laps", "pools", "top", "minutes", "bye_points", "bye_twenties", "forfeit_points"];
const PLAYOFF_SIZE = 4;

const columns = (...children) => html("div", { class: "columns" }, children);
const number = (key, label, value, placeholder, min = 1) => field(label, numberInput(key, value, { placeholder, min }));

export const rankingFields = (plan) => [
  field("Rank by", select("by", RANK_BY, plan.by ?? "points")),
  field("Break ties by", select("ties", TIES, plan.ties ?? TIES[0][0])),
];

const presetField = (presets, chosen) =>
  field(
    "The game",
    select(
      "preset",
      presets.map((each) => [each.name, `${each.title}: ${each.rules}`]),
      chosen,
    ),
  );

const rareFields = (plan) => [
  number("laps", "Times round the round robin", null, "1"),
  rankingFields(plan),
  columns(
    number("bye_points", "A bye's points", plan.bye_points, "4", 0),
    number("bye_twenties", "A bye's 20s", plan.bye_twenties, "0", 0),
  ),
  number("forfeit_points", "Points for a win by forfeit", plan.forfeit_points, "All that a game is worth", 0),
];

// Hides the fields that the chosen draw has no use for, so that they are not sent either.
function showFieldsInUse(element, pairing, presets) {
  const { elements } = element;
  const isRoundRobin = pairing === "round-robin" || pairing === "partners";
  const inUse = {
    games: pairing !== "knock-out",
    pools: pairing !== "knock-out",
    laps: isRoundRobin,
    bye_points: pairing === "swiss",
    bye_twenties: pairing === "swiss",
  };
  for (const [key, isUsed] of Object.entries(inUse))
    elements[key].disabled = elements[key].parentElement.hidden = !isUsed;
  elements.games.placeholder = isRoundRobin ? "All" : "Enough";
  elements.minutes.placeholder = presets.find((each) => each.name === elements.preset.value)?.minutes ?? "No limit";
}

function planFrom(values) {
  const plan = { ...values };
  for (const key of NUMBERS) plan[key] = values[key] ? Number(values[key]) : null;
  return plan;
}

export async function newNightForm() {
  const { people, presets, preset, last_plan: lastPlan } = await request("/api/desk/choices");
  const { ticked, element: peopleList } = peopleToTick(people, update);
  const typed = people.length
    ? new TypedNames("Anyone else: type or paste names", 2, update)
    : new TypedNames("Type or paste their names", 6, update);
  const inOrder = tick("They are listed from the strongest down, so don't shuffle them", false);
  const [summary, teams] = [html("span"), html("div")];
  const formatOf = (presetName) => presets.find((each) => each.name === presetName)?.format;

  function plan() {
    const { typed: _typed, sides, ...values } = Object.fromEntries(new FormData(element));
    return { ...planFrom(values), ...(sides === "partners" && { pairing: "partners" }) };
  }

  function update() {
    const { sides, pairing, boards } = element.elements;
    pairing.disabled = pairing.parentElement.hidden = sides.value === "partners";
    showFieldsInUse(element, plan().pairing, presets);
    const listed = [...ticked, ...typed.names];
    const paired = sides.value === "teams" ? pairedUp(listed) : listed;
    summary.textContent = listed.length
      ? ` for ${counted(paired.length, sides.value === "teams" ? "team" : "player")}`
      : "";
    boards.placeholder = Math.floor(paired.length / (sides.value === "partners" ? 4 : 2)) || "";
    fill(
      teams,
      sides.value === "teams" &&
        faint("Tick partners one after the other, or type a team as Ann & Bo. ", names(paired, "; ")),
    );
  }

  function choosePresetFor(sides) {
    const chosen = element.elements.preset;
    const format = sides === "singles" ? "singles" : "doubles";
    if (formatOf(chosen.value) === format) return;
    const counterpart =
      format === "doubles" ? chosen.value.replace("singles", "doubles") : chosen.value.replace("doubles", "singles");
    chosen.value = [counterpart, preset, format].find((each) => formatOf(each) === format) ?? chosen.value;
  }

  async function begin(values) {
    if (!(await typed.check())) return;
    await change("begin", {
      ...plan(),
      names: [...ticked],
      typed: typed.text,
      teams: values.sides === "teams",
      shuffle: !inOrder.control.checked,
    });
    say("The draw is made");
  }

  async function addFromFile(file) {
    const listed = await request("/api/desk/read-players", file);
    await typed.add(listed.names);
    say(`${counted(listed.names.length, "name")} added`);
  }

  async function beginFromSheet(file) {
    const { warnings } = await request(
      `/api/desk/begin-from-sheet?plan=${encodeURIComponent(JSON.stringify(plan()))}`,
      file,
    );
    await desk.refresh();
    if (warnings.length)
      sheet(
        "Taken as written",
        warnings.map((warning) => html("p", {}, warning)),
      );
  }

  const element = form(
    begin,
    columns(
      field("Playing", select("sides", SIDES, "singles", choosePresetFor)),
      number("boards", "Boards", lastPlan.boards, ""),
    ),
    peopleList,
    typed.element,
    teams,
    columns(
      field("Draw", select("pairing", DRAWS, "round-robin")),
      number("games", "Games each", lastPlan.games, ""),
      number("minutes", "Minutes a game", lastPlan.minutes, "", 0),
      number("pools", "Pools", null, "1"),
    ),
    presetField(presets, formatOf(lastPlan.preset) ? lastPlan.preset : preset),
    html(
      "details",
      {},
      html("summary", {}, "More choices"),
      field("Title", input("title", "", { placeholder: "Club night", maxlength: 80 })),
      inOrder,
      rareFields({}),
      buttons(fileButton("Add names from a file", addFromFile), fileButton("Begin from a sheet", beginFromSheet)),
    ),
    html(
      "p",
      { class: "stays" },
      html("button", { class: "primary wide" }, html("span", {}, "Make the draw", summary)),
    ),
  );
  element.oninput = element.onchange = update;
  choosePresetFor("singles");
  update();
  return element;
}

function pairedUp(listed) {
  const isTeam = (entry) => /.[&/]./.test(entry);
  const alone = listed.filter((entry) => !isTeam(entry));
  const pairs = alone.flatMap((person, index) => (index % 2 ? [] : [`${person} & ${alone[index + 1] ?? "?"}`]));
  return [...pairs, ...listed.filter(isTeam)];
}

export async function showNextStage() {
  const { presets } = await request("/api/desk/choices");
  const { plan } = desk.overview.night;
  const hasPools = plan.pools > 1;
  const draws = plan.pairing === "partners" ? [["partners", "Changing partners"], ...DRAWS] : DRAWS;
  const isPlayoff = !hasPools && plan.pairing !== "partners";

  function done() {
    dialog.close();
    desk.shownGame = null;
    desk.show("Game");
  }

  const element = form(
    (values) => changeOrAsk("next-stage", planFrom(values), "Go on anyway", done),
    faint(
      "The best in the standings go on, and their scores start from zero. For finals, choose Knock-out. With pools, the best meet in pool A.",
    ),
    columns(
      field("Draw", select("pairing", draws, isPlayoff ? "knock-out" : plan.pairing)),
      number("top", "How many go on", isPlayoff ? PLAYOFF_SIZE : null, "Everyone", 2),
      number("pools", "Pools", plan.pools, "1"),
      number("games", "Games each", null, ""),
      number("boards", "Boards", plan.boards, "Enough"),
      number("minutes", "Minutes a game", plan.minutes, "", 0),
    ),
    presetField(presets, plan.preset),
    html("details", {}, html("summary", {}, "More choices"), rareFields(plan)),
    html("button", { class: "primary wide" }, "Draw the next stage"),
  );
  element.onchange = () => showFieldsInUse(element, element.elements.pairing.value, presets);
  element.onchange();
  const dialog = sheet("Next stage", element);
}
