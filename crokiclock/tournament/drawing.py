"""Turns the draws' lists of names into pairings, with ids, game numbers and boards."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from itertools import count

from crokiclock import Refusal
from crokiclock.engine.sides import Pair
from crokiclock.tournament.cards import Card, forfeit_card
from crokiclock.tournament.draws import knock_out, partners, pools, round_robin, swiss
from crokiclock.tournament.draws.history import History, Slot
from crokiclock.tournament.entrants import Lineup, members
from crokiclock.tournament.events import CardEntered, Draw, Pool, Stage
from crokiclock.tournament.limits import MAX_BOARDS, MAX_PAIRINGS, MAX_POOLS
from crokiclock.tournament.plan import Plan
from crokiclock.tournament.sheet import Pairing
from crokiclock.tournament.state import Tournament

Sides = Pair[Lineup]
Origins = Mapping[str, Hashable]  # by entrant, the pool that they have come from


class Draft:
    """A `Draw` in the making. `standing` are the pairings that it must leave their boards."""

    def __init__(self, first_id: int, absent: Collection[str] = (), standing: Iterable[Pairing] = ()) -> None:
        self.ids = count(first_id)
        self.absent = absent
        self.added: list[Pairing] = []
        self.dropped: list[int] = []
        self.cards: list[CardEntered] = []
        self._in_use: dict[int, set[int | None]] = defaultdict(set)  # boards, by game
        for pairing in standing:
            self._in_use[pairing.game].add(pairing.board)

    def add(
        self, pool: Pool, game: int, board: int | None, sides: Sides, round_of: int | None = None
    ) -> Pairing:
        pairing = Pairing(next(self.ids), game, board, *sides, pool.stage, pool.name, round_of, pool.division)
        self.added.append(pairing)
        self._in_use[game].add(board)
        return pairing

    def add_slots(
        self, pool: Pool, first_game: int, boards: Sequence[int], slots: Iterable[Sequence[Sides]]
    ) -> None:
        for game, slot in enumerate(slots, first_game):
            for board, sides in zip(boards, slot, strict=False):
                self.add(pool, game, board, sides)

    def first_free(self, game: int, boards: Sequence[int]) -> tuple[int, int]:
        """The first game from this one on in which one of these boards is free, and that board."""
        return next(
            (later, board) for later in count(game) for board in boards if board not in self._in_use[later]
        )

    def add_swiss_round(self, pool: Pool, game: int, boards: Sequence[int], drawn: swiss.SwissRound) -> None:
        for first, second in drawn.meetings:
            game, board = self.first_free(game, boards)
            self.add(pool, game, board, ((first,), (second,)))
        if drawn.bye:
            self.add_swiss_bye(pool, game, drawn.bye)

    def add_swiss_bye(self, pool: Pool, game: int, name: str) -> None:
        bye = self.add(pool, game, None, ((name,), ()))
        self.cards.append(CardEntered(bye.id, Card(pool.plan.bye_points, 0, pool.plan.bye_twenties)))

    def add_knock_out_round(
        self, pool: Pool, game: int, boards: Sequence[int], bracket: Sequence[str | None], round_of: int
    ) -> int:
        """Byes are pairings too, and all are in the bracket's order, so the next round can be read off.

        Returns the round's last game.
        """
        for neighbours in zip(bracket[::2], bracket[1::2], strict=True):
            names = [name for name in neighbours if name]
            if len(names) == 2:
                game, board = self.first_free(game, boards)
                self.add_knock_out_game(pool, game, board, names, round_of)
            elif names:
                self.add(pool, game, None, (tuple(names), ()), round_of)
        return game

    def add_knock_out_game(
        self, pool: Pool, game: int, board: int | None, names: Iterable[str], round_of: int | None
    ) -> None:
        better, *worse = sorted(names, key=pool.entrants.index)  # the better seed starts
        pairing = self.add(pool, game, board, ((better,), tuple(worse)), round_of)
        if worse and any(name in self.absent for name in pairing.entrants):
            self.add_walkover(pool, pairing)

    def add_walkover(self, pool: Pool, pairing: Pairing) -> None:
        """If both sides have gone, `a` goes through, and gives up the next round in its turn."""
        card = forfeit_card("b" if set(pairing.b) & set(self.absent) else "a", pool.plan.walkover_points)
        self.cards.append(CardEntered(pairing.id, card))

    def finished(self) -> Draw:
        return Draw(tuple(self.added), tuple(self.dropped), tuple(self.cards))


def as_sides(slots: Iterable[Slot]) -> list[list[Sides]]:
    return [[((first,), (second,)) for first, second in slot] for slot in slots]


def new_pools(stage: str, division: str, entrants: Sequence[str], plan: Plan, graded: bool) -> list[Pool]:
    """Checks that the plan suits the entrants, who come best first, and puts them in pools."""
    plan.check()
    needed = plan.board_players * plan.pools
    if len(entrants) < needed:
        what = f"{plan.pools} pools need" if plan.pools > 1 else "this draw needs"
        where = f" in {division}" if division else ""
        cure = "add players or use fewer pools" if plan.pools > 1 else "add players"
        raise Refusal(f"{what} at least {needed} entrants{where}, not {len(entrants)}; {cure}")
    if plan.pairing == "knock-out" and plan.pools > 1 and not graded:
        raise Refusal("a knock-out has no pools, unless they are the grades of a later stage; ask for one")
    check_not_teams(entrants, plan)
    divide = pools.graded_pools if graded else pools.level_pools
    named = zip(pools.pool_names(plan.pools), divide(entrants, plan.pools), strict=True)
    return [Pool(name, tuple(names), stage, plan, division, graded) for name, names in named]


def check_not_teams(entrants: Iterable[str], plan: Plan) -> None:
    for entrant in entrants:
        if plan.pairing == "partners" and len(members(entrant)) > 1:
            raise Refusal(f"{entrant} is a fixed team, but here partners change; list each player alone")


def check_size(stage: Stage, earlier_pairings: int) -> None:
    if len(stage.pools) > MAX_POOLS:
        raise Refusal(f"a stage has at most {MAX_POOLS} pools in all its divisions; use fewer")
    pairings = earlier_pairings + sum(map(_pairings_needed, stage.pools))
    if pairings > MAX_PAIRINGS:
        raise Refusal(f"that makes {pairings:,} pairings, and {MAX_PAIRINGS:,} is the most; play fewer games")


def _pairings_needed(pool: Pool) -> int:
    size = len(pool.entrants)
    if pool.plan.pairing == "knock-out":
        return size
    return size * pool.plan.games_each(size) // pool.plan.board_players


def draw_stage(draft: Draft, stage: Stage, game: int, origins: Origins) -> None:
    """Each pool has a run of the room's boards, so each division has one too."""
    boards = min(pool.plan.boards or MAX_BOARDS for pool in stage.pools)
    if boards < len(stage.pools):
        raise Refusal(f"{len(stage.pools)} pools need a board each; use more boards or fewer pools")
    shares = pools.share_boards([pool.boards_wanted for pool in stage.pools], boards)
    for pool, share in zip(stage.pools, shares, strict=True):
        draw_pool(draft, pool, game, share, origins)


