// The two charts of a match.

import { svg } from "../kit/elements.js";
import { chart } from "./plot.js";

const SIDES = ["a", "b"];
const DOT_RADIUS_EM = { a: 0.3, b: 0.2 }; // so that both show when the sides are level

// Lays groups out along x, with a gap of 1 between them. Sizes of 4 and 2 run from 0 to 4, and 5 to 7.
function sideBySide(groups, sizeOf) {
  let start = 0;
  return groups.map((group) => {
    const placed = { ...group, start, end: start + sizeOf(group) };
    start = placed.end + 1;
    return placed;
  });
}

// The score after each round

// Each game starts again, from nothing or from the head start.
function runningScore(game, side) {
  const scored = game.rounds.reduce((sum, round) => sum + round.points[side], 0);
  const scores = [game.points[side] - scored];
  for (const round of game.rounds) scores.push(scores.at(-1) + round.points[side]);
  return scores;
}

function scoreLine(plot, game, side) {
  const dots = runningScore(game, side).map((score, round) => ({
    score,
    x: plot.x(game.start + round),
    y: plot.y(score),
  }));
  const radius = DOT_RADIUS_EM[side] * plot.em;
  return [
    svg("polyline", { class: side, points: dots.map(({ x, y }) => `${x},${y}`).join(" ") }),
    dots.map(({ score, x, y }) => svg("circle", { class: side, cx: x, cy: y, r: radius }, svg("title", {}, score))),
  ];
}

function scoreCaptions(plot, games) {
  if (games.length > 1)
    return games.map((game, index) => plot.caption((game.start + game.end) / 2, `Game ${index + 1}`));
  return games[0].rounds.map((_, index) => plot.caption(index + 1, `R${index + 1}`));
}

export function scoreChart(report) {
  const games = sideBySide(report.games, (game) => game.rounds.length);
  return chart({
    label: "The score after each round",
    maxX: games.at(-1).end,
    maxY: Math.max(...games.flatMap((game) => [game.points.a, game.points.b])),
    draw: (plot) => [games.map((game) => SIDES.map((side) => scoreLine(plot, game, side))), scoreCaptions(plot, games)],
  });
}

// Each shot's time

function roundsWithShots({ games }) {
  const rounds = games.flatMap((game, gameIndex) => {
    const prefix = games.length > 1 ? `G${gameIndex + 1} ` : "";
    return game.rounds.map((round, index) => ({ shots: round.shots, label: `${prefix}R${index + 1}` }));
  });
  return rounds.filter((round) => round.shots.length > 0);
}

// A shot that was not timed gets a stub, and one that ran out a dot above its bar.
function shotBar(plot, shot, position) {
  const isTimed = shot.ms !== null;
  const seconds = isTimed ? shot.ms / 1000 : 0;
  const width = 0.75 * (plot.x(1) - plot.x(0));
  const height = Math.max(0.15 * plot.em, plot.y(0) - plot.y(seconds));
  const middle = plot.x(position);
  const top = plot.y(0) - height;
  const time = isTimed ? `${seconds.toFixed(1)} s` : "Not timed";
  const title = svg("title", {}, `${time}: ${shot.player}`); // last, as a title can't keep a name apart
  const className = isTimed ? shot.side : `${shot.side} untimed`;
  return [
    svg("rect", { class: className, x: middle - width / 2, y: top, width, height }, title),
    shot.expired && svg("circle", { class: "expired", cx: middle, cy: top - 0.4 * plot.em, r: 0.2 * plot.em }),
  ];
}

function roundOfBars(plot, round) {
  return [
    round.start > 0 && plot.divider(round.start),
    plot.caption((round.start + round.end + 1) / 2, round.label),
    round.shots.map((shot, index) => shotBar(plot, shot, round.start + index + 1)),
  ];
}

// Null if no turn was timed.
export function shotChart(report) {
  const rounds = sideBySide(roundsWithShots(report), (round) => round.shots.length);
  const timedShots = rounds.flatMap((round) => round.shots).filter((shot) => shot.ms !== null);
  if (timedShots.length === 0) return null;
  const longestMs = timedShots.reduce((longest, shot) => Math.max(longest, shot.ms), 0);
  const limitsMs = [...new Set(SIDES.map((side) => report.clock.shot_ms[side]))].filter((ms) => ms > 0);
  return chart({
    label: "Each shot's time, in seconds",
    maxX: rounds.at(-1).end + 1,
    maxY: Math.max(longestMs, ...limitsMs) / 1000,
    draw: (plot) => [
      rounds.map((round) => roundOfBars(plot, round)),
      limitsMs.map((ms) => plot.lineAcross(ms / 1000, "limit")),
    ],
  });
}
