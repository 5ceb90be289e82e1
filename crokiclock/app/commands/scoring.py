"""Commands that score the round on the board."""

from dataclasses import dataclass

from crokiclock.app.command import Command
from crokiclock.app.session import Session
from crokiclock.engine import events
from crokiclock.engine.match import Match
from crokiclock.engine.scoring import Values


class OpenEntry(Command[None]):
    """Allowed at any moment of a round, so that a wrong count of shots never blocks the scoring."""

    def carry_out(self, session: Session) -> None:
        if session.stage != "entry":
            session.record(events.EntryOpened(session.now))


class LeaveEntry(Command[None]):
    def carry_out(self, session: Session) -> None:
        session.record(events.EntryLeft(session.now))


@dataclass(frozen=True)
class ScoreRound(Command[None]):
    values: Values

    def carry_out(self, session: Session) -> None:
        session.record(events.RoundScored(session.now, self.values))


class CallGame(Command[None]):
    """Ends the game once time is up: "No more rounds"."""

    def carry_out(self, session: Session) -> None:
        if would_invent_a_result(session.match):
            session.record(events.MatchAbandoned(session.now))
        else:
            session.record(events.GameCalled(session.now))


def would_invent_a_result(match: Match) -> bool:
    """Unplayed rounds may be shared out, but a club night's game with none played at all has no score."""
    return match.booking is not None and not any(game.rounds for game in match.card.games)
