// Words and lists that several pages share.

export const counted = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const byName = (first, second) => first.localeCompare(second);

// The options of a seat. Whoever has it now is among them, even if they have since retired.
export function seatOptions(players, seat) {
  const options = new Map(players);
  if (seat.player) options.set(seat.player, seat.name);
  return [["", "Nobody"], ...[...options].sort(([, first], [, second]) => byName(first, second))];
}
