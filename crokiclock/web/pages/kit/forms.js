// Buttons, fields and sheets, as phone.css styles them. Every handler is an `action`, so refusals are shown.

import { html } from "./elements.js";
import { action, bringMessageToFront } from "./frame.js";

export function button(label, onTap, className = "") {
  const element = html("button", { type: "button", class: className }, label);
  element.onclick = action(onTap);
  return element;
}

export const buttons = (...children) => html("div", { class: "buttons" }, children);

export const submit = (label) => html("button", { class: "primary" }, label);

export const field = (label, control) => html("label", { class: "field" }, html("span", {}, label), control);

export const input = (name, value = "", attributes = {}) =>
  html("input", { name, value, autocomplete: "off", ...attributes });

export const numberInput = (name, value, attributes = {}) =>
  input(name, value ?? "", { type: "number", inputmode: "numeric", min: 0, ...attributes });

// `options` are [value, label] pairs. `onChoose` is given the value, as text.
export function select(name, options, chosen, onChoose) {
  const element = html(
    "select",
    { name },
    options.map(([value, label]) => html("option", { value }, label)),
  );
  element.value = chosen;
  if (onChoose) element.onchange = () => action(() => onChoose(element.value))();
  return element;
}

export function tick(label, checked, onChange) {
  const box = html("input", { type: "checkbox" });
  box.checked = checked;
  if (onChange) box.onchange = () => action(() => onChange(box.checked))();
  return html("label", { class: "tick" }, box, html("span", {}, label));
}

// `onSubmit` is given the named fields' values, as text.
export function form(onSubmit, ...children) {
  const element = html("form", {}, children);
  element.onsubmit = action(() => onSubmit(Object.fromEntries(new FormData(element)), element));
  return element;
}

export function fileButton(label, onFile) {
  const chooser = html("input", { type: "file", hidden: "", "aria-label": label });
  chooser.onchange = action(async () => {
    const [file] = chooser.files;
    try {
      if (file) await onFile(file);
    } finally {
      chooser.value = ""; // or choosing the same file again would do nothing
    }
  });
  return [button(label, () => chooser.click()), chooser];
}

// Opens over the page, and is thrown away when it closes. Returns the dialog, which has `close()`.
export function sheet(title, ...children) {
  const dialog = html("dialog");
  const header = html(
    "header",
    {},
    html("h1", {}, title),
    button("Close", () => dialog.close()),
  );
  dialog.append(header, html("div", {}, children));
  dialog.onclose = () => {
    bringMessageToFront();
    dialog.remove();
  };
  document.body.append(dialog);
  dialog.showModal();
  bringMessageToFront();
  return dialog;
}
