"""crokiclock stats"""

from argparse import ArgumentParser, Namespace

from crokiclock.cli import past
from crokiclock.results import text
from crokiclock.results.figures import Standings
from crokiclock.results.head_to_head import HeadToHead


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--head-to-head",
        nargs="?",
        const="",
        metavar="PLAYER",
        help="who has beaten whom, in place of the figures: everyone, or this player",
    )
    past.add_arguments(parser)


def main(options: Namespace) -> int:
    with past.open_archive(options) as archive:
        chosen = past.chosen(archive, options)
        results = (match.result for match in past.with_progress(archive, chosen.games))
        if options.head_to_head is None:
            lines = text.standings(Standings(results).tables(archive.roster))
        else:
            player = options.head_to_head
            lines = text.head_to_head(HeadToHead(results).rivalries(player or None, archive.roster), player)
        print(chosen.title, *lines, sep="\n")
    return 0
