"""Commands that change the roster. The rules are in `crokiclock.players`."""

from collections.abc import Callable
from dataclasses import dataclass

from crokiclock.app.command import Command
from crokiclock.app.session import Session
from crokiclock.players import changes
from crokiclock.players.roster import Player, Roster


@dataclass(frozen=True)
class ChangeRoster(Command[Roster]):
    """`change` is given the roster as it is by then, and may refuse."""

    change: Callable[[Roster], Roster]

    def carry_out(self, session: Session) -> Roster:
        roster, preferences = self.change(session.roster), session.preferences
        if roster != session.roster:
            preferences.player_list.keep(roster)
            preferences.keep_players(preferences.players)  # someone seated may have been merged or retired
        return session.roster


class AddGuest(Command[Player]):
    def carry_out(self, session: Session) -> Player:
        roster, guest = changes.add_guest(session.roster)
        ChangeRoster(lambda _: roster).carry_out(session)
        return guest


@dataclass(frozen=True)
class CountAgain(Command[None]):
    """Has the panel ask the archive afresh, once something else has changed a result."""

    restored_numbers: tuple[int, ...] = ()  # of matches that are the box's own from now on

    def carry_out(self, session: Session) -> None:
        if self.restored_numbers:
            session.recorder.add_numbers(self.restored_numbers)
        session.scorebook.forget()
