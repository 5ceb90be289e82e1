"""What a season has to say to the draw of its next night. Entrants have the names that are shown."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product
from statistics import mean

from crokiclock import Refusal
from crokiclock.archive import selection
from crokiclock.archive.questions import Archive
from crokiclock.engine.names import identity
from crokiclock.engine.sides import A, B
from crokiclock.results.people import team_of
from crokiclock.secretary import gathering
from crokiclock.store.season_files import read_seasons
from crokiclock.tournament.draws.variety import TimesMet
from crokiclock.tournament.entrants import entrant_key

Ranks = dict[bool, dict[str, int]]  # for singles and for doubles, by the identity of a shown name


def ranks_so_far(archive: Archive) -> Ranks:
    """Where doubles are apart, each table stands in for the other for someone who is only in one."""
    season = gathering.current(archive, read_seasons(archive.folder)[0])
    if season is None:
        raise Refusal("there is no season to seed from; set one up on the Season page, or draw without")
    tables = gathering.gather(archive, season).tables
    ranks: Ranks = {False: {}, True: {}}
    for is_doubles, found in ranks.items():
        for table in sorted(tables, key=lambda table: table.nights[0].is_doubles != is_doubles):
            for row in table.rows:
                found.setdefault(identity(row.player.name), row.rank)
    return ranks


def seeded(entrants: Sequence[str], ranks: Ranks) -> list[str]:
    """The best first. A team goes by its partners' mean rank, and a newcomer comes after everyone."""

    def rank_of(entrant: str) -> float:
        people = entrant_key(entrant)
        table = ranks[len(people) > 1]
        return mean(table.get(person, len(table) + 1) for person in people)

    return sorted(entrants, key=rank_of)


def times_met(archive: Archive, today: str) -> TimesMet | None:
    """In the season that today is in, or with no date the current one. None if there is none."""
    seasons, _ = read_seasons(archive.folder)
    running = [season for season in seasons if season.spans(today)]
    season = next(iter(running), None) if today else gathering.current(archive, seasons)
    if season is None:
        return None
    nights = gathering.nights_in(archive, selection.between(season.first, season.last))
    nights = [night for night in nights if season.spans(night.date) and night.key not in season.left_out]
    meetings: Counter[tuple[bool, str, str]] = Counter()
    for game in gathering.games_in(archive, nights):
        if game.result.counted_games:
            a, b = team_of(game.result.setup, A), team_of(game.result.setup, B)
            meetings.update((len(a) > 1, *pair) for pair in (*product(a, b), *product(b, a)))
    people_in = cache(entrant_key)

    def count(one: str, other: str) -> int:
        a, b = people_in(one), people_in(other)
        return sum(meetings[len(a) > 1, first, second] for first, second in product(a, b))

    return count
