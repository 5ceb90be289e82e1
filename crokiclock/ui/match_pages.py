"""The two pages that a match opens by itself: scoring the round on the board, and the final card."""

from crokiclock.app.commands.lifecycle import PutMatchAway
from crokiclock.app.commands.scoring import LeaveEntry, ScoreRound
from crokiclock.app.commands.undo import Undo
from crokiclock.app.session import Session
from crokiclock.engine.result import result_of
from crokiclock.engine.scoring import Values
from crokiclock.ui import words
from crokiclock.ui.card import FinalCard
from crokiclock.ui.entry import Entry
from crokiclock.ui.pages import Close, Move, Stay, attempt


def undo(session: Session) -> Move:
    """Takes back the last thing done, and says what it was."""
    taken_back = session.run(Undo())
    return Close(f"Undid {words.undoable(taken_back.event, taken_back.match)}")


class RoundEntry(Entry):
    def __init__(self, session: Session) -> None:
        self._session, match = session, session.match
        assert match.draft is not None, "the round is not being scored"
        super().__init__(lambda: session.match, match.round_number, match.draft, self._score)

    def _score(self, values: Values) -> Move:
        session = self._session
        session.run(ScoreRound(values))
        # The large game clock leaves no room for the last round's result, so it is said instead.
        match = session.match
        shows_large_clock = match.play.clock.off and bool(match.game_left_ms(session.now))
        if shows_large_clock and match.phase == "ready" and match.card.game.rounds:
            score = match.card.game.rounds[-1].score
            return Stay(f"Round {self.round_number}: {words.pays(score, match)}")
        return Stay()

    def slap(self, button: int) -> None:
        """The match answers it, since entry may be open only because the knob was brushed."""

    def leave(self) -> Move:
        """A round with no discs left can't be played on, so its last shot is undone."""
        if self._session.match.play.complete:
            return undo(self._session)
        return attempt(self._session, LeaveEntry(), Stay())


class MatchCard(FinalCard):
    def __init__(self, session: Session) -> None:
        super().__init__(lambda: result_of(session.match), click_hint="Click: done", hold_hint="Hold: undo")
        self._session = session

    def click(self) -> Move:
        return attempt(self._session, PutMatchAway(), Stay())

    def hold(self) -> Move:
        return undo(self._session)
