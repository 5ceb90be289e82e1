// The one way to draw: build the whole view afresh, and `redraw` changes only what differs on the page.
//
// So a view's handlers must not hold on to the elements that it built, which may never reach the page: they use
// the event's. Siblings are told apart by `data-key`, or else by their names, labels or order.

import { html } from "./elements.js";

const HANDLERS = ["onclick", "onchange", "oninput", "onsubmit", "onfocus", "onblur", "ontoggle"];
const ATTRIBUTES_OF_THE_USER = ["open", "data-moved", "aria-busy"];
const CONTROLS = "input, select, textarea";

const editCounts = new WeakMap(); // of the controls that hold something unsent
const latestDrawings = new WeakMap(); // what each control will show once it holds nothing unsent

export function redraw(container, ...children) {
  updateChildren(container, html("div", {}, children));
}

// For a part that keeps itself right wherever a view has put it, such as a clock.
export function redrawEach(selector, draw) {
  for (const element of document.querySelectorAll(selector)) updateElement(element, draw());
}

function updateChildren(parent, drawing) {
  const unused = new Map();
  for (const node of parent.childNodes) {
    const key = keyOf(node);
    if (!unused.has(key)) unused.set(key, []);
    unused.get(key).push(node);
  }
  const wanted = [...drawing.childNodes].map((drawn) => {
    const node = (unused.get(keyOf(drawn)) || []).shift();
    if (node) update(node, drawn);
    return node || drawn;
  });
  for (const nodes of unused.values()) nodes.forEach((node) => node.remove());
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

// A button with another label is another button, and a form is known by its first field.
function keyOf(node) {
  if (!(node instanceof Element)) return "text";
  const named = node.matches("form, label") ? node.querySelector("[name]") || node : node;
  const label = node.matches("button") ? node.textContent : node.classList[0];
  return `${node.tagName} ${node.getAttribute("data-key") || node.id || named.getAttribute("name") || label}`;
}

function update(node, drawn) {
  if (!(node instanceof Element)) {
    if (node.data !== drawn.data) node.data = drawn.data;
  } else if (node.matches(CONTROLS)) {
    latestDrawings.set(node, drawn);
    if (!editCounts.has(node)) updateControl(node, drawn);
  } else {
    updateElement(node, drawn);
  }
}

function updateElement(element, drawn) {
  for (const name of new Set([...element.getAttributeNames(), ...drawn.getAttributeNames()])) {
    const value = drawn.getAttribute(name);
    if (value === element.getAttribute(name) || ATTRIBUTES_OF_THE_USER.includes(name)) continue;
    if (value === null) element.removeAttribute(name);
    else if (name === "style")
      element.style.cssText = value; // as an attribute, the pages' policy forbids it
    else element.setAttribute(name, value);
  }
  for (const handler of HANDLERS) element[handler] = drawn[handler];
  updateChildren(element, drawn);
}

function updateControl(control, drawn) {
  const { value, checked } = drawn;
  latestDrawings.delete(control);
  updateElement(control, drawn);
  if (control.type === "checkbox") control.checked = checked;
  else if (control.value !== value && control.type !== "file") control.value = value;
}

// From now on a redraw leaves the control as it is, with the handlers of the view in which the editing began.
export function markEdited(control) {
  editCounts.set(control, (editCounts.get(control) || 0) + 1);
}

export const isEdited = (control) => editCounts.has(control);

// Returns a function to call once what the controls now hold has been sent.
// It gives them back to the drawing, unless they have been edited again meanwhile.
export function sending(controls) {
  const countsWhenSent = new Map([...controls].map((control) => [control, editCounts.get(control)]));
  return () => {
    for (const [control, count] of countsWhenSent) {
      if (editCounts.get(control) !== count) continue;
      editCounts.delete(control);
      if (latestDrawings.has(control)) updateControl(control, latestDrawings.get(control));
    }
  };
}

addEventListener("input", (event) => markEdited(event.target), { capture: true });
