"""crokiclock season"""

import logging
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from datetime import date
from pathlib import Path

from crokiclock import Refusal
from crokiclock.cli import input_file, past, season_flags
from crokiclock.players.roster import Roster
from crokiclock.results.dates import DateRange, parse_dates
from crokiclock.results.terminal import printable
from crokiclock.season import words
from crokiclock.season.seasons import Season
from crokiclock.secretary import gathering, importing, printing
from crokiclock.secretary.gathering import SeasonSoFar
from crokiclock.secretary.results_file import read_results


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        nargs="?",
        metavar="FILE",
        help="CSV or .xlsx, in place of the data folder",
    )
    parser.add_argument(
        "--dates", choices=("day-first", "month-first"), help="how to read a date such as 3/4/2026 in FILE"
    )
    parser.add_argument(
        "--format", type=str.lower, choices=("text", "chat", "csv"), default="text", help="text unless given"
    )
    season_flags.add_arguments(parser)


def main(options: Namespace) -> int:
    if options.file:
        _print(_from_file(options), options.format)
        return 0
    with past.open_archive(options) as archive:
        _print(season_flags.from_archive(archive, options), options.format)
    return 0


def _from_file(options: Namespace) -> SeasonSoFar:
    if options.season or options.data_dirs:
        raise Refusal("give a file, or --season and --data-dir, not both")

    def day_first(written: str, as_day_first: date, as_month_first: date) -> bool:
        if options.dates is None:
            either = " or ".join(words.long_date(day.isoformat()) for day in (as_day_first, as_month_first))
            raise Refusal(f"{written} could be {either}; give --dates day-first or --dates month-first")
        return bool(options.dates == "day-first")

    dates = parse_dates(options.first, options.last) or DateRange("", "")
    season = Season(first=dates.first, last=dates.last)
    season = replace(season, rule=season_flags.rule_from(options, season.rule))
    results = input_file.read(options.file, lambda data: read_results(data, day_first))
    for note in results.notes:
        logging.warning("%s: %s", options.file, printable(note))
    so_far = gathering.add_up(season, importing.nights_of_file(results.nights), Roster())
    if so_far.notes:
        raise Refusal(f"{options.file}: {printable(so_far.notes[0])}; add them, or give another --score")
    return so_far


def _print(so_far: SeasonSoFar, output_format: str) -> None:
    if not so_far.tables:
        logging.warning("no night counts yet; run one at the desk, or give other dates or a file of results")
    if output_format == "csv":
        sys.stdout.buffer.write(printing.as_spreadsheet(so_far.tables).encode())  # UTF-8, whatever the locale
    elif output_format == "chat":
        print(*map(printable, words.for_chat(so_far.season, so_far.tables).split("\n")), sep="\n")
    else:
        print(*printing.as_lines(so_far.season, so_far.tables), sep="\n")
