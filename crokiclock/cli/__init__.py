"""The command line. Each command is a module with `add_arguments` and `main`, imported only when called."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from crokiclock import Refusal, __version__

COMMANDS = {
    "run": "run the real box, on a Raspberry Pi",
    "sim": "run the same program as a box in the browser",
    "play": "play a script on simulated time",
    "check-config": "print the settings in force, or what is wrong with them",
    "doctor": "check the installation and the wiring",
    "history": "list past matches, or show one's card",
    "stats": "figures by player",
    "export": "write past matches as CSV, JSON or CMN",
    "draw": "draw a tournament's games from a list of players",
    "standings": "rank the players on a tournament's sheet",
    "season": "a season's table, from the data folder or a file of results",
    "publish": "print the season, its nights and its players as one HTML file",
    "desk": "run a club night or a tournament from this computer",
}
# As a shell reports them: 128 and the signal's number.
STATUS_INTERRUPTED = 130
STATUS_BROKEN_PIPE = 141


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parse(sys.argv[1:] if arguments is None else arguments)
    logging.basicConfig(format="crokiclock: %(message)s", level=logging.WARNING)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name is no reason to fail on an ASCII terminal
    try:
        status: int = options.main(options)
        sys.stdout.flush()
    except Refusal as refusal:
        print(f"crokiclock: {refusal}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return STATUS_INTERRUPTED
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's last flush fails too
        return STATUS_BROKEN_PIPE
    return status


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="crokiclock", description="A crokinole game clock. With no Pi, try: crokiclock sim"
    )
    parser.add_argument("--version", action="version", version=f"crokiclock {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    called = arguments[0] if arguments else ""
    for name in [called] if called in COMMANDS else COMMANDS:  # the rest are only for the help
        summary = COMMANDS[name]
        sentence = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(name, help=summary, description=sentence)
        if name == called:
            module = import_module(f"crokiclock.cli.{name.replace('-', '_')}")
            module.add_arguments(command)
            command.set_defaults(main=module.main)
    return parser.parse_args(arguments or ["--help"])
