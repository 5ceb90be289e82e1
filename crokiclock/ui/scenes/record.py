"""What the start screen says of the two sides' games against each other."""

from typing import NamedTuple

from crokiclock.app.session import Session
from crokiclock.engine.sides import A, B, Side, leader
from crokiclock.players.roster import NOT_PEOPLE, identity
from crokiclock.ui import words


class RecordInWords(NamedTuple):
    lines: tuple[str, ...] = ()  # one, or none while a side is nobody
    next_starter: Side | None = None  # the side that did not start their last match


def record_of_next_match(session: Session) -> RecordInWords:
    recorded = session.preferences.next_setup()
    if any(identity(recorded.side_name(side)) in NOT_PEOPLE for side in Side):
        return RecordInWords()
    # Sides that the settings name after people were never chosen, so they are shown only a record of games.
    were_chosen = any(recorded.players)
    meetings = session.scorebook.meetings(recorded, session.roster)
    if meetings is None:
        return RecordInWords(("Reading their record…",) if were_chosen else ())
    record = meetings.rivalry
    if record is None or not record.games:
        return RecordInWords(("Their first game",) if were_chosen else ())

    ahead = leader(record.wins)
    if ahead is None:
        line = f"Level at {record.wins[A]}-{record.wins[B]}"
    else:
        name = words.name(session.roster.shown_setup(recorded).side_name(ahead))
        verb = "lead" if words.BETWEEN_PARTNERS in name else "leads"
        line = f"{name} {verb} {record.wins[ahead]}-{record.wins[ahead.other]}"
    if record.draws and record.games < 1000:  # beyond that there is no room
        line += f", {record.draws} tied"
    return RecordInWords((line,), None if meetings.last_starter is None else meetings.last_starter.other)
