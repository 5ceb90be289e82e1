"""--hall and --board, for the commands that run a box in real time."""

from argparse import ArgumentParser, Namespace

from crokiclock import Refusal
from crokiclock.runtime.box import Box
from crokiclock.settings import hall_address
from crokiclock.settings.values import LAST_BOARD


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--hall", metavar="URL", help="the hall to join: mqtt://USER:PASSWORD@HOST:PORT")
    parser.add_argument("--board", type=int, metavar="N", help="the board that this box is at")


def check(options: Namespace) -> None:
    """Before the box is put together, so that a slip claims no pin and makes no file."""
    if options.hall is not None:
        hall_address.read(options.hall)
    if options.board is not None and not 1 <= options.board <= LAST_BOARD:
        raise Refusal(f"there is no board {options.board}; give --board a number from 1 to {LAST_BOARD}")


def try_board(options: Namespace, box: Box) -> None:
    """The flag goes over the settings and what was chosen on the box, until the box is stopped."""
    if options.board is not None:
        box.session.preferences.board.try_out(options.board)
