"""A season in words, the same on a page, in a terminal, in a chat and in the published file."""

import calendar
from collections.abc import Sequence
from fractions import Fraction

from crokiclock.season.nights import SeasonNight
from crokiclock.season.rule import Rule, pay_as_text
from crokiclock.season.seasons import Season
from crokiclock.season.table import SeasonRow, SeasonTable
from crokiclock.tournament.words import counted, listed

_FIGURES_NEEDED = {"points": "points", "average": "points and games"}


def number(value: Fraction | float) -> str:
    """To two decimals, a half going up as it does in a spreadsheet. A whole number has none."""
    if value == int(value):
        return str(int(value))
    whole, hundredths = divmod(int(Fraction(str(value)) * 100 + Fraction(1, 2)), 100)
    return f"{whole}.{hundredths:02}"


def ordinal(rank: int) -> str:
    ending = "th" if rank % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{rank}{ending}"


def short_date(date: str) -> str:
    """2026-01-05 is 5 Jan."""
    return f"{int(date[8:])} {calendar.month_abbr[int(date[5:7])]}"


def long_date(date: str) -> str:
    return f"{int(date[8:])} {calendar.month_name[int(date[5:7])]} {date[:4]}"


def span(first: str, last: str) -> str:
    if first and last:
        return long_date(first) if first == last else f"{long_date(first)} to {long_date(last)}"
    if first or last:
        return f"From {long_date(first)}" if first else f"Up to {long_date(last)}"
    return "All nights"


def season_title(season: Season) -> str:
    return season.name or span(season.first, season.last)


def night_title(night: SeasonNight) -> str:
    return ", ".join(filter(None, [long_date(night.date), night.title]))


def how_counted(rule: Rule) -> str:
    worth = {
        "points": "the points won",
        "average": "the points won a game",
        "places": f"what its place pays ({pay_as_text(rule.places, dash=' down to ')})",
    }[rule.score]
    if rule.pool_bonus:
        who = "winner of" if len(rule.pool_bonus) == 1 else f"first {len(rule.pool_bonus)} in"
        worth += f", with {listed(list(map(str, rule.pool_bonus)))} more for the {who} each lower grade"
    if rule.best is None:
        return f"A night is worth {worth}, and every night counts."
    best = "best night counts" if rule.best == 1 else f"best {rule.best} nights count"
    return f"A night is worth {worth}, and each player's {best}."


def why_uncounted(night: SeasonNight, rule: Rule) -> str:
    return f"{night_title(night)} is not counted: this rule needs everyone's {_FIGURES_NEEDED[rule.score]}"


def progress(table: SeasonTable) -> str:
    """As in `After 8 nights, to 23 February 2026`."""
    last = table.nights[-1]
    unfinished = "" if last.is_final else ", which has cards still to come"
    return f"After {counted(len(table.nights), 'night')}, to {long_date(last.date)}{unfinished}"


def move(row: SeasonRow, table: SeasonTable) -> str:
    """Since before the latest date. It is empty for someone who has stayed put."""
    if row.rank_before is None:
        return "new" if table.has_moves else ""
    gain = row.rank_before - row.rank
    return f"▲{gain}" if gain > 0 else f"▼{-gain}" if gain else ""


def for_chat(season: Season, tables: Sequence[SeasonTable]) -> str:
    """Plain lines that need no columns, since a chat's letters differ in width."""
    blocks = [": ".join(filter(None, [season.club, season_title(season)]))]
    for table in tables:
        lines = [table.title, progress(table), *(_chat_line(row, table) for row in table.rows)]
        blocks.append("\n".join(filter(None, lines)))
    return "\n\n".join([*blocks, how_counted(season.rule)])


def _chat_line(row: SeasonRow, table: SeasonTable) -> str:
    remarks = ", ".join(filter(None, [counted(row.night_count, "night"), move(row, table)]))
    return f"{row.rank}. {row.player.name}: {number(row.points)} ({remarks})"
