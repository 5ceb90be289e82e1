"""A season's tables for a terminal, and for a spreadsheet."""

from collections.abc import Iterator, Sequence

from crokiclock.results import terminal
from crokiclock.results.cell_text import as_text
from crokiclock.results.spreadsheet import as_csv
from crokiclock.results.terminal import RIGHT, Column
from crokiclock.season import words
from crokiclock.season.seasons import Season
from crokiclock.season.table import Cell, SeasonRow, SeasonTable


def as_lines(season: Season, tables: Sequence[SeasonTable]) -> Iterator[str]:
    yield terminal.printable(words.season_title(season))
    for table in tables:
        yield ""
        yield terminal.printable(": ".join(filter(None, [table.title, words.progress(table)])))
        columns = [Column("Rank", RIGHT), Column("Player"), Column("Points", RIGHT), Column("Nights", RIGHT)]
        columns.append(Column("Move" if table.has_moves else ""))
        columns += [Column(words.short_date(night.date), RIGHT) for night in table.nights]
        yield from terminal.table(columns, [_text_cells(row, table) for row in table.rows])
    cells = (cell for table in tables for row in table.rows for cell in row.cells)
    brackets = " A night in brackets is dropped." if any(cell and cell.is_dropped for cell in cells) else ""
    yield f"\n{words.how_counted(season.rule)}{brackets}"


def _text_cells(row: SeasonRow, table: SeasonTable) -> list[str]:
    figures = [str(row.rank), row.player.name, words.number(row.points), str(row.night_count)]
    return [*figures, words.move(row, table), *map(_text_cell, row.cells)]


def _text_cell(cell: Cell | None) -> str:
    if cell is None:
        return "-"
    return f"({words.number(cell.worth)})" if cell.is_dropped else words.number(cell.worth)


def as_spreadsheet(tables: Sequence[SeasonTable]) -> str:
    """A night's column is headed by its date. Dropped nights are in it too, so that it can be read again."""
    nights = {night.key: night for table in tables for night in table.nights}
    keys = sorted(nights, key=lambda key: nights[key].date)
    has_titles = any(table.title for table in tables)
    rows = [["rank", "player", "points", "nights", "rank_before", *["table"] * has_titles]]
    rows[0] += [nights[key].date for key in keys]
    for table in tables:
        for row in table.rows:
            own = zip(table.nights, row.cells, strict=True)
            worths = {night.key: words.number(cell.worth) for night, cell in own if cell}
            figures = [
                str(row.rank),
                as_text(row.player.name),
                words.number(row.points),
                str(row.night_count),
            ]
            figures += [str(row.rank_before or ""), *[as_text(table.title)] * has_titles]
            rows.append([*figures, *(worths.get(key, "") for key in keys)])
    return as_csv(rows)
