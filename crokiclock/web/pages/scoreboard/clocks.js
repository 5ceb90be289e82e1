// What the clocks read some time after the box's last message, rounded as on the panel.

const secondsLeft = (ms) => Math.ceil(Math.max(0, ms) / 1000); // so that 0 appears only when time has run out
const secondsUsed = (ms) => Math.floor(ms / 1000);

// Such as "1:05".
function asMinutes(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

// Such as "65s", for as long as two digits are enough.
function asSeconds(seconds) {
  return seconds < 100 ? `${seconds}s` : asMinutes(seconds);
}

export function gameClock(board, sinceMessageMs) {
  if (board.game_time_ms === null) return "";
  const passedMs = board.game_clock_runs ? sinceMessageMs : 0;
  return asMinutes(secondsLeft(board.game_time_ms - passedMs));
}

// In a turn the shot time runs first, then the bank, and then overtime is counted.
// `time` is the one of those that counts now, and `bank` is the small print under it.
export function sideClock(board, letter, sinceMessageMs) {
  const side = board[letter];
  const isShooting = board.turn === letter;
  const passedMs = isShooting && board.turn_runs ? sinceMessageMs : 0;
  const turnMs = isShooting ? board.turn_ms + passedMs : 0;

  if (!side.has_limit) {
    const used = asMinutes(secondsUsed(side.used_ms + passedMs));
    return { time: isShooting ? asSeconds(secondsUsed(turnMs)) : "∞", bank: `${used} used`, isOutOfTime: false };
  }

  const shotLeftMs = side.shot_ms - passedMs;
  if (shotLeftMs > 0) {
    const bank = side.has_bank ? `+ ${asMinutes(secondsLeft(side.bank_ms))}` : "";
    return { time: asSeconds(secondsLeft(shotLeftMs)), bank, isOutOfTime: side.expired };
  }

  const bankLeftMs = side.shot_ms + side.bank_ms - passedMs;
  if (bankLeftMs > 0) return { time: asMinutes(secondsLeft(bankLeftMs)), bank: "", isOutOfTime: side.expired };

  const overtimeSeconds = isShooting ? secondsUsed(turnMs - board.turn_allowed_ms) : 0;
  return { time: overtimeSeconds > 0 ? `+${asSeconds(overtimeSeconds)}` : "0s", bank: "", isOutOfTime: true };
}
