// The history page's view of a season.

import { faint, html } from "../kit/elements.js";
import { publishLink, seasonTables } from "../season/table.js";
import { ask } from "./common.js";

export async function seasonView(id) {
  const season = await ask(`season?season=${encodeURIComponent(id)}`);
  if (!season.id) return [html("h1", {}, "No season yet"), faint("The organiser sets one up on the Season page.")];
  const others = season.seasons.filter(([other]) => other !== season.id);
  const link = ([other, title]) => html("a", { class: "button", href: `#season=${other}` }, title);
  return [
    html("h1", {}, season.title),
    seasonTables(season),
    season.notes.map((note) => faint(`${note}.`)),
    season.tables.length > 0 && html("div", { class: "downloads" }, publishLink(season)),
    others.length > 0 && [html("h2", {}, "Other seasons"), html("div", { class: "downloads" }, others.map(link))],
  ];
}
