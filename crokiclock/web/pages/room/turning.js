// Shows a list as large as fits. One that is too long for that is turned through, a screenful at a time.

import { html } from "../kit/elements.js";

const TURN_MS = 8000;
const SIZES = ["1em", "0.9em", "0.8em", "0.7em"]; // the last can still be read across a room

// Returns a function that is given the list as groups, each a `heading` and its `rows`.
// A group that runs over is headed again on its next page.
export function turning(container) {
  let groups = [];
  let turns = 0;

  function show() {
    container.replaceChildren(...groups.flatMap((group) => [group.heading, ...group.rows]));
    for (const size of SIZES) {
      container.style.fontSize = size;
      if (container.scrollHeight <= container.clientHeight + 1) return;
    }
    const counter = html("p", { class: "counter" }, "1 of 1");
    container.append(counter);
    const pages = paged(groups, container.clientHeight - counter.offsetHeight);
    const index = turns % pages.length;
    counter.textContent = `${index + 1} of ${pages.length}`;
    container.replaceChildren(...pages[index], counter);
  }

  setInterval(() => {
    turns += 1;
    show();
  }, TURN_MS);
  addEventListener("resize", show);
  return (newGroups) => {
    groups = newGroups;
    show();
  };
}

function paged(groups, pageHeight) {
  const heightOf = (...elements) => elements.reduce((sum, each) => sum + each.getBoundingClientRect().height, 0);
  const pages = [];
  let roomLeft = -1;

  function newPage() {
    pages.push([]);
    roomLeft = pageHeight;
  }

  function put(element) {
    pages.at(-1).push(element);
    roomLeft -= heightOf(element);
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
