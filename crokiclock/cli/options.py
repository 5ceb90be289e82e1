"""The flags that several commands share."""

import sys
from argparse import Action, ArgumentParser, Namespace
from pathlib import Path

from crokiclock import Refusal
from crokiclock.settings import files, hall_address, spelling
from crokiclock.settings.values import LAST_BOARD, Settings


def add_config(parser: ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="the settings file")


def add_data_dir(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir", type=Path, action=_OneFolder, metavar="DIR", help="where matches and choices are kept"
    )


class _OneFolder(Action):
    """The last one counts, as for any flag. But history, stats and export take several, so it is said."""

    def __call__(
        self, parser: ArgumentParser, options: Namespace, folder: object, flag: object = None
    ) -> None:
        if options.data_dir not in (None, folder):
            print(f"{parser.prog}: takes one --data-dir, so {options.data_dir} is not used", file=sys.stderr)
        options.data_dir = folder


def add_box(parser: ArgumentParser) -> None:
    """The flags of the commands that start a box: run, sim and play."""
    add_config(parser)
    add_data_dir(parser)
    parser.add_argument("--preset", metavar="NAME", help="the game to offer first, such as home")
    parser.add_argument("--clock", metavar="NAME", help="the clock to play with, such as blitz")


def add_hall(parser: ArgumentParser) -> None:
    """For the commands that run a box in real time."""
    parser.add_argument("--hall", metavar="URL", help="the hall to join: mqtt://USER:PASSWORD@HOST:PORT")
    parser.add_argument("--board", type=int, metavar="N", help="the board that this box is at")


def check_hall(options: Namespace) -> None:
    """Before the box is put together, so that a slip claims no pin and makes no file."""
    if options.hall is not None:
        hall_address.read(options.hall)
    if options.board is not None and not 1 <= options.board <= LAST_BOARD:
        raise Refusal(f"there is no board {options.board}; give --board a number from 1 to {LAST_BOARD}")


def settings(options: Namespace) -> Settings:
    """From the file that --config names, or else the one in the usual places."""
    loaded, _ = files.read(options.config or files.find())
    return loaded


def chosen(options: Namespace, settings: Settings) -> tuple[str | None, str | None]:
    """The preset and the clock that the flags name."""
    preset = options.preset and spelling.one_of(options.preset, settings.presets, "preset")
    if preset and settings.offer and preset not in settings.offer:
        raise Refusal(
            f"the settings do not offer {preset}; add it to offer, or give: {', '.join(settings.offer)}"
        )
    clock = options.clock and spelling.one_of(options.clock, settings.clocks, "clock")
    return preset, clock


def check_data_dir(folder: Path) -> Path:
    """A full or read-only disk is played through, but this can only be a slip."""
    if folder.is_file():
        raise Refusal(f"{folder} is a file; give --data-dir a folder")
    return folder
