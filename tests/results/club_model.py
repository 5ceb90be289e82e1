"""What a club's record should say, kept as plainly as can be. It uses nothing of the product's."""

from collections import Counter
from dataclasses import dataclass, field

ROUND_POINTS = {"a": (2, 0), "=": (1, 1), "b": (0, 2)}


@dataclass
class Game:
    """People go by keys that never change. `card` is the organiser's, and `rounds` are a box's."""

    a: str
    b: str
    card: tuple[int, int] | None = None
    rounds: str = ""
    match_id: str = ""

    @property
    def score(self):
        if self.card or not self.rounds:
            return self.card
        return tuple(sum(ROUND_POINTS[each][side] for each in self.rounds) for side in (0, 1))

    def clear(self):
        self.card, self.rounds, self.match_id = None, "", ""


@dataclass
class Night:
    games: dict[tuple[int, int], Game]  # by game and board
    left_out: bool = False


@dataclass
class People:
    names: dict[str, str] = field(default_factory=dict)
    merged_into: dict[str, str] = field(default_factory=dict)

    def person(self, key):
        return self.person(self.merged_into[key]) if key in self.merged_into else key

    def name(self, key):
        return self.names[self.person(key)]

    @property
    def keys(self):
        return [key for key in self.names if key not in self.merged_into]


@dataclass
class Book:
    nights: dict[str, Night] = field(default_factory=dict)
    friendlies: list[Game] = field(default_factory=list)

    @property
    def games(self):
        return [*self.friendlies, *(game for night in self.nights.values() for game in night.games.values())]

    def results(self, people):
        """Each game that counts, as both names and both scores."""
        left_out = [
            id(game) for night in self.nights.values() if night.left_out for game in night.games.values()
        ]
        return Counter(
            (people.name(game.a), people.name(game.b), *game.score)
            for game in self.games
            if game.score and id(game) not in left_out
        )

    def totals(self, people):
        """Each player's games and points. A game between two who are now one person is no game."""
        return totals_of(each for each in self.results(people).elements() if each[0] != each[1])


def totals_of(results):
    games, points = Counter(), Counter()
    for a, b, a_points, b_points in results:
        games.update([a, b])
        points.update({a: a_points, b: b_points})
    return {name: (games[name], points[name]) for name in games}
