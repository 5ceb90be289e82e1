// The room, as every page of a desk follows it. Each message holds the clock and the parts that have changed.

import { byId } from "../kit/elements.js";
import { follow } from "../kit/follow.js";
import { setClock } from "./clock.js";
import { soundIsWanted } from "./sound.js";

const RETRY_MS = 2000;

export const state = {};

export const presentBoards = () => state.room.boards.map((number) => state[`board ${number}`]);

export const allCardsAreIn = () => presentBoards().every((board) => board.card);

// `onChange` is not called for a heartbeat.
export function followRoom(onChange) {
  const lost = byId("lost");

  function take({ clock, ...parts }) {
    lost.hidden = true;
    Object.assign(state, parts);
    const clockChanged = setClock(clock);
    if (clockChanged || Object.keys(parts).length) onChange();
  }

  follow("/api/room/events", take, () => (lost.hidden = false), soundIsWanted);
}

// Returns a function to call with a value, such as the room's version. Whenever that has changed, `load` runs:
// one at a time, with a rest after each, and again if it fails.
export function reloader(load, restMs = 0) {
  let wanted, loaded, busy;
  return async (value) => {
    wanted = value;
    if (busy) return;
    busy = true;
    while (loaded !== wanted) {
      const asked = wanted;
      const worked = await load().then(
        () => true,
        (error) => console.warn(error),
      );
      if (worked) loaded = asked;
      await new Promise((resolve) => setTimeout(resolve, worked ? restMs : RETRY_MS));
    }
    busy = false;
  };
}

export async function getJson(path) {
  const answer = await fetch(path);
  if (!answer.ok) throw new Error((await answer.text()).trim());
  return answer.json();
}
