// The players: add one or a list, and rename, merge or retire each.

import { faint, html, name } from "../kit/elements.js";
import { button, buttons, field, fileButton, form, input, section, select, submit } from "../kit/forms.js";
import { livePage } from "../kit/live.js";
import { say } from "../kit/messages.js";
import { Refused } from "../kit/refusals.js";
import { sheet } from "../kit/sheets.js";
import { byName, capitalised, counted } from "../kit/wording.js";

const MAX_LIST_BYTES = 1_000_000;
const ROUTE = "/api/phone/players";

const page = livePage(ROUTE, draw);
const sorted = (players) => [...players].sort((first, second) => byName(first.name, second.name));
const nameInput = (value) => input("name", value, { required: "", autocapitalize: "words" });
const withButton = (...children) => html("div", { class: "with-button" }, children);

function draw(roster) {
  const row = (player) => button(name(player.name), () => edit(player, roster), "row");
  const group = (title, players) => section(`${title} (${players.length})`, sorted(players).map(row));
  const playing = roster.listed.filter((player) => !player.retired);
  const regulars = playing.filter((player) => !player.guest);
  const guests = playing.filter((player) => player.guest);
  const retired = roster.listed.filter((player) => player.retired);
  const isEmpty = roster.listed.length + roster.unlisted.length === 0;
  return [
    html("h1", {}, "Players"),
    form(addOne, withButton(field("New player", nameInput("")), submit("Add"))),
    buttons(button("Paste a list", pasteList), fileButton("Upload a list", addList)),
    group("Playing", regulars),
    group("Guests", guests),
    group("Retired", retired),
    group("Known from their results", roster.unlisted),
    isEmpty && faint("Nobody yet. Add the people who play, and their results are kept."),
  ];
}

async function addOne({ name }) {
  const { added, known } = await page.change(ROUTE, { name }, { notice: null });
  say(added.length ? `${added[0]} is added` : `${known[0]} is on the list already`);
}

function pasteList() {
  async function add({ names }) {
    await addList(new Blob([names]));
    dialog.close();
  }

  const names = html("textarea", { name: "names", rows: 8, required: "", autofocus: "" });
  const dialog = sheet("Paste a list", form(add, field("One name on each line", names), buttons(submit("Add them"))));
}

async function addList(file) {
  if (file.size > MAX_LIST_BYTES) throw new Refused("That is more than 1 MB. Check that it is the right file.");
  const { added, known, notes } = await page.change(`${ROUTE}/list`, {}, { file, notice: null });
  if (notes.length)
    sheet(
      "How the list was read",
      notes.map((note) => html("p", {}, capitalised(note))),
    );
  say(
    `Added ${counted(added.length, "player")}.` +
      (known.length ? ` Known already: ${known.length > 8 ? known.length : known.join(", ")}.` : ""),
  );
}

// A change rests on each player that it names, as the list had them.
const seen = (...players) => Object.fromEntries(players.map((each) => [`player ${each.player}`, each]));

function edit(player, roster) {
  async function change(what, fields, notice) {
    await page.change(`${ROUTE}/${what}`, { player: player.player, seen: seen(player), ...fields }, { notice });
    dialog.close();
  }

  const others = sorted([...roster.listed, ...roster.unlisted]).filter((other) => other.player !== player.player);
  const rename = ({ name }) => change("rename", { name }, "Renamed, in past results too");
  const merge = ({ into }) => {
    const kept = others.find((other) => other.player === into);
    return change("merge", { into, seen: seen(player, kept) }, "Merged");
  };
  const separate = (other) => change("unmerge", { player: other.player, seen: seen(other) }, "Separated");
  const choices = select("into", [["", "Choose…"], ...others.map((other) => [other.player, other.name])], "");
  choices.required = true;
  const merged = roster.merged.filter((other) => other.merged_into === player.player);

  const dialog = sheet(
    name(player.name),
    form(rename, withButton(field("Name", nameInput(player.name)), submit("Rename"))),
    others.length > 0 && form(merge, withButton(field("Is the same person as", choices), html("button", {}, "Merge"))),
    merged.map((other) => buttons(button(["Separate\u00a0", name(other.name), "\u00a0again"], () => separate(other)))),
    buttons(
      html("a", { class: "button", href: `/history#player=${encodeURIComponent(player.player)}` }, "See their record"),
      player.retired
        ? button("Bring back", () => change("retire", { retired: false }, "Brought back"))
        : button("Retire", () => change("retire", { retired: true }, "Retired"), "danger"),
    ),
    faint("Someone retired keeps their matches, but is not offered for new ones."),
  );
}
