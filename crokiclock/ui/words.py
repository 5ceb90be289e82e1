"""How the box writes times, names, rules and scores, so that every screen says them alike."""

import math

from crokiclock.engine import events
from crokiclock.engine.clock import Clock, Times
from crokiclock.engine.match import Match
from crokiclock.engine.result import MatchResult
from crokiclock.engine.rules import LONGEST_MS, Rules
from crokiclock.engine.scoring import Score
from crokiclock.engine.setup import MatchSetup
from crokiclock.engine.sides import A, B, Pair, Side

NAME_START, NAME_END = "\x02", "\x03"
BETWEEN_PARTNERS = f"{NAME_END} & {NAME_START}"
LINE_LETTERS = 26  # about as many as fit across the panel
NUMBER_LABELS = {
    "discs": "Discs each",
    "round_count": "Rounds",
    "points_to_win": "Points to win",
    "game_count": "Games",
    "game_time_ms": "Game time",
}


def name(text: str) -> str:
    """Marks a person's name, or each of two partners'.

    When a line is too wide, the panel gives a marked name a short form that could be nobody else's.
    """
    return NAME_START + text.replace(" & ", BETWEEN_PARTNERS) + NAME_END


def plain(text: str) -> str:
    """Without those marks, for anywhere but the panel."""
    return text.replace(NAME_START, "").replace(NAME_END, "")


def side(match: Match | MatchResult, which: Side) -> str:
    return name(match.setup.as_seated(match.swapped).side_name(which))


def is_a_pair(match: Match | MatchResult, which: Side) -> bool:
    return BETWEEN_PARTNERS in side(match, which)


def seat(match: Match, which: int) -> str:
    return name(match.setup.as_seated(match.swapped).seat_name(which))


def shooter(match: Match) -> str:
    return seat(match, match.play.seat)


def count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def seconds_left(ms: int) -> int:
    """Rounded up, so that 0 appears only when time has run out."""
    return math.ceil(ms / 1000)


def minutes(total_s: int) -> str:
    whole_minutes, rest_s = divmod(min(total_s, LONGEST_MS // 1000), 60)
    return f"{whole_minutes}:{rest_s:02}"


def countdown(ms: int) -> str:
    return minutes(seconds_left(ms))


def seconds(total_s: int) -> str:
    return str(total_s) if total_s < 100 else minutes(total_s)


def score(points: Pair[float], match: Match | MatchResult | MatchSetup) -> str:
    """From left to right, as the sides sit."""
    left, right = match.left_to_right
    return f"{points[left]:g}-{points[right]:g}"


def pays(scored: Score, match: Match) -> str:
    """What a round pays, such as "Ann +2"."""
    if match.rules.scoring_mode == "total":
        return " and ".join(f"+{scored.points[each]}" for each in match.left_to_right)
    if scored.winner is None:
        return "tie, +1 each" if any(scored.points) else "tie, no points"
    return f"{side(match, scored.winner)} +{scored.points[scored.winner]}"


def title(key: str) -> str:
    """A preset's or clock's name: `nca-singles` is "NCA singles". One with capitals is as it was typed."""
    if key != key.lower():
        return key
    text = key.replace("-", " ")
    return text.replace("nca", "NCA", 1) if text.startswith("nca ") else _capitalised(text)


def rules(played: Rules) -> str:
    """Such as "4 rounds, 8 discs" or "3 games to 5, 8 discs"."""
    return f"{length(played)}, {count(played.discs, 'disc')}"


def length(played: Rules) -> str:
    rounds = count(played.round_count, "round") if played.round_count else ""
    target = f"to {played.points_to_win}" if played.points_to_win else ""
    if played.game_count == 1:
        text = " or ".join(filter(None, (rounds, target))) or "to the horn"
    elif target:
        text = f"{played.game_count} games {target}"
    else:
        text = f"{played.game_count} games {f'of {rounds}' if rounds else 'to the horn'}"
    return _capitalised(text)


def clock(timing: Clock) -> str:
    """A clock in a line, such as "10 sec a shot, 1:00 spare"."""
    if timing.off:
        return "No shot clock"
    parts = []
    if any(timing.shot_ms):  # in full, since "20s" are also discs in the hole
        parts.append(f"{times(timing.shot_ms, unit=' sec')} a shot")
    if any(timing.bank_ms):
        parts.append(f"{times(timing.bank_ms)} {_use_of_the_bank(timing)}")
    if any(timing.increment_ms):
        parts.append(f"+{times(timing.increment_ms)} a shot")
    if timing.on_expiry == "lose-shot":
        parts.append("or lose it")
    text = ", ".join(parts) or "Counts up, no limit"
    return text if len(text) <= LINE_LETTERS else clock_numbers(timing).capitalize()


def _use_of_the_bank(timing: Clock) -> str:
    if any(timing.shot_ms):
        return "spare"
    return "each" if any(timing.increment_ms) else f"each per {timing.bank_per}"


def clock_numbers(timing: Clock) -> str:
    """A clock in half a line, such as "10s+1:00"."""
    text = "+".join(times(ms) for ms in (timing.shot_ms, timing.bank_ms, timing.increment_ms) if any(ms))
    return text if len(text) <= LINE_LETTERS // 2 else "own clock"


def times_in_brief(own: Times) -> str:
    """Such as "20s+2:00"."""
    return "+".join(duration(ms) for ms in own if ms) or "No limit"


def times(ms: Pair[int], unit: str = "s") -> str:
    """One time if both sides have the same, or else both, as "10s/1:00"."""
    return duration(ms[A], unit) if ms[A] == ms[B] else f"{duration(ms[A])}/{duration(ms[B])}"


def duration(ms: int, unit: str = "s") -> str:
    return f"{ms / 1000:g}{unit}" if ms < 60_000 else countdown(ms)


def undoable(event: events.Undoable, before: Match) -> str:
    """What to call an event that undo took back, or redo put back."""
    if isinstance(event, events.ShotTaken | events.ShotLost):
        return f"{shooter(before)}'s shot"
    if isinstance(event, events.RoundScored):
        return f"round {before.round_number} score"
    return UNDOABLES.get(type(event), "the last step")


UNDOABLES: dict[type[events.Undoable], str] = {
    events.MatchStarted: "the match start",
    events.RoundBegun: "the starting slap",
    events.SlapForgotten: "the missed slap",
    events.ClockChanged: "the change of clock",
    events.SidesSwapped: "the swap",
    events.TimeCalled: "time's up",
    events.GameCalled: "no more rounds",
    events.MatchAbandoned: "ending the match",
    events.RoundCorrected: "the correction",
    events.RoundAdded: "the correction",
    events.TimeCorrected: "the correction",
    events.GameClockCorrected: "the correction",
    events.StarterCorrected: "the correction",
    events.PlayersCorrected: "the correction",
    events.HandicapsCorrected: "the correction",
}


def _capitalised(text: str) -> str:
    """Unlike str.capitalize, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]
