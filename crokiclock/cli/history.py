"""crokiclock history"""

from argparse import ArgumentParser, Namespace

from crokiclock import Refusal
from crokiclock.cli import past
from crokiclock.results import text


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("match", nargs="?", type=int, metavar="MATCH", help="show this match's card")
    past.add_arguments(parser)


def main(options: Namespace) -> int:
    if options.match is not None and (options.evening or options.first or options.last):
        raise Refusal("a card is for one match; give its number, or an evening or dates, not both")
    with past.open_archive(options) as archive:
        if options.match is None:
            lines = text.listing(past.with_progress(archive, past.chosen(archive, options).games))
        else:
            lines = text.card(archive.match(options.match))
        print("".join(f"{line}\n" for line in lines), end="")
    return 0
