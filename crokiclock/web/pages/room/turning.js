// Shows a list as large as fits. One that is too long for that is turned through, a screenful at a time.

import { html } from "../kit/elements.js";
import { redraw } from "../kit/redraw.js";

const TURN_MS = 8000;
const SIZES = ["1.25em", "1.12em", "1em", "0.9em", "0.8em", "0.7em"]; // the last can still be read across a room

const linesOf = (groups) => groups.flatMap((group) => [group.heading, ...group.rows]);

// Returns a function that is given the list as groups, each a `heading` and its `rows`.
// A group that runs over is headed again on its next page.
export function turning(container) {
  let groups = [];
  let turns = 0;

  const copies = (lines) => lines.map((line) => line.cloneNode(true));
  const counter = (text) => html("p", { class: "counter" }, text);

  function fitsAt(size, spareHeight = 0) {
    container.style.fontSize = size;
    container.classList.toggle("whole-words", size !== SIZES[SIZES.length - 1]);
    const rows = [...container.children].filter((row) => row.className !== "counter");
    const height = rows.reduce((sum, row) => sum + row.getBoundingClientRect().height, spareHeight);
    const isWideEnough = (box) => box.scrollWidth <= box.clientWidth + 1;
    return (
      height <= container.clientHeight + 1 && [container, ...container.querySelectorAll(".side")].every(isWideEnough)
    );
  }

  const enlarge = (spareHeight = 0) => SIZES.some((size) => fitsAt(size, spareHeight));

  function show() {
    const lines = linesOf(groups);
    redraw(container, copies(lines));
    if (fitsAt(SIZES[SIZES.length - 1])) return enlarge();
    const heights = new Map(
      lines.map((line, index) => [line, container.children[index].getBoundingClientRect().height]),
    );
    const counterHeight = container.appendChild(counter("1 of 1")).offsetHeight;
    const pages = paged(groups, heights, container.clientHeight - counterHeight);
    const index = turns % pages.length;
    redraw(container, copies(pages[index]), pages.length > 1 && counter(`${index + 1} of ${pages.length}`));
    enlarge(counterHeight);
  }

  setInterval(() => {
    turns += 1;
    show();
  }, TURN_MS);
  new ResizeObserver(() => requestAnimationFrame(show)).observe(container);
  return (newGroups) => {
    const [before, now] = [linesOf(groups), linesOf(newGroups)];
    const isSame = before.length === now.length && now.every((line, index) => line.isEqualNode(before[index]));
    groups = newGroups;
    if (!isSame) show(); // measuring is slow on a television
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
