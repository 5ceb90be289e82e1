"""How the pages and the lists of results say who has a handicap."""

from crokiclock.engine.clock import NO_LIMIT
from crokiclock.engine.setup import MatchSetup
from crokiclock.engine.sides import A, B, Side


def of_side(setup: MatchSetup, side: Side) -> str:
    """Such as "head start of 30, no time limit". Empty for a side with no handicap."""
    parts = [f"head start of {setup.head_start[side]}"] if setup.head_start[side] else []
    if setup.has_kinder_clock(side):
        parts.append("no time limit" if setup.clock.times(side) == NO_LIMIT else "more time")
    return ", ".join(parts)


def by_name(setup: MatchSetup) -> list[str]:
    """A note for each side that has one, such as "Kit: head start of 30"."""
    return [f"{setup.side_name(side)}: {of_side(setup, side)}" for side in (A, B) if setup.has_handicap(side)]