def draw_pool(draft: Draft, pool: Pool, game: int, boards: Sequence[int], origins: Origins) -> None:
    """The whole of a round robin, or the first round of a Swiss or a knock-out."""
    plan = pool.plan
    if plan.pairing == "knock-out":
        bracket = knock_out.kept_apart(pool.entrants, origins)
        draft.add_knock_out_round(pool, game, boards, bracket, len(bracket))
        return
    present = [name for name in pool.entrants if name not in draft.absent]
    if len(present) < plan.board_players:
        return
    games = plan.games_each(len(present))
    if plan.pairing == "round-robin":
        draft.add_slots(pool, game, boards, as_sides(round_robin.draw(present, games, len(boards))))
    elif plan.pairing == "partners":
        draft.add_slots(pool, game, boards, partners.draw(present, games, len(boards)))
    else:
        draft.add_swiss_round(pool, game, boards, swiss.draw_round(present, History(), games - 1))


def usable_boards(tournament: Tournament, pool: Pool) -> list[int]:
    """The pool's own boards, and then the spare ones. It is empty if other pools have taken them all over.

    A board is spare unless another pool still has a game at it, or it is another division's.
    """
    own = {pairing.board for pairing in tournament.pairings_in(pool)}
    taken: set[int | None] = set()
    for other in tournament.stage.pools:
        if other.key != pool.key:
            pairings = tournament.pairings_in(other)
            taken.update(pairing.board for pairing in pairings if pairing.game >= tournament.game)
            if other.division != pool.division:
                taken.update(pairing.board for pairing in pairings if pairing.board not in own)
    free = [board for board in all_boards(pool) if board not in taken]
    return sorted(free, key=lambda board: board not in own)


def all_boards(pool: Pool) -> list[int]:
    return list(range(1, (pool.plan.boards or MAX_BOARDS) + 1))
