"""The desk's end of its talk with boxes, whether one is in this process or across the hall."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from functools import lru_cache, partial
from itertools import count

from crokiclock import Refusal
from crokiclock.desk.service import Desk
from crokiclock.desk.snapshot import DeskSnapshot, NightView
from crokiclock.engine.setup import Booking
from crokiclock.protocol.board_state import (
    BoardState,
    GameLines,
    GameOffer,
    Overruling,
    PairingLine,
    Receipt,
    Room,
    Ruling,
    StandingLine,
    TableLines,
)
from crokiclock.protocol.box_report import BoxReport, BoxResult, BoxStatus, Playing
from crokiclock.tournament import views, words
from crokiclock.tournament.claims import Claim, Claims
from crokiclock.tournament.entrants import Lineup, people
from crokiclock.tournament.sheet import Pairing
from crokiclock.tournament.standings import Standing, Table
from crokiclock.tournament.state import Tournament
from crokiclock.worker import TryAgain

OFFERS_AHEAD = 3
serials = count(1)  # of all that boxes are told. They never begin again, even if the hall does


def state_for(snapshot: DeskSnapshot, board: int | None) -> BoardState:
    """Each call gives a higher serial. So call it from one thread, and never with an older snapshot."""
    state = BoardState(snapshot.run_id, next(serials), board)
    if snapshot.night is None:
        return state
    boards = _boards_of(snapshot.night)
    taken = _taken_boards(snapshot)
    state = replace(state, room=boards.room, clock=snapshot.clock, taken_boards=taken, rulings=boards.rulings)
    if board is None:
        return state
    return replace(
        state,
        offers=boards.offers_at(board),
        open_pairing_ids=tuple(pairing.id for pairing in views.open_at(snapshot.night.tournament, board)),
        overrulings=tuple(boards.overrulings[board]),
        is_contested=snapshot.is_contested(board),
    )


def _taken_boards(snapshot: DeskSnapshot) -> tuple[int, ...]:
    return tuple(sorted({box.board for box in snapshot.boxes if box.board and box.online}))


def why_behind(snapshot: DeskSnapshot, box: BoxStatus) -> str:
    """A sentence for the organiser, or "" if the box is in step with the room as far as the desk knows."""
    if snapshot.night is None or not box.online:
        return ""
    tournament, booking = snapshot.night.tournament, box.playing
    behind = f"Board {box.board} is behind" if box.board else "A box with no board is behind"
    if booking is None:
        game = words.game_name(tournament, tournament.stage.name, tournament.game)
        return f"{behind}: its box has not joined {game}." if box.is_late else ""
    if booking.night_id != snapshot.night.origin.id:
        return f"{behind}: its box is still in a game of another night. End that match on the box."
    if booking.game < tournament.game or tournament.finished:
        game = words.game_name(tournament, views.stage_of_game(tournament, booking.game), booking.game)
        return f"{behind}: still playing {game}. It moves on once that game has a card."
    pairing = tournament.pairings.get(booking.pairing_id)
    if pairing is None or pairing.board != box.board:
        return f"{behind}: its box is in a game that is not drawn there. End that match on the box."
    return ""


class _Boards:
    """What all boxes are told of a night, worked out once however many there are."""

    def __init__(self, night: NightView) -> None:
        self._night, tournament = night, night.tournament
        self.overrulings: dict[int | None, list[Overruling]] = defaultdict(list)
        for found in views.to_check(tournament):
            pairing = found.pairing
            for claim in _not_counted(tournament.claims_on(pairing.id)):
                a, b = _side_name(pairing.a), _side_name(pairing.b)
                overruling = Overruling(claim.match_id or "", pairing.game, a, b, found.card)
                self.overrulings[pairing.board].append(overruling)
        self.room = _room(night)
        self.rulings = tuple(_rulings(tournament))

    def offers_at(self, board: int) -> tuple[GameOffer, ...]:
        """The board's first pairings with no card, from the present game on."""
        night, tournament = self._night, self._night.tournament
        ahead = [pairing for pairing in views.open_at(tournament, board) if pairing.game >= tournament.game]
        return tuple(
            GameOffer(Booking(night.origin.id, pairing.id, pairing.game), night.setup_of(pairing))
            for pairing in ahead[:OFFERS_AHEAD]
            if pairing.stage == ahead[0].stage and not tournament.finished
        )


