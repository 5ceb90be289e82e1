"""The players, and what each name in a journal is shown as.

Journals hold names as text, and are never rewritten. So a player has two texts: `recorded_as`, which goes
into journals and never changes, and `name`, which is shown. A rename or a merge alters only the roster.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from crokiclock import Refusal
from crokiclock.engine import names
from crokiclock.engine.result import MatchResult
from crokiclock.engine.setup import MatchSetup
from crokiclock.engine.sides import A, B, as_players

MAX_PLAYERS = 1000  # stored, with the guests, the retired and the merged
GUESTS_ON_OFFER = 4
NOT_PEOPLE = ("left", "right", "guest")  # as identities. Results under these names are many people's.
identity = lru_cache(maxsize=4096)(names.identity)  # every change of the roster asks about the same names


@dataclass(frozen=True, order=True)
class PlayerId:
    """Who someone is. No rename changes it, and it is not text, so it can't pass for a name on a screen."""

    key: str
    recorded_as: str = field(compare=False)

    @classmethod
    def of(cls, recorded_as: str) -> "PlayerId":
        return cls(identity(recorded_as), recorded_as)


@dataclass(frozen=True)
class Player:
    recorded_as: str
    name: str
    guest: bool = False  # and not yet named
    retired: bool = False
    merged_into: str = ""  # the `recorded_as` of the player whose results these now are

    @property
    def id(self) -> PlayerId:
        return PlayerId.of(self.recorded_as)


@dataclass(frozen=True)
class Roster:
    """`stored` is what the data folder holds. A name that is not there stands for itself.

    Raises ValueError if there are too many, someone is there twice, or a merge leads to nobody.
    """

    stored: tuple[Player, ...] = ()
    in_settings: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if len(self.stored) > MAX_PLAYERS:
            raise ValueError("there are too many players")
        if len(self._by_record) != len(self.stored):
            raise ValueError("a player is there twice")
        for player in self.stored:
            self._after_merges(player)

    def entry(self, recorded_name: str) -> Player:
        """The name's own entry, even if it has been merged into another."""
        return self._by_record.get(identity(recorded_name)) or Player(recorded_name, recorded_name)

    def player(self, recorded_name: str) -> Player:
        """Whose results those under this name are."""
        if stored := self._by_record.get(identity(recorded_name)):
            return self._after_merges(stored)
        return self._stored_by_name.get(identity(recorded_name)) or Player(recorded_name, recorded_name)

    def with_id(self, player_id: PlayerId) -> Player:
        """It follows merges."""
        return self.player(player_id.recorded_as)

    def shown_as(self, shown_name: str) -> Player:
        """Whoever a result shows under this name, whether or not they are on the list."""
        return self.named(shown_name) or self.player(shown_name)

    def shown(self, recorded_name: str) -> str:
        """It follows renames and merges. No two people are shown alike, and an empty seat stays ""."""
        return self.player(recorded_name).name

    def recorded(self, shown_name: str) -> str:
        """The reverse of `shown`: what a journal should hold for this name."""
        return self.shown_as(shown_name).recorded_as

    def shown_setup(self, setup: MatchSetup) -> MatchSetup:
        """With the names that are shown. It must never be recorded, or shown a second time."""
        if not self.stored:
            return setup
        players = as_players(self.shown(name) for name in setup.players)
        side_names = (self.shown(setup.names[A]), self.shown(setup.names[B]))
        if (players, side_names) == (setup.players, setup.names):
            return setup
        return replace(setup, players=players, names=side_names)

    def shown_result(self, result: MatchResult) -> MatchResult:
        setup = self.shown_setup(result.setup)
        return result if setup is result.setup else result._replace(setup=setup)

    def named(self, shown_name: str) -> Player | None:
        """The one of `everyone` who is shown so, in any capitals, spacing or apostrophes."""
        return self._everyone_by_name.get(identity(shown_name))

    @cached_property
    def everyone(self) -> tuple[Player, ...]:
        """Those of the settings first, then the rest in the order in which they came, each once."""
        from_settings = [self.player(name) for name in self.in_settings if not self.entry(name).merged_into]
        return _each_once([*from_settings, *(player for player in self.stored if not player.merged_into)])

    @cached_property
    def on_offer(self) -> tuple[Player, ...]:
        """Those who can be picked. Of the guests, only the latest few are likely still to be in the room."""
        playing = [player for player in self.everyone if not player.retired]
        guests = [player for player in playing if player.guest]
        gone_home = set(guests[:-GUESTS_ON_OFFER])
        return tuple(player for player in playing if player not in gone_home)

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(player.name for player in self.everyone)

    def is_one_person(self, recorded_name: str, other_recorded_name: str) -> bool:
        return identity(self.shown(recorded_name)) == identity(self.shown(other_recorded_name))

    def identities_of(self, recorded_name: str) -> set[str]:
        """Of every name under which journals may hold this player."""
        name = self.shown(recorded_name)
        found = set(self._records_by_name.get(identity(name), ()))
        if self.is_one_person(name, recorded_name):  # unless the shown name was once somebody else's
            found.add(identity(name))
        return found

    def merged_into(self, player: Player) -> list[Player]:
        """Those whose merges into this player could be taken back."""
        return [each for each in self.stored if identity(each.merged_into) == identity(player.recorded_as)]

    def only_in_results(self, recorded_names: Iterable[str]) -> tuple[Player, ...]:
        """The people behind these names who are on no list."""
        names = (name for name in recorded_names if identity(name) not in NOT_PEOPLE)
        return _each_once(self.player(name) for name in names if not self.named(self.shown(name)))

    def with_entries(self, *players: Player) -> "Roster":
        """Each takes the place of their earlier entry, or else goes last. Raises Refusal if it is full."""
        entries = {player.id: player for player in (*self.stored, *players)}
        if len(entries) > MAX_PLAYERS:
            raise Refusal(f"The box holds at most {MAX_PLAYERS} players. Rename one who no longer plays.")
        return replace(self, stored=tuple(entries.values()))

    @cached_property
    def _by_record(self) -> dict[str, Player]:
        return {identity(player.recorded_as): player for player in self.stored}

    @cached_property
    def _records_by_name(self) -> dict[str, list[str]]:
        records: dict[str, list[str]] = {}
        for record, player in self._by_record.items():
            records.setdefault(identity(self._after_merges(player).name), []).append(record)
        return records

    @cached_property
    def _stored_by_name(self) -> dict[str, Player]:
        return {identity(player.name): player for player in self.stored if not player.merged_into}

    @cached_property
    def _everyone_by_name(self) -> dict[str, Player]:
        return {identity(player.name): player for player in self.everyone}

    def _after_merges(self, player: Player) -> Player:
        for _ in self.stored:  # a longer chain of merges than this would be a ring
            if not player.merged_into:
                return player
            player = self._by_record.get(identity(player.merged_into), player)
        raise ValueError("a merge leads to nobody")


def _each_once(players: Iterable[Player]) -> tuple[Player, ...]:
    by_name: dict[str, Player] = {}
    for player in players:
        by_name.setdefault(identity(player.name), player)
    return tuple(by_name.values())
