"""All that the desk knows at one moment. It is worked out on the desk's thread, so reading it is cheap."""

from bisect import bisect_left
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
from crokiclock.tournament import tables, views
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
    winners: Mapping[str, str]  # by division
    offers: Mapping[int, Offer]  # by board
    left_out: bool  # of the players' records
    settings: Settings

    def setup_of(self, pairing: Pairing) -> MatchSetup:
        return _setup(self.tournament, pairing, self.settings)

    @property
    def champion(self) -> str | None:
        """The winner of the first division."""
        return self.winners.get(self.tournament.divisions[0])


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
        tables=tuple(tables.of_stage(tournament)),
        winners=views.winners(tournament),
        offers={
            board: Offer(night.origin.id, each, _setup(tournament, each, settings))
            for board, each in _next_by_board(tournament).items()
        },
        left_out=night.left_out,
        settings=settings,
    )


def _next_by_board(tournament: Tournament) -> dict[int, Pairing]:
    """Each board's first pairing with no card, from the present game on."""
    found: dict[int, Pairing] = {}
    if tournament.finished:
        return found
    for board in tournament.schedule.by_board:
        pairings = views.open_at(tournament, board)
        first = bisect_left(pairings, tournament.game, key=lambda pairing: pairing.game)
        if first < len(pairings):
            found[board] = pairings[first]
    return found


def _setup(tournament: Tournament, pairing: Pairing, settings: Settings) -> MatchSetup:
    plan = tournament.plan_of(pairing)
    clock_name = settings.presets.get(plan.preset, Preset(plan.rules)).clock
    return MatchSetup(
        preset=plan.preset,
        rules=plan.rules,
        clock_name=clock_name,
        clock=settings.clocks[clock_name],
        names=settings.names,
        players=seats(pairing, plan.rules),
        starter=A,
    )
