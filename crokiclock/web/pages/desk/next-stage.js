// The sheet that draws a next stage.

import { Draft } from "../kit/draft.js";
import { faint, html } from "../kit/elements.js";
import { columns, field, form, select } from "../kit/forms.js";
import { redraw } from "../kit/redraw.js";
import { read } from "../kit/requests.js";
import { sheet } from "../kit/sheets.js";
import { DRAWS, gamesField, minutesField, number, planFrom, poolsField, presetField, rareFields } from "./plan.js";
import { changing, desk, shown } from "./state.js";

const PLAYOFF_SIZE = 4;

export async function showNextStage() {
  const { plan } = desk.overview.night;
  const change = changing(shown("stage"));
  const { presets } = await read("/api/desk/choices");
  const draws = plan.pairing === "partners" ? [["partners", "Changing partners"], ...DRAWS] : DRAWS;
  const isPlayoff = !(plan.pools > 1) && plan.pairing !== "partners";
  const suggested = isPlayoff ? { pairing: "knock-out", top: PLAYOFF_SIZE } : { top: null };
  const draft = new Draft({ ...plan, games: null, laps: null, ...suggested }, draw);
  const body = html("div");

  async function begin(typed) {
    await change("next-stage", planFrom(typed));
    dialog.close();
    desk.shownGame = null;
    desk.show("Game");
  }

  function draw() {
    const { values } = draft;
    const fields = form(
      begin,
      faint(
        "The best in the standings go on, and their scores start from zero. For finals, choose Knock-out. With pools, the best meet in pool A.",
      ),
      columns(
        field("Draw", select("pairing", draws, values.pairing)),
        number(values, "top", "How many go on", "Everyone", 2),
        poolsField(values),
        gamesField(values),
        number(values, "boards", "Boards", "Enough"),
        minutesField(values, presets),
      ),
      presetField(values, presets),
      html("details", {}, html("summary", {}, "More choices"), rareFields(values)),
      html("button", { class: "primary wide" }, "Draw the next stage"),
    );
    redraw(body, draft.bind(fields));
  }

  draw();
  const dialog = sheet("Next stage", body);
}
