"""Who played for a side, as the figures count them."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from crokiclock.engine.result import MatchResult
from crokiclock.engine.setup import MatchSetup
from crokiclock.engine.sides import Players, Side, as_players
from crokiclock.players.roster import NOT_PEOPLE, Roster, identity

_ANY_GUEST = re.compile(r"Guest [0-9] #.{1,8}")
Team = tuple[str, ...]  # a side's identities, sorted, so that it is no matter which partner sat where


class Person(NamedTuple):
    identity: str  # the same for every spelling of the name
    name: str
    seats: tuple[int, ...]


def people_of(setup: MatchSetup, side: Side) -> tuple[Person, ...]:
    """Its players. A side with none counts as one person, under the side's name, as the box shows it."""
    seats = setup.rules.seats(side)
    return _people_in(seats, tuple([setup.players[seat] for seat in seats]), setup.names[side])


def team_of(setup: MatchSetup, side: Side) -> Team:
    return tuple(sorted([person.identity for person in people_of(setup, side)]))


def is_against_oneself(setup: MatchSetup) -> bool:
    """As after a merge of two who had played each other. Such a game counts for nothing."""
    return share_someone(people_of(setup, Side.A), people_of(setup, Side.B))


def share_someone(people: tuple[Person, ...], opponents: tuple[Person, ...]) -> bool:
    for person in people:
        for opponent in opponents:
            if person.identity == opponent.identity:
                return True
    return False


@lru_cache(maxsize=4096)  # a long list asks about the same few sides
def _people_in(seats: tuple[int, ...], players: tuple[str, ...], side_name: str) -> tuple[Person, ...]:
    seated = zip(seats, players, strict=True)
    people = [Person(identity(name), name, (seat,)) for seat, name in seated if name]
    if not people:
        return (Person(identity(side_name), side_name, seats),)
    if len(people) == 2 and people[0].identity == people[1].identity:  # one person in both partners' seats
        return (people[0]._replace(seats=seats),)
    return tuple(people)


def with_guests_apart(result: MatchResult) -> MatchSetup:
    """The result's set-up, in which anyone who is only called "Guest" has a name of their own.

    The box numbers its guests. But a settings file may list a player "Guest", who is someone new each time.
    """
    guest_seats = _guest_seats(result.setup.players)
    if not guest_seats:
        return result.setup
    players = list(result.setup.players)
    for count, seat in enumerate(guest_seats, 1):
        players[seat] = f"Guest {count} #{result.origin.id[:8]}"
    return replace(result.setup, players=as_players(players))


@lru_cache(maxsize=1024)
def _guest_seats(players: Players) -> tuple[int, ...]:
    return tuple(seat for seat, name in enumerate(players) if identity(name) == "guest")


def is_somebody(name: str) -> bool:
    """False for a side's place, and for a guest who has no number of their own."""
    return identity(name) not in NOT_PEOPLE and not _ANY_GUEST.fullmatch(name)


def is_retired(roster: Roster, name: str) -> bool:
    """`name` is as it is shown, or is its identity."""
    player = roster.named(name)
    return player is not None and player.retired
