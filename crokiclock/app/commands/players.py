"""Commands that change the roster. They name a player by `recorded_as`, which no rename can outdate."""

from dataclasses import dataclass

from crokiclock import Refusal
from crokiclock.app.command import Command
from crokiclock.app.session import Session
from crokiclock.players import changes
from crokiclock.players.roster import Player, Roster, identity


@dataclass(frozen=True)
class AddPlayers(Command[list[Player]]):
    """All of them, or none if one name won't do."""

    names: tuple[str, ...]

    def carry_out(self, session: Session) -> list[Player]:
        roster, added = changes.add(session.roster, self.names)
        _keep(session, roster)
        return added


class AddGuest(Command[Player]):
    def carry_out(self, session: Session) -> Player:
        roster, guest = changes.add_guest(session.roster)
        _keep(session, roster)
        return guest


@dataclass(frozen=True)
class RenamePlayer(Command[None]):
    recorded_as: str
    name: str

    def carry_out(self, session: Session) -> None:
        player = _find(session, self.recorded_as)
        _keep(session, changes.rename(session.roster, player, self.name, only_in_results(session)))


@dataclass(frozen=True)
class RespellEntrant(Command[None]):
    """A club night knows its people only by their shown names."""

    shown_name: str
    name: str

    def carry_out(self, session: Session) -> None:
        _keep(session, changes.respell(session.roster, self.shown_name, self.name))


@dataclass(frozen=True)
class MergePlayers(Command[None]):
    """The first player's results become the second's."""

    recorded_as: str
    into: str

    def carry_out(self, session: Session) -> None:
        player, into = _find(session, self.recorded_as), _find(session, self.into)
        _keep(session, changes.merge(session.roster, player, into))


@dataclass(frozen=True)
class TakeMergeBack(Command[None]):
    """For one of `Roster.merged_into`. Matches played since the merge stay with the player who was picked."""

    recorded_as: str

    def carry_out(self, session: Session) -> None:
        _keep(session, changes.take_merge_back(session.roster, session.roster.entry(self.recorded_as)))


@dataclass(frozen=True)
class SetRetired(Command[None]):
    recorded_as: str
    retired: bool

    def carry_out(self, session: Session) -> None:
        _keep(session, changes.set_retired(session.roster, _find(session, self.recorded_as), self.retired))


@dataclass(frozen=True)
class TakeInRoster(Command[None]):
    """From a backup, this box's or another's."""

    roster: Roster

    def carry_out(self, session: Session) -> None:
        _keep(session, changes.take_in(session.roster, self.roster))


class CountAgain(Command[None]):
    """Has the records and standings added up afresh, once journals have been put into the data folder."""

    def carry_out(self, session: Session) -> None:
        session.scorebook.forget()


def only_in_results(session: Session) -> tuple[Player, ...]:
    """People who have played, but are on no list. None is known until the matches have been counted."""
    return session.roster.only_in_results(session.scorebook.recorded_names(session.roster) or ())


def _find(session: Session, recorded_as: str) -> Player:
    name = session.roster.shown(recorded_as)
    if listed := session.roster.named(name):
        return listed
    for player in only_in_results(session):
        if identity(player.name) == identity(name):
            return player
    raise Refusal("There is no such player. Choose one from the list.")


def _keep(session: Session, roster: Roster) -> None:
    preferences = session.preferences
    preferences.player_list.keep(roster)
    preferences.keep_players(preferences.players)  # someone seated may have been merged or retired
