"""crokiclock publish"""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from crokiclock.cli import past, season_flags
from crokiclock.secretary.publishing import publish
from crokiclock.tournament.entrants import checked_label


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--club", metavar="NAME", help="the name at the top, in place of the season's own")
    parser.add_argument("--initials", action="store_true", help="cut each surname to its initial")
    season_flags.add_arguments(parser)


def main(options: Namespace) -> int:
    club = checked_label(options.club or "", "club's name")
    with past.open_archive(options) as archive:
        so_far = season_flags.from_archive(archive, options)
        season = so_far.season
        season = replace(
            season, club=club or season.club, cuts_surnames=options.initials or season.cuts_surnames
        )
        sys.stdout.buffer.write(publish(archive, replace(so_far, season=season)))
    return 0
