// The form for one card, for a player and for the organiser.

import { html, name } from "../kit/elements.js";
import { field, form, numberInput, select } from "../kit/forms.js";
import { markEdited } from "../kit/redraw.js";
import { sideName } from "./parts.js";

// `save` is given the card's fields. `card` is the one that is being corrected, if any.
export function cardForm(fixture, save, card = null) {
  const { total, twenties } = fixture.scoring;
  const number = (letter, what, attributes = {}) => {
    const label = `${sideName(fixture[letter])}: ${what === "points" ? "points" : "20s"}`;
    return numberInput(`${letter}_${what}`, card?.[`${letter}_${what}`], {
      "aria-label": label,
      max: 9999,
      ...attributes,
    });
  };
  const side = (letter, other) => [
    html(
      "span",
      { class: "entrant" },
      name(sideName(fixture[letter])),
      letter === "a" && html("small", {}, "shoots first"),
    ),
    number(letter, "points", { required: "", ...(total && !card && suggestingTheRest(`${other}_points`, total)) }),
    twenties && number(letter, "twenties"),
  ];
  const winners = Object.entries({ "": "The points say", a: sideName(fixture.a), b: sideName(fixture.b) });

  function submit({ winner, ...numbers }) {
    const fields = { winner: winner || null };
    for (const [key, text] of Object.entries(numbers)) fields[key] = text === "" ? null : Number(text);
    const isUntouched = card && Object.keys(fields).every((key) => fields[key] === card[key]);
    return save(isUntouched ? card : fields); // so a forfeit stays one
  }

  const headings = [html("span"), html("small", {}, "Points"), twenties && html("small", {}, "20s")];
  return form(
    submit,
    html("div", { class: twenties ? "scores with-twenties" : "scores" }, headings, side("a", "b"), side("b", "a")),
    fixture.round && field("If it was level, who went through?", select("winner", winners, card?.winner ?? "")),
    html("button", { class: "primary wide" }, "Save the card"),
  );
}

// Where the points add up to a fixed total, one side's give the other's, until those are typed too.
const suggestingTheRest = (otherName, total) => ({
  onfocus: ({ target }) => target.select(),
  oninput({ target }) {
    const other = target.form.elements[otherName];
    const rest = total - target.valueAsNumber;
    target.dataset.typed = "yes";
    if (other.dataset.typed) return;
    other.value = rest >= 0 ? rest : "";
    markEdited(other);
  },
});
