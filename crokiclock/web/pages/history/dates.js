// Choosing the dates that a view of the history page is about.

import { html } from "../kit/elements.js";

// The part of the address that says which matches count, as the box's routes take it.
export function scopeOf(wanted) {
  return new URLSearchParams([...wanted].filter(([key, value]) => ["evening", "from", "to"].includes(key) && value));
}

export function datesTitle(scope) {
  const spelt = (key) => new Date(`${scope.get(key)}T12:00`).toLocaleDateString(undefined, { dateStyle: "medium" });
  if (scope.has("from")) return scope.has("to") ? `${spelt("from")} to ${spelt("to")}` : `From ${spelt("from")}`;
  return scope.has("to") ? `Up to ${spelt("to")}` : "All time";
}

// `view` is the rest of the address.
export function datesForm(scope, view) {
  const field = (label, key) =>
    html("label", {}, label, html("input", { type: "date", name: key, value: scope.get(key) ?? "" }));
  const form = html(
    "form",
    { class: "dates" },
    field("From", "from"),
    field("To", "to"),
    html("button", { class: "button" }, "Show"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const dates = String(scopeOf(new FormData(form)));
    location.hash = dates ? `${view}&${dates}` : String(view);
  });
  return form;
}
