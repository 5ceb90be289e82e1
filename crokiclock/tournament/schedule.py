"""The pairings as they are drawn, in each order that is asked for. A card changes none of this."""

from collections.abc import Callable, Collection, Hashable, Iterable
from functools import cached_property
from typing import TypeVar

from crokiclock.tournament.sheet import Pairing, PoolKey

Key = TypeVar("Key", bound=Hashable)


class Schedule:
    """Every list is in the order of play."""

    def __init__(self, pairings: Collection[Pairing]) -> None:
        self._pairings = pairings

    @cached_property
    def in_order(self) -> list[Pairing]:
        """By game and board, with byes last. A knock-out keeps the order of its bracket, byes and all."""

        def place(pairing: Pairing) -> tuple[int, bool, bool, int]:
            if pairing.round_of:
                return pairing.game, False, False, 0
            return pairing.game, True, pairing.is_bye, pairing.board or 0

        return sorted(self._pairings, key=place)

    @cached_property
    def by_game(self) -> dict[int, list[Pairing]]:
        return self._grouped(lambda pairing: [pairing.game])

    @cached_property
    def by_board(self) -> dict[int, list[Pairing]]:
        return self._grouped(lambda pairing: [pairing.board] if pairing.board else [])

    @cached_property
    def by_pool(self) -> dict[PoolKey, list[Pairing]]:
        return self._grouped(lambda pairing: [pairing.pool_key])

    @cached_property
    def by_entrant(self) -> dict[str, list[Pairing]]:
        return self._grouped(lambda pairing: pairing.entrants)

    @cached_property
    def pools_with_byes(self) -> set[PoolKey]:
        return {pairing.pool_key for pairing in self._pairings if pairing.is_bye}

    @cached_property
    def first_games(self) -> dict[str, int]:
        """By stage."""
        return {pairing.stage: pairing.game for pairing in reversed(self.in_order)}

    def _grouped(self, keys_of: Callable[[Pairing], Iterable[Key]]) -> dict[Key, list[Pairing]]:
        groups: dict[Key, list[Pairing]] = {}
        for pairing in self.in_order:
            for key in keys_of(pairing):
                groups.setdefault(key, []).append(pairing)
        return groups
