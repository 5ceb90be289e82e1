"""The command that keeps games and clocks of one's own."""

from dataclasses import dataclass

from crokiclock import Refusal
from crokiclock.app.command import Command
from crokiclock.app.session import Session
from crokiclock.settings.own_games import OwnGames, Playable


@dataclass(frozen=True)
class KeepOwnGames(Command[None]):
    """`after` has been read away from the loop, as a change to `before`. A match in play keeps its rules."""

    before: OwnGames
    after: Playable

    def carry_out(self, session: Session) -> None:
        self.check(session)
        session.own_games.keep(self.after.own)
        session.preferences.keep_own_games(self.after)

    def check(self, session: Session) -> None:
        if session.own_games.contents != self.before:
            raise Refusal("Another phone has just changed the games. Try again.")
        if not session.own_games.may_be_saved:
            raise Refusal("games.json is from a newer crokiclock. Upgrade to change the games.")
