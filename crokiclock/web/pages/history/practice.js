// The history page's Practice tab: for each player, the totals and a chart of the percentage day by day.
import { faint, html, linkedName, svg } from "../kit/elements.js";
import { chart } from "./plot.js";

const MAX_DOTS = 60; // more would run together on a phone
const CAPTIONS = 3;

const dateOf = (day, style) => new Date(`${day.date}T12:00`).toLocaleDateString(undefined, style);
const describe = (day) =>
  `${day.date ? dateOf(day, { dateStyle: "medium" }) : "Date unknown"}: ${day.twenties} of ${day.shots}, ${day.percent}%`;

// A long record is drawn as equal spells of days, counted back from the latest.
function inSpells(days) {
  const daysInSpell = Math.ceil(days.length / MAX_DOTS);
  const spells = [];
  for (let end = days.length; end > 0; end -= daysInSpell) {
    const spell = days.slice(Math.max(0, end - daysInSpell), end);
    const sum = (key) => spell.reduce((total, day) => total + day[key], 0);
    const [twenties, shots] = [sum("twenties"), sum("shots")];
    spells.unshift({ date: spell.at(-1).date, twenties, shots, percent: Math.round((100 * twenties) / shots) });
  }
  return { spells, daysInSpell };
}

function progressChart(spells, overallPercent) {
  const years = new Set(spells.filter((spell) => spell.date).map((spell) => spell.date.slice(0, 4)));
  const style = years.size > 1 ? { month: "short", year: "numeric" } : { month: "short", day: "numeric" };
  const dotsPerCaption = Math.ceil(spells.length / CAPTIONS);
  const hasCaption = (spell, index) => spell.date && index % dotsPerCaption === Math.floor(dotsPerCaption / 2);

  function draw(plot) {
    const dots = spells.map((spell, index) => ({ spell, cx: plot.x(index + 0.5), cy: plot.y(spell.percent) }));
    const radius = (spells.length > MAX_DOTS / 3 ? 0.15 : 0.3) * plot.em;
    return [
      plot.lineAcross(overallPercent, "limit"),
      svg("polyline", { points: dots.map(({ cx, cy }) => `${cx},${cy}`).join(" ") }),
      dots.map(({ spell, cx, cy }) => svg("circle", { cx, cy, r: radius }, svg("title", {}, describe(spell)))),
      spells.map((spell, index) => hasCaption(spell, index) && plot.caption(index + 0.5, dateOf(spell, style))),
    ];
  }

  return chart({ label: "The percentage of shots that went in", maxX: spells.length, maxY: 100, draw });
}

function playerSection(player) {
  const figures = [
    ["Latest", `${player.days.at(-1).percent}%`],
    ["All time", `${player.percent}%`],
    ["Best run", player.best_run || "–"],
    ["Best set", player.best_set || "–"],
  ];
  const { spells, daysInSpell } = inSpells(player.days);
  const dot = daysInSpell > 1 ? `${daysInSpell} days of practice` : "a day of practice";
  return html(
    "section",
    { class: "practice" },
    html("h2", {}, player.name ? linkedName(player.name) : "Nobody chosen"),
    html(
      "dl",
      {},
      figures.map(([label, value]) => html("div", {}, html("dt", {}, label), html("dd", {}, value))),
    ),
    progressChart(spells, player.percent),
    faint(`${player.twenties} of ${player.shots} went in. A dot is ${dot}, and the dashed line is all time.`),
  );
}

export function practiceView({ players, skipped }) {
  return [
    html("h1", {}, players.length ? "Practice" : "No practice yet"),
    faint(players.length ? "The percentage of open shots that went in." : "On the box, click and choose Practice."),
    html("div", { class: "panes" }, players.map(playerSection)),
    skipped.map((text) => html("p", { class: "problem" }, text)),
  ];
}
