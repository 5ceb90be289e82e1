// Downloading a backup, and uploading one.

import { faint, html } from "../kit/elements.js";
import { buttons, fileButton } from "../kit/forms.js";
import { Refused } from "../kit/refusals.js";
import { sheet } from "../kit/sheets.js";
import { counted } from "../kit/wording.js";

const MAX_BACKUP_BYTES = 1040 * 1024 * 1024;
const NOUNS = {
  matches: ["match", "matches"],
  players: ["player"],
  practice: ["practice"],
  tournaments: ["tournament"],
  seasons: ["season"],
  imported: ["night from a spreadsheet", "nights from spreadsheets"],
  games: ["game of your own", "games of your own"],
  clocks: ["clock"],
};

export const backupControls = (page) => [
  buttons(
    html("a", { class: "button primary", href: "/api/phone/backup", download: "" }, "Download a backup"),
    fileButton("Upload a backup", (file) => upload(file, page)),
  ),
  faint("If the browser warns that the download is insecure, choose Keep."),
  faint("Uploading adds what is new or newer, and loses nothing. A long one takes a while: keep this page open."),
];

async function upload(file, page) {
  if (file.size > MAX_BACKUP_BYTES) throw new Refused("That is over the limit of 1 GB. Check that it is a backup.");
  const outcome = await page.change("/api/phone/restore", {}, { file, notice: null });
  const lines = report(outcome).map((line) => html("p", {}, line));
  sheet("The backup is in", lines);
}

function report({ is_restore, added, updated, already_here, differing, damaged }) {
  const list = (counts) =>
    Object.entries(NOUNS)
      .filter(([kind]) => counts[kind] > 0)
      .map(([kind, [one, many]]) => counted(counts[kind], one, many))
      .join(", ");
  return [
    list(added) && `${is_restore ? "Restored" : "Added"} ${list(added)}.`,
    !is_restore &&
      added.matches > 0 &&
      "Those matches count here, but can be corrected only on the box that they came from.",
    list(updated) && `Replaced by newer copies: ${list(updated)}.`,
    !list(added) && !list(updated) && "There was nothing new in it.",
    list(already_here) && `Here already, or since changed or taken out here: ${list(already_here)}.`,
    list(differing) && `Changed on both sides, or in play, so kept as they are here: ${list(differing)}.`,
    damaged && `Passed over ${counted(damaged, "file")} that the other box could not read either.`,
  ].filter(Boolean);
}
