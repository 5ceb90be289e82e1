// Builds the pages' elements. A string always becomes a text node, never markup.

/** @returns {any} since only the HTML says what kind of element it is */
export const byId = (id) => document.getElementById(id);

// Characters that set the direction of whatever follows them. One can even close the <bdi> that it is in.
const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069\u2029]/g;

const AND = "\u00a0& "; // with a no-break space, so that it is never alone on a line

export const plainText = (text) => String(text).replace(DIRECTION_CONTROLS, "");

// Children may be nested in lists. Null, false and "" are left out, so `condition && child` is a child.
// An attribute that is a function, such as `onclick`, is a handler.
function fill(element, attributes, children) {
  for (const [attribute, value] of Object.entries(attributes)) {
    if (typeof value === "function") element[attribute] = value;
    else element.setAttribute(attribute, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(plainText(child));
  }
  return element;
}

export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// A player, or a side such as "Ann & Bo". It is never cut short: it wraps, with a line for each partner.
// Each is kept apart in a <bdi>, so that a name written from the right can't turn what is beside it around.
export function name(text, className = "") {
  const partners = text.split(" & ");
  const line = (partner, index) => html("span", {}, html("bdi", {}, partner), index < partners.length - 1 && AND);
  return html("span", { class: `who ${className}` }, partners.map(line));
}

// As `name`, and each partner leads to their own page.
export function linkedName(text, className = "") {
  const element = name(text, className);
  for (const partner of element.querySelectorAll("bdi")) {
    const link = html("a", { href: `/history#name=${encodeURIComponent(partner.textContent)}` });
    partner.replaceWith(link);
    link.append(partner);
  }
  return element;
}

export const faint = (...children) => html("p", { class: "faint" }, children);
export const problem = (...children) => html("p", { class: "problem" }, children);

// A table that scrolls sideways where it doesn't fit.
export function table(className, headings, rows, footRow) {
  const head = html(
    "thead",
    {},
    html(
      "tr",
      {},
      headings.map((heading) => html("th", { scope: "col" }, heading)),
    ),
  );
  const foot = footRow && html("tfoot", {}, footRow);
  const whole = html("table", { class: className }, head, html("tbody", {}, rows), foot);
  return html("div", { class: "scroll", tabindex: 0 }, whole);
}
