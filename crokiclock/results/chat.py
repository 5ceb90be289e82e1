"""An evening's standings as plain lines. They have no columns, since a chat's letters differ in width."""

from collections.abc import Sequence
from datetime import date

from crokiclock.archive.evenings import Evening
from crokiclock.results.figures import Figures, FiguresTable

NOT_PLACES = "All the day's games added up, not the event's places"


def evening_in_words(evening: Evening) -> str:
    """Such as "Friday 6 March 2026"."""
    if not evening.date:
        return f"Date unknown ({evening.title})"
    day = date.fromisoformat(evening.date)
    return f"{day:%A} {day.day} {day:%B %Y}"


def standings(evening: Evening, tables: Sequence[FiguresTable], has_an_event: bool) -> str:
    heading = f"Crokinole, {evening_in_words(evening)}" if evening.date else "Crokinole"
    blocks = [f"{heading}\n{NOT_PLACES}" if has_an_event else heading]
    for table in tables:
        title = [table.title] if len(tables) > 1 else []
        blocks.append("\n".join([*title, *_lines(table)]))
    return "\n\n".join(blocks)


def _lines(table: FiguresTable) -> list[str]:
    """Players who are level in all that ranks them share a place."""
    lines, place, figures_above = [], 0, None
    for row_number, row in enumerate(table.rows, 1):
        figures = (row.points, row.twenties, (row.wins, row.losses) if table.ranked_by == "wins" else None)
        if figures != figures_above:
            place, figures_above = row_number, figures
        lines.append(f"{place}. {row.name}: {_figures(row, table)}")
    return lines


def _figures(row: Figures, table: FiguresTable) -> str:
    points = "1 point" if row.points == 1 else f"{row.points} points"
    won = f"won {row.wins} of {row.games}"
    parts = [won, points] if table.ranked_by == "wins" else [points, won]
    if row.twenties:
        parts.append(f"{row.twenties} × 20")
    return ", ".join(parts)
