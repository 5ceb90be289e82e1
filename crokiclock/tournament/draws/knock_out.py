"""The bracket of a knock-out. Neighbours in it meet, and then neighbouring winners do."""

from collections.abc import Hashable, Mapping, Sequence


def bracket(seeds: Sequence[str]) -> list[str | None]:
    """Keeps the best apart for longest: eight are placed 1 8 4 5 2 7 3 6. None is a bye for its neighbour."""
    places = [0]
    while len(places) < len(seeds):
        last = 2 * len(places) - 1
        places = [place for better in places for place in (better, last - better)]
    return [seeds[place] if place < len(seeds) else None for place in places]


def kept_apart(seeds: Sequence[str], pools: Mapping[str, Hashable]) -> list[str | None]:
    """The bracket, with as few as can be meeting someone from their own pool in the first round.

    Where two would, the worse changes places with the nearest seed who is in a game with nobody from that
    pool. If there is no such game, the pool has more than half of the players, and some of them must meet.
    """
    places = bracket(seeds)
    pool_at = [pools.get(name, name) if name else None for name in places]
    seed_at = [seeds.index(name) if name else 0 for name in places]
    lower_places = [place for place in range(1, len(places), 2) if places[place]]
    for place in sorted(lower_places, key=lambda place: -seed_at[place]):
        pool = pool_at[place]
        others = [other for other in lower_places if pool not in (pool_at[other - 1], pool_at[other])]
        if pool == pool_at[place - 1] and others:
            _, nearest = min((abs(seed_at[other] - seed_at[place]), other) for other in others)
            places[place], places[nearest] = places[nearest], places[place]
            pool_at[place], pool_at[nearest] = pool_at[nearest], pool_at[place]
    return places
