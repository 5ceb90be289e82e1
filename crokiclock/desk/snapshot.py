"""All that the desk knows at one moment. It is worked out on the desk's thread, so reading it is cheap."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from crokiclock.desk.night import Night
from crokiclock.engine.setup import MatchSetup, Origin
from crokiclock.engine.sides import A
from crokiclock.protocol.box_report import BoxStatus, LiveGame
from crokiclock.settings.presets import Preset
from crokiclock.settings.values import Settings
from crokiclock.store.dates_file import Dates
from crokiclock.tournament import views
from crokiclock.tournament.room_clock import RoomClock
from crokiclock.tournament.seating import seats
from crokiclock.tournament.sheet import Pairing
from crokiclock.tournament.standings import Table
from crokiclock.tournament.state import Tournament


@dataclass(frozen=True)
class Offer:
    """The next game for a board to play. Side a of the match is side a of the pairing, and starts."""

    night_id: str
    pairing: Pairing
    setup: MatchSetup  # with the names as they are shown


@dataclass(frozen=True, eq=False)
class NightView:
    """A new one is made only when the tournament changes, so `is` tells whether it has."""

    origin: Origin
    tournament: Tournament
    boards: tuple[views.Fixture, ...]  # of the present game
    sitting_out: tuple[str, ...]
    upcoming: tuple[Pairing, ...]  # the next game's, if it is drawn
    tables: tuple[Table, ...]  # of the present stage
    champion: str | None
    offers: Mapping[int, Offer]  # by board
    left_out: bool  # of the players' records


@dataclass(frozen=True)
class DeskSnapshot:
    run_id: str  # new each time that the desk starts, when boxes must measure its clock afresh
    night: NightView | None = None
    clock: RoomClock | None = None  # None only with no night
    live: Mapping[int, LiveGame] = field(default_factory=dict)  # by pairing id
    boxes: tuple[BoxStatus, ...] = ()  # by board
    shows_codes: bool = False
    problem: str = ""  # why the night that was open can't be opened

    @cached_property
    def _boxes_by_board(self) -> dict[int | None, list[BoxStatus]]:
        by_board: dict[int | None, list[BoxStatus]] = {}
        for box in self.boxes:
            by_board.setdefault(box.board, []).append(box)
        return by_board

    def boxes_at(self, board: int | None) -> list[BoxStatus]:
        return self._boxes_by_board.get(board, [])

    def box_at(self, board: int | None) -> Literal["online", "offline", "none"]:
        boxes = self.boxes_at(board)
        if not boxes:
            return "none"
        return "online" if any(box.online for box in boxes) else "offline"

    def is_contested(self, board: int) -> bool:
        """Whether two boxes claim the board. Those that have none are listed at 0."""
        return board > 0 and sum(box.online for box in self.boxes_at(board)) > 1


def view_of(night: Night, settings: Settings, dates: Dates) -> NightView:
    tournament = night.tournament
    upcoming_game = views.upcoming_game(tournament)
    upcoming = views.boards(tournament, upcoming_game) if upcoming_game else []
    return NightView(
        origin=dates.dated(night.origin),
        tournament=tournament,
        boards=tuple(views.boards(tournament)),
        sitting_out=tuple(views.sitting_out(tournament)),
        upcoming=tuple(fixture.pairing for fixture in upcoming),
        tables=tuple(views.stage_tables(tournament)),
        champion=views.champion(tournament),
        offers={board: _offer(night, each, settings) for board, each in _next_by_board(tournament).items()},
        left_out=night.left_out,
    )


def _next_by_board(tournament: Tournament) -> dict[int, Pairing]:
    """Each board's first pairing with no card, from the present game on."""
    found: dict[int, Pairing] = {}
    if tournament.finished:
        return found
    for pairing in tournament.pairings.values():
        board = pairing.board
        if board is None or pairing.game < tournament.game:
            continue
        if (board not in found or pairing.game < found[board].game) and tournament.is_open(pairing):
            found[board] = pairing
    return found


def _offer(night: Night, pairing: Pairing, settings: Settings) -> Offer:
    plan = night.tournament.stage_named(pairing.stage).plan
    clock_name = settings.presets.get(plan.preset, Preset(plan.rules)).clock
    setup = MatchSetup(
        preset=plan.preset,
        rules=plan.rules,
        clock_name=clock_name,
        clock=settings.clocks[clock_name],
        names=settings.names,
        players=seats(pairing, plan.rules),
        starter=A,
    )
    return Offer(night.origin.id, pairing, setup)
