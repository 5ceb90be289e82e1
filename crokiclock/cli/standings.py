"""crokiclock standings"""

import logging
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import get_args

from crokiclock import Refusal
from crokiclock.cli import input_file
from crokiclock.results import terminal
from crokiclock.results.terminal import RIGHT, Column
from crokiclock.sheets.cells import heading
from crokiclock.sheets.reading import read_sheet
from crokiclock.sheets.writing import write_places, write_standings
from crokiclock.tournament import places, tables, words
from crokiclock.tournament.places import Places
from crokiclock.tournament.plan import RankBy, Ranking, TieBreak
from crokiclock.tournament.sheet import Sheet
from crokiclock.tournament.standings import Table

_TIE_BREAKS: dict[str, TieBreak] = {"twenties": "twenties", "20s": "twenties", "headtohead": "head-to-head"}
_COLUMNS = (
    Column("Rank", RIGHT),
    Column("Player"),
    Column("Games", RIGHT),
    Column("Points", RIGHT),
    Column("A game", RIGHT),
    Column("20s", RIGHT),
    Column(""),
)
_PLACES_COLUMNS = (
    Column("Place", RIGHT),
    Column("Player"),
    Column("Games", RIGHT),
    Column("20s", RIGHT),
    Column(""),
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "sheet",
        type=Path,
        metavar="SHEET",
        help="a CSV or .xlsx file, as `draw` prints, with its cards filled in",
    )
    parser.add_argument(
        "--ties",
        metavar="ORDER",
        help="what breaks a tie: twenties,head-to-head unless this or the sheet says",
    )
    parser.add_argument(
        "--by",
        type=str.lower,
        choices=get_args(RankBy),
        help="points unless this or the sheet says; average is points a game",
    )
    parser.add_argument("--overall", action="store_true", help="one table of final places for each division")
    parser.add_argument(
        "--format", type=str.lower, choices=("text", "csv", "chat"), default="text", help="text unless given"
    )


def main(options: Namespace) -> int:
    ties = None if options.ties is None else _tie_breaks(options.ties)
    Ranking(ties=ties or ()).check()
    reading = input_file.read(options.sheet, read_sheet)
    for warning in reading.warnings:
        logging.warning("%s: %s", options.sheet, warning)
    every_table = tables.of_sheet(_ranked_as_asked(reading.sheet, options.by, ties))
    if options.overall:
        _print_places(places.overall(every_table, _is_played_out(reading.sheet, every_table)), options.format)
    else:
        _print_tables(every_table, options.format)
    return 0


def _ranked_as_asked(sheet: Sheet, by: RankBy | None, ties: tuple[TieBreak, ...] | None) -> Sheet:
    rankings = {}
    for key in sheet.pools:
        own = sheet.rankings.get(key, Ranking())
        rankings[key] = Ranking(by or own.by, own.ties if ties is None else ties)
    return replace(sheet, rankings=rankings)


def _is_played_out(sheet: Sheet, every_table: Sequence[Table]) -> bool:
    has_every_card = all(row.card or row.pairing.is_bye for row in sheet.rows)
    return has_every_card and all(table.final_is_won for table in every_table if table.is_knock_out)


def _print_tables(every_table: Sequence[Table], output_format: str) -> None:
    if output_format == "csv":
        sys.stdout.buffer.write(write_standings(every_table).encode())  # UTF-8, whatever the locale
    elif output_format == "chat":
        print(words.for_chat(every_table))
    else:
        print(*(_as_text(table, every_table) for table in every_table), sep="\n\n")


def _print_places(divisions: Sequence[Places], output_format: str) -> None:
    if output_format == "csv":
        sys.stdout.buffer.write(write_places(divisions).encode())
    elif output_format == "chat":
        print(words.places_for_chat(divisions))
    else:
        print(*map(_places_as_text, divisions), sep="\n\n")


def _places_as_text(division: Places) -> str:
    rows = [
        (str(place.rank), place.player, str(place.games), str(place.twenties), words.place_remark(place))
        for place in division.places
    ]
    table = terminal.table(_PLACES_COLUMNS, rows)
    twenties = terminal.printable(words.twenties_line(division))
    return "\n".join(filter(None, [words.places_title(division), *table, twenties]))


def _tie_breaks(text: str) -> tuple[TieBreak, ...]:
    names = [name for name in text.split(",") if heading(name) not in ("", "none")]
    for name in names:
        if heading(name) not in _TIE_BREAKS:
            raise Refusal(
                f"--ties has no {name.strip()!r}; give twenties, head-to-head, or both in their order"
            )
    return tuple(_TIE_BREAKS[heading(name)] for name in names)


def _as_text(table: Table, among: Sequence[Table]) -> str:
    rows = [
        (
            str(line.rank),
            line.player,
            str(line.games),
            str(line.points),
            f"{line.average:.2f}",
            str(line.twenties),
            words.remark(line, table),
        )
        for line in table.standings
    ]
    return "\n".join([words.table_title(table, among), *terminal.table(_COLUMNS, rows)])
