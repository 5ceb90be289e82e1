"""The figures as headings and cells of text, the same in a terminal and on the history page."""

from collections.abc import Callable, Sequence

from crokiclock.results.figures import Figures, FiguresTable

_ABOUT_PARTNERS = "Each partner gets all their side's points and 20s."
KEY = f"With hammer and Without are points a round. {_ABOUT_PARTNERS}"
NOTHING_COUNTED = "-"


def _number(value: float | None, decimals: int = 0) -> str:
    return NOTHING_COUNTED if value is None else f"{value:.{decimals}f}"


def _seconds(ms: float | None) -> str:
    return NOTHING_COUNTED if ms is None else f"{ms / 1000:.1f} s"


_COLUMNS: dict[str, Callable[[Figures], str]] = {
    "Player": lambda row: row.name,
    "Games": lambda row: str(row.games),
    "Wins": lambda row: str(row.wins),
    "Draws": lambda row: str(row.draws),
    "Points": lambda row: str(row.points),
    "20s": lambda row: _number(row.twenties),
    "20s a round": lambda row: _number(row.twenties_a_round.value, decimals=2),
    "With hammer": lambda row: _number(row.with_hammer.value, decimals=2),
    "Without": lambda row: _number(row.without_hammer.value, decimals=2),
    "Mean shot": lambda row: _seconds(row.shot_ms.value),
    "Expiries": lambda row: str(row.expiries) if row.shot_ms.count else NOTHING_COUNTED,
    "Losses": lambda row: str(row.losses),
    "Points a game": lambda row: _number(row.points_a_game, decimals=1),
}
HEADINGS = tuple(_COLUMNS)


def cells(row: Figures) -> list[str]:
    """One for each of HEADINGS."""
    return [cell_of(row) for cell_of in _COLUMNS.values()]


def ranking_note(tables: Sequence[FiguresTable]) -> str:
    """Says which tables are not in order of points. Empty if they all are."""
    titles = [table.title for table in tables if table.ranked_by == "wins"]
    return f"Ranked by wins, for games to a target: {'; '.join(titles)}." if titles else ""


def key_to(tables: Sequence[FiguresTable]) -> str:
    """For a page, which has no columns for the hammer unless some round's starter is known."""
    has_hammer = any(
        row.with_hammer.count or row.without_hammer.count for table in tables for row in table.rows
    )
    return KEY if has_hammer else _ABOUT_PARTNERS
