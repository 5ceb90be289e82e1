"""How the panel says who has a handicap."""

from crokiclock.engine.clock import NO_LIMIT
from crokiclock.engine.match import Match
from crokiclock.engine.result import MatchResult
from crokiclock.engine.setup import MatchSetup
from crokiclock.engine.sides import Side
from crokiclock.ui import words

MORE_TIME = "◷"


def mark(setup: MatchSetup, side: Side) -> str:
    """For after a name: " (+30)", with a small clock face for more time than the other side has."""
    points = f"+{setup.head_start[side]}" if setup.head_start[side] else ""
    clock_face = MORE_TIME if setup.has_kinder_clock(side) else ""
    return f" ({points}{clock_face})" if points else f" {clock_face}".rstrip()


def side(match: Match | MatchResult, which: Side) -> str:
    """A side's name as it stands over a score."""
    return words.side(match, which) + mark(match.setup, which)


def game(setup: MatchSetup) -> str:
    """The rules in a line, where a head start matters more than the discs: "To 100, Kit starts on 30"."""
    given = [side for side in setup.left_to_right if setup.head_start[side]]
    if not given:
        return words.rules(setup.rules)
    names, points = [words.name(setup.side_name(side)) for side in given], setup.head_start
    if len(given) == 2:
        return f"Start: {names[0]} {points[given[0]]}, {names[1]} {points[given[1]]}"
    verb = "start" if words.BETWEEN_PARTNERS in names[0] else "starts"
    head_start = f"{names[0]} {verb} on {points[given[0]]}"
    with_length = f"{words.length(setup.rules)}, {head_start}"
    return with_length if len(words.plain(with_length)) <= words.LINE_LETTERS else head_start


def more_time(setup: MatchSetup) -> str:
    """Such as "Kit has no time limit". Empty if neither side has more than the other."""
    for side in Side:
        if setup.has_kinder_clock(side):
            name, times = words.name(setup.side_name(side)), setup.clock.times(side)
            verb = "have" if words.BETWEEN_PARTNERS in name else "has"
            return f"{name} {verb} {'no time limit' if times == NO_LIMIT else 'more time'}"
    return ""
