"""Brings a record of an older format up to today's, in memory. The file itself is never rewritten."""

from collections.abc import Callable

from crokiclock.store.records import FORMAT, Record


def _nest_setup(record: Record) -> Record:
    """Format 1 had the set-up's fields at the top of the record."""
    keys = ("preset", "rules", "clock_name", "clock", "names", "players", "starter")
    return record | {"setup": {key: record[key] for key in keys}}


def _give_fresh_clocks(record: Record) -> Record:
    """Format 1 gave a reopened game fresh clocks, and the play that follows may depend on that."""
    return record | {"keeps_clocks": False}


# For each older format, the events that the next format writes differently, and how to turn one into that.
_STEPS: dict[int, dict[str, Callable[[Record], Record]]] = {
    1: {
        "MatchStarted": _nest_setup,
        "RoundCorrected": _give_fresh_clocks,
    },
    2: {},
}


def upgrade(record: Record, written_in: int) -> Record:
    """Raises LookupError or TypeError if the record, or the format that it claims, makes no sense."""
    for old_format in range(written_in, FORMAT):
        if step := _STEPS[old_format].get(record["event"]):
            record = step(record)
    return record
