// The season's table, which the TV shows between nights: with none open, or once it is finished.

import { getJson, reloader, state } from "./room.js";

const LOOK_AGAIN_MS = 30000; // for a change of rule, or an import

let season = {};

const isBetweenNights = () => state.room !== undefined && (!state.room || state.room.finished);

// Returns a function to call whenever the room changes.
export function followSeason(onChange) {
  let lookCount = 0;
  const reload = reloader(async () => {
    season = isBetweenNights() ? await getJson("/history/season") : {};
    onChange();
  });
  const look = () => reload(isBetweenNights() && `${state.version} ${lookCount}`);
  setInterval(() => {
    lookCount += 1;
    look();
  }, LOOK_AGAIN_MS);
  return look;
}

// In the shape of a night's tables, each with its columns.
export function seasonTables() {
  if (!isBetweenNights() || !season.tables) return [];
  return season.tables.map((table) => ({
    title: [season.title, table.title].filter(Boolean).join(", "),
    rows: table.rows.map((row) => ({ ...row, player: row.name, games: row.nights })),
    columns: [
      table.has_moves && { heading: "", read: (row) => row.move },
      !state.room && { heading: "Nights", read: (row) => row.nights },
      { heading: "Points", read: (row) => row.points, ranks: true },
    ].filter(Boolean),
  }));
}
