"""What season and publish share: which season is meant, and its rule."""

import logging
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import get_args

from crokiclock import Refusal
from crokiclock.archive.questions import Archive
from crokiclock.cli import past
from crokiclock.results.dates import DateRange, parse_dates
from crokiclock.results.terminal import printable
from crokiclock.season.rule import Rule, Score, read_pay
from crokiclock.season.seasons import Season
from crokiclock.secretary import gathering
from crokiclock.secretary.gathering import SeasonSoFar
from crokiclock.store.season_files import read_seasons


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--season", metavar="NAME", help="one that was set up on the Season page; the latest, without dates"
    )
    parser.add_argument(
        "--score",
        type=str.lower,
        choices=get_args(Score),
        help="what a night is worth: the points won (as usual), the points a game, or what its place pays",
    )
    parser.add_argument("--places", metavar="LIST", help="what each place pays, such as 50,47,45,43,41-20")
    parser.add_argument(
        "--pool-bonus", metavar="LIST", help="added for the first few in each grade below A, such as 2,1"
    )
    parser.add_argument("--best", type=int, metavar="N", help="only each player's best N nights count")
    parser.add_argument(
        "--doubles", choices=("together", "apart"), help="whether doubles nights have a table of their own"
    )
    past.add_dates_and_folders(parser)


def rule_from(options: Namespace, rule: Rule) -> Rule:
    """Each flag takes the place of that part of the rule."""
    if options.places is not None:
        if options.score not in (None, "places"):
            raise Refusal(f"--places has no use with --score {options.score}; give --score places")
        rule = replace(rule, score="places", places=read_pay(options.places))
    if options.score == "places" and not rule.places:
        raise Refusal("--score places needs --places, such as --places 10,8,6-1")
    if options.score:
        rule = replace(rule, score=options.score)
    if options.pool_bonus is not None:
        rule = replace(rule, pool_bonus=read_pay(options.pool_bonus))
    if options.best is not None:
        rule = replace(rule, best=options.best)
    if options.doubles:
        rule = replace(rule, doubles_apart=options.doubles == "apart")
    rule.check()
    return rule


def from_archive(archive: Archive, options: Namespace) -> SeasonSoFar:
    seasons, problems = read_seasons(archive.folder)
    dates = parse_dates(options.first, options.last)
    if options.season:
        season = gathering.named(seasons, options.season)
        if dates:
            season = replace(season, first=dates.first or season.first, last=dates.last or season.last)
    else:
        season = gathering.current(archive, seasons) or Season()
        if options.first is not None or options.last is not None:  # an empty one is no limit
            dates = dates or DateRange("", "")
            season = Season(
                first=dates.first, last=dates.last, club=season.club, cuts_surnames=season.cuts_surnames
            )
    so_far = gathering.gather(archive, replace(season, rule=rule_from(options, season.rule)))
    for note in (*problems, *so_far.notes):
        logging.warning("%s", printable(note))
    return so_far
