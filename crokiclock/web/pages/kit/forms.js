// Buttons, lists and fields, as forms.css styles them. A handler may be slow, and may throw `Refused`.

import { html } from "./elements.js";
import { isEdited, sending } from "./redraw.js";
import { action, attempt } from "./taps.js";

export const button = (label, onTap, className = "", attributes = {}) =>
  html("button", { type: "button", class: className, onclick: action(() => onTap()), ...attributes }, label);

export const buttons = (...children) => html("div", { class: "buttons" }, children);

export const submit = (label) => html("button", { class: "primary" }, label);

export const list = (...rows) => html("div", { class: "list" }, rows);

// One line of a list that does something when it is tapped.
export const row = (label, detail, onTap) =>
  button(html("span", {}, label, detail && html("small", {}, detail)), onTap, "row");

// A list under a heading, or nothing if it has no rows.
export function section(title, ...rows) {
  const element = list(rows);
  return element.hasChildNodes() && html("section", { "data-key": title }, html("h2", {}, title), element);
}

export const columns = (...children) => html("div", { class: "columns" }, children);

export const field = (label, control) => html("label", { class: "field" }, html("span", {}, label), control);

export const input = (name, value = "", attributes = {}) =>
  html("input", { name, value, autocomplete: "off", ...attributes });

export const numberInput = (name, value, attributes = {}) =>
  input(name, value ?? "", { type: "number", inputmode: "numeric", min: 0, ...attributes });

// `options` are [value, label] pairs. `onChoose` is as for `savedAtOnce`.
export function select(name, options, chosen, onChoose) {
  const option = ([value, label]) => html("option", { value, "data-key": value }, label);
  const element = html("select", { name }, options.map(option));
  element.value = chosen;
  return onChoose ? savedAtOnce(element, onChoose) : element;
}

export function tick(label, checked, onChange) {
  const box = html("input", { type: "checkbox" });
  box.checked = checked;
  return html("label", { class: "tick" }, onChange ? savedAtOnce(box, onChange) : box, html("span", {}, label));
}

const valueOf = (control) => (control.type === "checkbox" ? control.checked : control.value);
const sentValues = new WeakMap(); // by control, until it shows a drawing again

// Makes a control act as soon as it is changed: `save(value, valueBefore)`. Each is text, or true or false.
// The second is what its user last saw there. After a refusal, the control goes back to what the page was told.
export function savedAtOnce(drawn, save) {
  const drawnValue = valueOf(drawn);
  drawn.onchange = async ({ currentTarget: control }) => {
    const [value, before] = [valueOf(control), sentValues.get(control) ?? drawnValue];
    const giveBack = sending([control]);
    sentValues.set(control, value);
    await attempt(() => save(value, before));
    giveBack();
    if (!isEdited(control)) sentValues.delete(control);
  };
  drawn.onblur = ({ currentTarget: control }) => {
    const wasPutBack = !sentValues.has(control) && valueOf(control) === drawnValue;
    if (wasPutBack) sending([control])();
  };
  return drawn;
}

// `onSubmit` is given the named fields' values, as text. What was typed stays until it has succeeded.
export function form(onSubmit, ...children) {
  async function submitFrom(element) {
    const giveBack = sending(element.elements);
    await onSubmit(Object.fromEntries(new FormData(element)));
    giveBack();
  }

  return html("form", { onsubmit: action(submitFrom) }, children);
}

export function fileButton(label, onFile) {
  async function take(chooser) {
    const [file] = chooser.files;
    const giveBack = sending([chooser]);
    try {
      if (file) await onFile(file);
    } finally {
      chooser.value = ""; // or choosing the same file again would do nothing
      giveBack();
    }
  }

  const openChooser = (event) => event.currentTarget.nextElementSibling.click();
  return [
    html("button", { type: "button", onclick: openChooser }, label),
    html("input", { type: "file", hidden: "", "aria-label": label, "data-key": label, onchange: action(take) }),
  ];
}
