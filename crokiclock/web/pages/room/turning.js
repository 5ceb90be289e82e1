// Shows a list as large as fits. One that is too long for that is turned through, a screenful at a time.

import { html } from "../kit/elements.js";
import { redraw } from "../kit/redraw.js";

const TURN_MS = 8000;
const SIZES = ["1em", "0.9em", "0.8em", "0.7em"]; // the last can still be read across a room

// Returns a function that is given the list as groups, each a `heading` and its `rows`.
// A group that runs over is headed again on its next page.
export function turning(container) {
  let groups = [];
  let turns = 0;

  const copies = (lines) => lines.map((line) => line.cloneNode(true));
  const counter = (text) => html("p", { class: "counter" }, text);

  function show() {
    const lines = groups.flatMap((group) => [group.heading, ...group.rows]);
    redraw(container, copies(lines));
    for (const size of SIZES) {
      container.style.fontSize = size;
      if (container.scrollHeight <= container.clientHeight + 1) return;
    }
    const heights = new Map(
      lines.map((line, index) => [line, container.children[index].getBoundingClientRect().height]),
    );
    const counterHeight = container.appendChild(counter("1 of 1")).offsetHeight;
    const pages = paged(groups, heights, container.clientHeight - counterHeight);
    const index = turns % pages.length;
    redraw(container, copies(pages[index]), counter(`${index + 1} of ${pages.length}`));
  }

  setInterval(() => {
    turns += 1;
    show();
  }, TURN_MS);
  new ResizeObserver(() => requestAnimationFrame(show)).observe(container);
  return (newGroups) => {
    groups = newGroups;
    show();
  };
}

function paged(groups, heights, pageHeight) {
  const heightOf = (...lines) => lines.reduce((sum, line) => sum + heights.get(line), 0);
  const pages = [];
  let roomLeft = -1;

  function newPage() {
    pages.push([]);
    roomLeft = pageHeight;
  }

  function put(line) {
    pages[pages.length - 1].push(line);
    roomLeft -= heightOf(line);
  }

  for (const { heading, rows } of groups) {
    if (heightOf(heading, ...rows) > roomLeft) newPage();
    put(heading);
    for (const row of rows) {
      if (heightOf(row) > roomLeft && row !== rows[0]) {
        newPage();
        put(heading);
      }
      put(row);
    }
  }
  return pages;
}
