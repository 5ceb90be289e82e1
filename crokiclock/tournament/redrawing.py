"""Draws the rest of one pool again, after someone has come or gone.

What has been played stands, and so does the present game, since people are already at its boards. Until that
game is under way, those who would sit it out are given any free board.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from crokiclock.tournament.drawing import Draft, Sides, all_boards, as_sides, usable_boards
from crokiclock.tournament.draws import partners
from crokiclock.tournament.draws.history import History, Slot
from crokiclock.tournament.draws.matching import pair_up
from crokiclock.tournament.draws.round_robin import Remainder
from crokiclock.tournament.draws.starts import share_starts
from crokiclock.tournament.events import Draw, Pool
from crokiclock.tournament.sheet import Pairing
from crokiclock.tournament.state import Tournament


def redraw(tournament: Tournament, name: str, plays_this_game: bool = True) -> Draw:
    """`tournament` already has `name` as present or absent. A leaver may still finish the present game."""
    pool = tournament.stage.pool_of(name)
    if pool is None:
        return Draw()
    redrawing = _Redrawing(tournament, pool)
    first_missed = tournament.game + 1 if plays_this_game else tournament.game
    missed = [
        pairing
        for pairing in redrawing.standing.values()
        if name in tournament.absent
        and name in pairing.entrants
        and pairing.game >= first_missed
        and not tournament.is_touched(pairing)
    ]
    match pool.plan.pairing:
        case "knock-out":
            for pairing in filter(tournament.is_open, missed):
                redrawing.draft.add_walkover(pool, pairing)
        case "swiss":
            redrawing.mend_swiss_round(name, missed)
        case _:
            redrawing.redraw_round_robin(missed)
    return redrawing.draft.finished()


class _Redrawing:
    def __init__(self, tournament: Tournament, pool: Pool) -> None:
        self.tournament = tournament
        self.plan = pool.plan
        self.pool = pool
        self.present = [name for name in pool.entrants if name not in tournament.absent]
        self.draft = Draft(tournament.next_id, tournament.absent)
        pairings = tournament.stage_pairings()
        self.standing = {pairing.id: pairing for pairing in pairings if pairing.pool_key == pool.key}
        self.elsewhere = [
            other for other in pairings if other.pool_key != pool.key and other.game >= tournament.game
        ]
        self.boards = usable_boards(tournament, pool)

    def _drop(self, pairings: Sequence[Pairing]) -> None:
        for pairing in pairings:
            del self.standing[pairing.id]
            self.draft.dropped.append(pairing.id)

    def _seat(self, game: int, slot: Sequence[Sides]) -> None:
        for board, sides in zip(self._free_boards(game), slot, strict=False):
            pairing = self.draft.add(self.pool, game, board, sides)
            self.standing[pairing.id] = pairing

    def _free_boards(self, game: int) -> list[int]:
        in_use = {pairing.board for pairing in self.standing.values() if pairing.game == game}
        return [board for board in self.boards if board not in in_use]

    def _first_meetings(self, names: Sequence[str], limit: int) -> Slot:
        """Pairs who have not met: as opponents, or as partners where partners change."""
        history = History(self.standing.values())
        met = history.partnered if self.plan.pairing == "partners" else history.opposed
        options = {
            name: [other for other in names if other != name and not met[name][other]] for name in names
        }
        return pair_up(sorted(names, key=lambda name: history.games[name]), options, limit)

    def _with_sides(
        self, slots: list[Slot], history: History, planned: Sequence[Slot] = ()
    ) -> Sequence[Sequence[Sides]]:
        if self.plan.pairing == "partners":
            return partners.foursomes(slots, history)
        return as_sides(share_starts(slots, history.start_surplus, planned))

    def mend_swiss_round(self, name: str, missed: list[Pairing]) -> None:
        """A leaver's opponent, or a newcomer, plays whoever had the bye. Later rounds are not drawn yet."""
        tournament = self.tournament
        self._drop(missed)
        this_round = [pairing for pairing in self.standing.values() if pairing.game >= tournament.game]
        rounds = Counter(entrant for pairing in self.standing.values() for entrant in pairing.entrants)
        seated = {entrant for pairing in this_round for entrant in pairing.entrants}
        game = max((pairing.game for pairing in missed), default=tournament.game)
        opponents = [entrant for pairing in missed for entrant in pairing.entrants if entrant in self.present]
        is_newcomer = (
            name in self.present and name not in seated and rounds[name] < max(rounds.values(), default=0)
        )
        unpaired = [name] if is_newcomer else opponents
        byes = [pairing for pairing in this_round if pairing.is_bye]
        too_late = game == tournament.game and tournament.game_is_under_way()
        if unpaired and byes and self._free_boards(game) and not too_late:
            slot = self._first_meetings([unpaired[0], *byes[0].a], limit=1)
            if slot:
                self._drop(byes[:1])
                [sides] = self._with_sides([slot], History(self.standing.values()))
                self._seat(game, sides)
                return
        for opponent in opponents:
            self.draft.add_swiss_bye(self.pool, game, opponent)

    def redraw_round_robin(self, missed: list[Pairing]) -> None:
        tournament = self.tournament
        played_ahead = [pairing.game for pairing in self.standing.values() if tournament.is_touched(pairing)]
        first_game = max([tournament.game, *played_ahead]) + 1
        planned = [pairing for pairing in self.standing.values() if pairing.game >= first_game]
        self._drop([pairing for pairing in missed if pairing.game < first_game])
        for pairing in planned:
            del self.standing[pairing.id]
        if not tournament.game_is_under_way():
            self._fill_present_game()
        if not self.boards:  # other pools took them over, so this one goes on when those are done
            first_game = max([first_game, *(pairing.game + 1 for pairing in self.elsewhere)])
            self.boards = all_boards(self.pool)
        history = History(self.standing.values())
        remainder = self._remainder(history, planned, first_game)
        self._replace(
            planned, first_game, self._with_sides(remainder.timetable(), history, remainder.planned)
        )

    def _fill_present_game(self) -> None:
        game = self.tournament.game
        games = Counter(name for pairing in self.standing.values() for name in pairing.entrants)
        busy = {
            name for pairing in self.standing.values() if pairing.game == game for name in pairing.entrants
        }
        wanted = self.plan.games_each(len(self.pool.entrants))
        idle = [name for name in self.present if name not in busy and games[name] < wanted]
        per_board = self.plan.board_players // 2
        slot = self._first_meetings(idle, per_board * len(self._free_boards(game)))
        whole_boards = slot[: len(slot) - len(slot) % per_board]
        [sides] = self._with_sides([whole_boards], History(self.standing.values()))
        self._seat(game, sides)

    def _remainder(self, history: History, planned: list[Pairing], first_game: int) -> Remainder:
        changing_partners = self.plan.pairing == "partners"
        slots: dict[int, Slot] = defaultdict(list)
        for pairing in planned:
            groups = (pairing.a, pairing.b) if changing_partners else (pairing.entrants,)
            slots[pairing.game] += [(group[0], group[1]) for group in groups if len(group) == 2]
        return Remainder(
            present=self.present,
            latecomers=self.tournament.latecomers,
            pool_size=len(self.pool.entrants),
            games=self.plan.games,
            laps=self.plan.laps,
            boards=len(self.boards),
            per_board=self.plan.board_players // 2,
            played=history.games,
            met=history.partnered if changing_partners else history.opposed,
            waited={name: first_game - 1 - history.last_game[name] for name in self.present},
            planned=[slots[game] for game in sorted(slots)],
        )

    def _replace(self, planned: list[Pairing], first_game: int, slots: Sequence[Sequence[Sides]]) -> None:
        """Sides that still meet in the same game keep their board, and their id unless the start moved."""
        old = {(pairing.game, frozenset((pairing.a, pairing.b))): pairing for pairing in planned}
        kept = set()
        for game, slot in enumerate(slots, first_game):
            before = {sides: old.get((game, frozenset(sides))) for sides in slot}
            in_use = {pairing.board for pairing in before.values() if pairing}
            free_boards = (board for board in self.boards if board not in in_use)
            for sides, pairing in before.items():
                if pairing is None or pairing.board not in self.boards:
                    self.draft.add(self.pool, game, next(free_boards), sides)
                elif sides == (pairing.a, pairing.b):
                    kept.add(pairing.id)
                else:
                    self.draft.add(self.pool, game, pairing.board, sides)
        self.draft.dropped += [pairing.id for pairing in planned if pairing.id not in kept]
