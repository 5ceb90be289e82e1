// The sheet that draws a next stage. It has one cut for each division, or for each of a division's grades.

import { Draft } from "../kit/draft.js";
import { faint, html } from "../kit/elements.js";
import { columns, form } from "../kit/forms.js";
import { redraw } from "../kit/redraw.js";
import { read } from "../kit/requests.js";
import { sheet } from "../kit/sheets.js";
import { counted } from "../kit/wording.js";
import * as fields from "./plan.js";
import { changing, desk, shown } from "./state.js";

const PLAYOFF_SIZE = 4;
const SITS_OUT = "";
const WHO_GOES_ON = Object.entries({ grades: "Each grade to its own playoff", all: "The best of all the grades" });
const KINDS_OF_POOLS = Object.entries({ "": "Graded: the best in A", yes: "Level: all as strong" });

export async function showNextStage() {
  const { plan, divisions } = desk.overview.night;
  const change = changing(shown("stage"));
  const choices = await read("/api/desk/choices");
  const draft = new Draft({ ...plan, laps: null }, draw);
  const body = html("div");
  const parts = () => divisions.map((division) => divisionPart(division, draft.values, choices));

  async function begin(typed) {
    const cuts = parts().flatMap((part) => cutsFrom(typed, part));
    await change("next-stage", { ...fields.planFrom(typed), cuts });
    dialog.close();
    desk.shownGame = null;
    desk.show("Game");
  }

  function draw() {
    const { values } = draft;
    const cuts = parts().flatMap((part) => part.cuts);
    const isEvent = cuts.length > 1;
    const stageName = fields.stageNameField(values, cuts.some(isInPools) ? "Afternoon" : "Playoffs");
    const whole = form(
      begin,
      faint("The best in the standings go on, and their scores start from zero."),
      isEvent && stageName,
      parts().map((part) => divisionFields(part, isEvent, choices.presets)),
      columns(
        fields.number(values, "boards", "Boards", "Enough"),
        fields.minutesField({ ...values, preset: parts()[0].values.preset }, choices.presets),
      ),
      html("details", {}, html("summary", {}, "More choices"), !isEvent && stageName, fields.rareFields(values, cuts)),
      html("button", { class: "primary wide" }, "Draw the next stage"),
    );
    whole.dataset.key = "next stage";
    redraw(body, draft.bind(whole));
  }

  draw();
  const dialog = sheet("Next stage", body);
}

const isInPools = (cut) => cut.pairing !== "knock-out" && cut.pools > 1;
const playoffOf = (size) => ({ pairing: size < 2 ? SITS_OUT : "knock-out", top: Math.min(size, PLAYOFF_SIZE) });

// What the form now holds for a division. It suggests what usually comes next: graded pools, and then playoffs.
function divisionPart(division, formValues, choices) {
  const { name, plan, pools, grades, size } = division;
  const hasPartners = plan.pairing === "partners";
  const own = (grade, defaults) => fields.partOf(formValues, [name, grade], { grade, ...defaults });
  const staysInPools = hasPartners || (pools.length > 1 && grades.length === 0);
  const ofAll = own("", staysInPools ? { pairing: plan.pairing, pools: pools.length } : playoffOf(size));
  const preset =
    hasPartners && ofAll.pairing !== "partners" ? fields.presetFor("singles", plan.preset, choices) : plan.preset;
  const values = fields.partOf(formValues, [name], { preset, who: grades.length > 1 ? "grades" : "all" });
  const byGrade = grades.map((grade) => own(grade.name, { ...playoffOf(grade.size), size: grade.size }));
  return { division, values, cuts: values.who === "grades" ? byGrade : [ofAll] };
}

function divisionFields({ division, values, cuts }, isEvent, presets) {
  const draws = [
    ...(division.plan.pairing === "partners" ? [["partners", "Changing partners"]] : []),
    ...fields.DRAWS,
    ...(isEvent ? [[SITS_OUT, "Sits out"]] : []),
  ];
  return html(
    "section",
    { class: division.name ? "division" : "", "data-key": values.prefix },
    division.name && html("h2", {}, `${division.name}: ${counted(division.size, "entrant")}`),
    division.grades.length > 1 && fields.choice(values, "who", "Who goes on", WHO_GOES_ON),
    cuts.map((cut) => cutFields(cut, draws)),
    cuts.some((cut) => cut.pairing !== SITS_OUT) && fields.presetField(values, presets),
  );
}

const cutFields = (cut, draws) =>
  html(
    "div",
    { class: "cut", "data-key": cut.prefix },
    cut.grade && html("h3", {}, `Grade ${cut.grade}: ${counted(cut.size, "entrant")}`),
    columns(
      fields.choice(cut, "pairing", "Draw", draws),
      cut.pairing !== SITS_OUT && [
        fields.number(cut, "top", "How many go on", "Everyone", 2),
        !cut.grade && fields.poolsField(cut),
        fields.gamesField(cut),
        fields.thirdPlaceField(cut),
      ],
    ),
    cut.pairing !== SITS_OUT && isInPools(cut) && fields.choice(cut, "level", "The pools are", KINDS_OF_POOLS),
  );

const cutsFrom = (typed, { division, values, cuts }) =>
  cuts
    .filter((cut) => cut.pairing !== SITS_OUT)
    .map((cut) => ({
      ...fields.planFrom(typed, values.prefix),
      ...fields.planFrom(typed, cut.prefix),
      division: division.name,
      grade: cut.grade,
    }));
