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
from crokiclock.tournament import tables, views
from crokiclock.tournament.room_clock import RoomClock
from crokiclock.tournament.seating import seats
from crokiclock.tournament.sheet import Pairing
from crokiclock.tournament.standings import Table
from crokiclock.tournament.state import Tournament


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
    left_out: bool  # of the players' records
    settings: Settings

    def setup_of(self, pairing: Pairing) -> MatchSetup:
        """Side a of the match is side a of the pairing, and starts. Its names are as they are shown."""
        plan = self.tournament.plan_of(pairing)
        clock_name = self.settings.presets.get(plan.preset, Preset(plan.rules)).clock
        return MatchSetup(
            preset=plan.preset,
            rules=plan.rules,
            clock_name=clock_name,
            clock=self.settings.clocks[clock_name],
            names=self.settings.names,
            players=seats(pairing, plan.rules),
            starter=A,
        )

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

    def box_at(self, board: int | None) -> Literal["online", "offline", "none"]:
        boxes = self._boxes_by_board.get(board)
        if not boxes:
            return "none"
        return "online" if any(box.online for box in boxes) else "offline"

    def is_contested(self, board: int) -> bool:
        """Whether two boxes claim the board. Those that have none are listed at 0."""
        return board > 0 and sum(box.online for box in self._boxes_by_board.get(board, [])) > 1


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
        left_out=night.left_out,
        settings=settings,
    )
