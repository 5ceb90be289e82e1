"""crokiclock draw"""

import logging
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from crokiclock.cli import input_file
from crokiclock.sheets.players import read_players
from crokiclock.sheets.writing import write_sheet
from crokiclock.tournament import requests, views
from crokiclock.tournament.plan import Plan
from crokiclock.tournament.state import Tournament, fold
from crokiclock.tournament.words import counted


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "players", type=Path, metavar="PLAYERS", help="a file with one name a line, or a column of names"
    )
    parser.add_argument(
        "--pairing",
        type=str.lower,
        choices=("round-robin", "partners"),
        default="round-robin",
        help="round-robin unless given; partners is doubles in which partners change",
    )
    parser.add_argument("--games", type=int, metavar="N", help="games each; a whole round robin unless given")
    parser.add_argument("--boards", type=int, metavar="N", help="as many as are needed unless given")
    parser.add_argument("--pools", type=int, metavar="N", default=1, help="one unless given")
    parser.add_argument(
        "--seed", type=int, metavar="N", help="shuffle the list; the same N gives the same draw"
    )


def main(options: Namespace) -> int:
    plan = Plan(
        pairing=options.pairing,
        games=options.games,
        boards=options.boards,
        pools=options.pools,
        seed=options.seed,
    )
    listed = input_file.read(options.players, read_players)
    for note in listed.notes:
        logging.warning("%s: %s", options.players, note)
    divisions = [requests.Division(name, entrants, plan) for name, entrants in listed.by_division().items()]
    tournament = fold(requests.begin_divisions(divisions))
    sys.stdout.buffer.write(write_sheet(views.sheet(tournament)).encode())  # UTF-8, whatever the locale
    _warn_of_unequal_games(tournament)
    return 0


def _warn_of_unequal_games(tournament: Tournament) -> None:
    games = Counter(name for pairing in tournament.pairings.values() for name in pairing.entrants)
    for pool in tournament.stage.pools:
        wanted = pool.plan.games_each(len(pool.entrants))
        if short := [name for name in pool.entrants if games[name] < wanted]:
            logging.warning(
                "%d players can't have %s each, so these have fewer: %s."
                " Rank with --by average, or change --games",
                len(pool.entrants),
                counted(wanted, "game"),
                ", ".join(short),
            )
