// The form that sets a season up, or changes one.

import { Draft } from "../kit/draft.js";
import { faint, html } from "../kit/elements.js";
import { button, buttons, columns, field, form, input, numberInput, select, submit } from "../kit/forms.js";
import { say } from "../kit/messages.js";
import { redraw } from "../kit/redraw.js";
import { send } from "../kit/requests.js";
import { ask, sheet } from "../kit/sheets.js";

const SCORES = Object.entries({ points: "The points won", average: "Points a game", places: "Points by place" });
const DOUBLES = Object.entries({ together: "With singles", apart: "In their own table" });
const SURNAMES = Object.entries({ whole: "In full", cut: "As an initial" });

// `shown` is the form as the page had it. `onDone` is given the id of the season to show.
export function openSeasonForm(id, shown, onDone) {
  const body = html("div");
  const draft = new Draft(shown, draw);

  async function save(typed) {
    const saved = await send("/api/phone/season/save", { form: typed, id, seen: id ? { season: shown } : {} });
    await finish(saved.id, "Saved");
  }

  async function remove() {
    await ask({ text: `Delete ${shown.name}? Its nights and their games are kept.`, yes: "Delete the season" });
    await send("/api/phone/season/delete", { id, seen: { season: shown } });
    await finish("", "Deleted");
  }

  async function finish(idToShow, notice) {
    dialog.close();
    await onDone(idToShow);
    say(notice);
  }

  function draw() {
    const ending = buttons(id && button("Delete", remove, "danger"), submit("Save"));
    redraw(body, draft.bind(form(save, fields(draft.values), ending)));
  }

  draw();
  const dialog = sheet(id ? "Change the season" : "A new season", body);
}

function fields(values) {
  const text = (name, attributes) => input(name, values[name], attributes);
  return [
    field("Name", text("name", { required: "", maxlength: 80, placeholder: "Winter league" })),
    columns(field("From", text("first", { type: "date", required: "" })), field("To", text("last", { type: "date" }))),
    field("A night is worth", select("score", SCORES, values.score)),
    html(
      "div",
      {},
      values.score === "places" && [
        field("What each place pays", text("places", { required: "", placeholder: "10, 8, 6-1" })),
        faint("6-1 counts down by one. The last number goes for all lower places."),
        field("Extra for the top of each lower grade", text("pool_bonus", { placeholder: "None, or such as 2, 1" })),
      ],
    ),
    columns(
      field("Best nights that count", numberInput("best", values.best, { min: 1, placeholder: "All" })),
      field("Doubles count", select("doubles", DOUBLES, values.doubles)),
    ),
    html("h2", {}, "When it is published"),
    columns(
      field("Club's name", text("club", { maxlength: 80 })),
      field("Surnames", select("surnames", SURNAMES, values.surnames)),
    ),
  ];
}
