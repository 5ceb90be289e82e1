// The players: add one or a list, and rename, merge or retire each.

import { faint, html, name } from "../kit/elements.js";
import { button, buttons, field, fileButton, form, input, select, sheet, submit } from "../kit/forms.js";
import { Refused, say } from "../kit/frame.js";
import { livePage } from "../kit/live-page.js";
import { byName, counted } from "../kit/wording.js";

const MAX_LIST_BYTES = 1000000;
const ROUTE = "/api/phone/players";

const page = livePage(() => ROUTE, draw);
const sorted = (players) => [...players].sort((first, second) => byName(first.name, second.name));

function draw(roster) {
  const group = (title, players) =>
    players.length > 0 && [
      html("h2", {}, `${title} (${players.length})`),
      html(
        "div",
        { class: "list" },
        sorted(players).map((player) => row(player, roster)),
      ),
    ];
  const playing = roster.listed.filter((player) => !player.retired);
  return [
    html("h1", {}, "Players"),
    form(addOne, html("div", { class: "with-button" }, field("New player", nameInput("")), submit("Add"))),
    buttons(button("Paste a list", pasteList), fileButton("Upload a list", addList)),
    group(
      "Playing",
      playing.filter((player) => !player.guest),
    ),
    group(
      "Guests",
      playing.filter((player) => player.guest),
    ),
    group(
      "Retired",
      roster.listed.filter((player) => player.retired),
    ),
    group("Only in past results", roster.unlisted),
    roster.listed.length === 0 && faint("Nobody yet. Add the people who play, and the box keeps their results."),
  ];
}

const nameInput = (value) => input("name", value, { required: "", autocapitalize: "words" });

const row = (player, roster) => button(name(player.name), () => edit(player, roster), "row");

async function addOne({ name }) {
  const { added } = await page.change(ROUTE, { name }, null);
  say(`${added[0]} is added`);
}

function pasteList() {
  const dialog = sheet(
    "Paste a list",
    form(
      async ({ names }) => addList(new Blob([names]), () => dialog.close()),
      field("One name on each line", html("textarea", { name: "names", rows: 8, required: "", autofocus: "" })),
      buttons(submit("Add them")),
    ),
  );
}

async function addList(file, whenAdded) {
  if (file.size > MAX_LIST_BYTES) throw new Refused("That is more than 1 MB. Check that it is the right file.");
  const { added, known } = await page.change(`${ROUTE}/list`, file, null);
  whenAdded?.();
  say(`Added ${counted(added.length, "player")}.` + (known.length ? ` The box had ${known.length} already.` : ""));
}

function edit({ player, name: shownName, retired }, roster) {
  const change = async (what, body, notice) => {
    await page.change(`${ROUTE}/${what}`, { player, ...body }, notice);
    dialog.close();
  };
  const others = sorted([...roster.listed, ...roster.unlisted]).filter((other) => other.player !== player);
  const choices = select("into", [["", "Choose…"], ...others.map((other) => [other.player, other.name])], "");
  choices.required = true;
  const merged = roster.merged.filter((other) => other.merged_into === player);

  const dialog = sheet(
    name(shownName),
    form(
      ({ name }) => change("rename", { name }, "Renamed, in past results too"),
      html("div", { class: "with-button" }, field("Name", nameInput(shownName)), submit("Rename")),
    ),
    others.length > 0 &&
      form(
        ({ into }) => change("merge", { into }, "Merged"),
        html("div", { class: "with-button" }, field("Is the same person as", choices), html("button", {}, "Merge")),
        faint("Their results go to that player. A merge can be taken back."),
      ),
    merged.map((other) =>
      buttons(button(["Separate\u00a0", name(other.name), "\u00a0again"], () => change("unmerge", other, "Separated"))),
    ),
    buttons(
      retired
        ? button("Bring back", () => change("retire", { retired: false }, "Brought back"))
        : button("Retire", () => change("retire", { retired: true }, "Retired"), "danger"),
    ),
    faint("Someone retired keeps their matches, but is not offered for new ones."),
  );
}
