"""crokiclock play"""

import sys
import tempfile
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from crokiclock import Refusal
from crokiclock.cli import options as shared
from crokiclock.runtime.assemble import Setup
from crokiclock.sim import script
from crokiclock.sim.simulation import Simulation


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the script, or - for standard input")
    shared.add_box(parser)


def main(options: Namespace) -> int:
    settings = shared.settings(options)
    chosen = shared.chosen(options, settings)
    actions = _read(options.file)
    with tempfile.TemporaryDirectory(prefix="crokiclock-") as scratch:
        data_dir = shared.check_data_dir(options.data_dir or Path(scratch))
        setup = Setup(settings, data_dir, *chosen, menus=script.menus_for(actions))
        with closing(Simulation(setup)) as simulation:
            try:
                script.play(actions, simulation, print)
            finally:  # what was played before a line that can't be is kept
                simulation.stop_clocks()
                is_saved = simulation.box.disk.flush()
            return 0 if is_saved else 1  # the disk has said why


def _read(name: str) -> list[script.ScriptAction]:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            actions = script.parse(file.read(script.MAX_BYTES + 1))
        script.check_pictures(actions)
    except OSError as error:
        raise Refusal(f"{name}: {error.strerror}; check the name and its permissions") from None
    except Refusal as refusal:
        raise Refusal(f"{'the script' if name == '-' else name}: {refusal}") from None
    return actions
