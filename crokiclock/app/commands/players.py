"""Commands that change the roster. The rules are in `crokiclock.players`."""

from collections.abc import Callable
from dataclasses import dataclass

from crokiclock.app.command import Command
from crokiclock.app.session import Session
from crokiclock.players import changes, newcomers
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


@dataclass(frozen=True)
class AddPlayers(Command[list[Player]]):
    """All of them, or none if one name won't do. Nothing is asked, so a doubtful name is someone new."""

    names: tuple[str, ...]

    def carry_out(self, session: Session) -> list[Player]:
        roster, added = session.roster, []
        for name in self.names:
            roster, players, _ = newcomers.add(roster, name, recorded_names=(), answers=None)
            added.append(players[name])
        ChangeRoster(lambda _: roster).carry_out(session)
        return added


class AddGuest(Command[Player]):
    def carry_out(self, session: Session) -> Player:
        roster, guest = changes.add_guest(session.roster)
        ChangeRoster(lambda _: roster).carry_out(session)
        return guest


class CountAgain(Command[None]):
    """Has the panel ask the archive afresh, once something else has changed a result."""

    def carry_out(self, session: Session) -> None:
        session.scorebook.forget()