_boards_of = lru_cache(maxsize=1)(_Boards)


def _not_counted(claims: Claims) -> list[Claim]:
    """The boxes' cards that differ from the organiser's word, whether they came before it or after."""
    later = [claim for claim in claims.rivals if claim.source == "box" and claims.entered]
    return [*claims.overruled, *later]


def _rulings(tournament: Tournament) -> Iterator[Ruling]:
    for pairing_id, claims in tournament.claims.items():
        if pairing_id in tournament.pairings:
            card, differing = claims.card, [*claims.overruled, *claims.rivals]
        else:  # it was called off, or lost in a redraw
            card, differing = None, list(claims.received)
        for claim in differing:
            if claim.match_id:
                yield Ruling(claim.match_id, card.turned() if card and claim.turned else card)


def _room(night: NightView) -> Room:
    tournament = night.tournament
    games = [_game_lines(tournament.game, [each.pairing for each in night.boards], night.sitting_out)]
    if night.upcoming:
        game = night.upcoming[0].game
        games.append(_game_lines(game, list(night.upcoming), tuple(views.sitting_out(tournament, game))))
    return Room(
        night_id=night.origin.id,
        game=tournament.game,
        board_count=max(tournament.schedule.by_board, default=0),
        games=() if tournament.finished else tuple(games),
        tables=tuple(_table_lines(table, night.tables) for table in night.tables),
        champion=night.champion,
        finished=tournament.finished,
    )


def _game_lines(game: int, pairings: list[Pairing], sitting_out: tuple[str, ...]) -> GameLines:
    lines = (PairingLine(each.board, _side_name(each.a), _side_name(each.b)) for each in pairings)
    return GameLines(game, tuple(lines), sitting_out)


def _side_name(lineup: Lineup) -> str:
    """As a match names a side, whether its partners are a fixed team or not."""
    return " & ".join(people(lineup))


def _table_lines(table: Table, among: tuple[Table, ...]) -> TableLines:
    lines = (StandingLine(line.rank, line.player, _score(line, table)) for line in table.standings)
    return TableLines(words.table_title(table, among), tuple(lines))


def _score(standing: Standing, table: Table) -> str:
    if table.is_knock_out:
        return "out" if standing.out_in_round_of else ""
    return f"{standing.average:.2f}" if table.ranking.by == "average" else str(standing.points)


class ReportReader:
    """Passes one box's reports on to the desk. It never waits, and may be given the same report again.

    `send_receipt` is called on the desk's thread. A result that could not be saved gets none.
    """

    def __init__(self, desk: Desk, send_receipt: Callable[[Receipt], object]) -> None:
        self._desk, self._send_receipt = desk, send_receipt
        self._playing: Playing | None = None

    def read(self, report: BoxReport) -> None:
        """Its moments must be on the desk's clock."""
        for result in report.results:
            booking = result.booking
            saved = self._desk.hand_in(
                booking.night_id, booking.pairing_id, result.match_id, result.revision, result.card
            )
            saved.add_done_callback(partial(self._answer, result))
        self._follow(report.playing)
        if reading := report.clock:
            self._desk.recover_clock(reading.start_id, self._desk.now_ms() - reading.zero_at_ms)

    def _follow(self, playing: Playing | None) -> None:
        before, self._playing = self._playing, playing
        if before and (playing is None or playing.booking != before.booking):
            self._desk.report_rounds(before.booking.night_id, before.booking.pairing_id, None)
        if playing and playing != before:
            booking = playing.booking
            self._desk.begin_pairing(booking.night_id, booking.pairing_id)
            self._desk.report_rounds(booking.night_id, booking.pairing_id, playing.live)

    def _answer(self, result: BoxResult, saved: Future[None]) -> None:
        error = saved.exception()
        if error is None:
            self._send_receipt(Receipt(result.match_id, result.revision))
        elif isinstance(error, Refusal) and not isinstance(error, TryAgain):
            self._send_receipt(Receipt(result.match_id, result.revision, refusal=str(error)))
