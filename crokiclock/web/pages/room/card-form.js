// The form for one card, for a player and for the organiser.

import { html, name } from "../kit/elements.js";
import { button, field, form, numberInput, select } from "../kit/forms.js";
import { sideName } from "./parts.js";

const QUERIED = 409;

// `send` is given the card's fields. If the desk queries the card, the form asks and can send it again.
export function cardForm(fixture, send, card = null) {
  const { total, twenties } = fixture.scoring;
  const number = (letter, what, attributes = {}) => {
    const label = `${sideName(fixture[letter])}: ${what === "points" ? "points" : "20s"}`;
    return numberInput(`${letter}_${what}`, card?.[`${letter}_${what}`], {
      "aria-label": label,
      max: 9999,
      ...attributes,
    });
  };
  const points = { a: number("a", "points", { required: "" }), b: number("b", "points", { required: "" }) };
  if (total && !card) {
    suggestTheRest(points.a, points.b, total);
    suggestTheRest(points.b, points.a, total);
  }
  const side = (letter) => [
    html(
      "span",
      { class: "entrant" },
      name(sideName(fixture[letter])),
      letter === "a" && html("small", {}, "shoots first"),
    ),
    points[letter],
    twenties && number(letter, "twenties"),
  ];
  const winners = [
    ["", "The points say"],
    ["a", sideName(fixture.a)],
    ["b", sideName(fixture.b)],
  ];
  const query = html("div", { class: "problem", role: "alert", hidden: "" });

  async function submit(values) {
    const { winner, ...numbers } = values;
    const fields = { winner: winner || null };
    for (const [key, text] of Object.entries(numbers)) fields[key] = text === "" ? null : Number(text);
    try {
      await send(fields);
    } catch (error) {
      if (error.status !== QUERIED) throw error;
      query.replaceChildren(
        html("p", {}, error.message),
        button("Keep it as written", () => send({ ...fields, anyway: true })),
      );
      query.hidden = false;
    }
  }

  const headings = [html("span"), html("small", {}, "Points"), twenties && html("small", {}, "20s")];
  const element = form(
    submit,
    html("div", { class: twenties ? "scores with-twenties" : "scores" }, headings, side("a"), side("b")),
    fixture.round && field("If it was level, who went through?", select("winner", winners, card?.winner ?? "")),
    query,
    html("button", { class: "primary wide" }, "Save the card"),
  );
  element.oninput = () => (query.hidden = true);
  return element;
}

// Where the points add up to a fixed total, one side's give the other's, until those are typed too.
function suggestTheRest(typed, other, total) {
  typed.addEventListener("focus", () => typed.select());
  typed.addEventListener("input", () => {
    typed.dataset.typed = "yes";
    const rest = total - typed.valueAsNumber;
    if (!other.dataset.typed) other.value = rest >= 0 ? rest : "";
  });
}
