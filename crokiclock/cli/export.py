"""crokiclock export"""

import sys
from argparse import ArgumentParser, Namespace

from crokiclock.archive.questions import Archive
from crokiclock.cli import past
from crokiclock.results.export import FORMATS, export


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--format", type=str.lower, choices=FORMATS, default="csv", help="csv unless given")
    past.add_arguments(parser)


def main(options: Namespace) -> int:
    with past.open_archive(options) as archive:
        games, with_rounds = past.chosen(archive, options).games, FORMATS[options.format].needs_rounds
        # On a terminal the output is its own progress, and a count would break into it.
        read = Archive.matches if sys.stdout.isatty() else past.with_progress
        for piece in export(options.format, archive, read(archive, games, with_rounds=with_rounds), games):
            sys.stdout.buffer.write(piece.encode())  # UTF-8, whatever the locale
    return 0
