"""The standings on the panel: tonight's tables, and then those of all time."""

from typing import TYPE_CHECKING, NamedTuple

from crokiclock.app.session import Session
from crokiclock.ui import words
from crokiclock.ui.pages import Move, Page, Stay, clamp
from crokiclock.ui.views import Header, RowsView, TableView, View

if TYPE_CHECKING:
    from crokiclock.results.figures import Figures, FiguresTable

ROWS = 4  # under the headings


class _Sheet(NamedTuple):
    period: str
    table: "FiguresTable | None"  # None if the period has no games


class StandingsPage(Page):
    """Each way of scoring has a table of its own. A click goes to the next."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._sheets: list[_Sheet] = []
        self._made_from: object = None
        self._place = self._top = 0
        session.scorebook.forget()  # files may have been copied in by hand, or another evening begun

    def turn(self, detents: int) -> None:
        if self._sheets and (table := self._sheets[self._place].table):
            self._top = clamp(self._top + detents, len(table.rows) - ROWS + 1)

    def click(self) -> Move:
        if self._sheets:
            self._place, self._top = (self._place + 1) % len(self._sheets), 0
        return Stay()

    def view(self) -> View:
        self._bring_up_to_date()
        if not self._sheets:
            return RowsView(Header(centre="Standings"), "Hold: back", (("Reading past results…", ""),))
        period, table = self._sheets[self._place]
        next_period = self._sheets[(self._place + 1) % len(self._sheets)].period
        hint = f"Click: {'more' if next_period == period else next_period.lower()}  Hold: back"
        if table is None:
            lines = ("No games yet. Choose", "Players, and each game", "that they finish counts.")
            return RowsView(Header(centre=period), hint, tuple((line, "") for line in lines))
        return _table_view(period, hint, table, self._top)

    def _bring_up_to_date(self) -> None:
        """While a new result is being counted, the tables stay as they were."""
        tables = self._session.scorebook.tables(self._session.roster)
        if tables is None or tables is self._made_from:
            return
        self._made_from = tables
        self._sheets = [*_sheets_of("Tonight", tables.tonight), *_sheets_of("All time", tables.all_time)]
        self._place, self._top = clamp(self._place, len(self._sheets)), 0


def _sheets_of(period: str, tables: "list[FiguresTable]") -> list[_Sheet]:
    return [_Sheet(period, table) for table in tables] or [_Sheet(period, None)]


def _table_view(period: str, hint: str, table: "FiguresTable", top: int) -> View:
    """Where wins decide the order, the points are those of an average game."""
    by_wins, has_draws = table.ranked_by == "wins", any(row.draws for row in table.rows)

    def cells(place: int, row: "Figures") -> tuple[str, ...]:
        games = (row.wins, row.draws, row.losses) if has_draws else (row.wins, row.losses)
        return f"{place} {words.name(row.name)}", *map(str, games), _points(row, by_wins)

    headings = ("", *("WDL" if has_draws else "WL"), "Avg" if by_wins else "Pts")
    rows = [cells(place, row) for place, row in enumerate(table.rows[top : top + ROWS], top + 1)]
    scoring = table.title.rpartition(", ")[-1].capitalize()  # "Round points, shoot-outs" is too long
    scroll = (top, len(table.rows)) if len(table.rows) > ROWS else None
    return TableView(Header(left=period, right=scoring), hint, (headings, *rows), scroll)


def _points(row: "Figures", by_wins: bool) -> str:
    if not by_wins:
        return str(row.points)
    return f"{row.points_a_game:.1f}" if row.points_a_game < 10 else f"{row.points_a_game:.0f}"
