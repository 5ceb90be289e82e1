"""crokiclock sim"""

import os
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing, suppress

from crokiclock import Refusal
from crokiclock.cli import options as shared
from crokiclock.hall.on_a_box import BoxHall
from crokiclock.runtime.assemble import Setup, assemble
from crokiclock.runtime.loop import Loop, now_us
from crokiclock.runtime.service import Supervisor
from crokiclock.settings.values import LOOPBACK
from crokiclock.sim.browser import BrowserBox
from crokiclock.sim.rig import Rig
from crokiclock.store import folder
from crokiclock.store.disk import Disk
from crokiclock.worker import Worker

PORT = 8020


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_box(parser)
    shared.add_hall(parser)
    parser.add_argument(
        "--port", type=int, default=PORT, help=f"{PORT} unless given; if it is busy, a free one is taken"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def main(options: Namespace) -> int:
    shared.check_hall(options)
    if not 0 <= options.port <= 65535:
        raise Refusal(f"there is no port {options.port}; give --port a number from 0 to 65535")
    settings = shared.settings(options)
    data_dir = shared.check_data_dir(folder.find(options.data_dir))
    setup = Setup(settings, data_dir, *shared.chosen(options, settings), web=True, board=options.board)
    rig = Rig(settings, now_us)
    parts = rig.parts()
    with closing(Disk(data_dir)) as disk:
        box = assemble(setup, disk, parts, now_us())
        hall = BoxHall(box, parts, LOOPBACK, options.hall)
        with (
            closing(Supervisor(box.painter.first_frame, lambda: hall.services)),
            closing(BrowserBox(box, rig, options.port, hall)) as page,
        ):
            return Loop(box).run(on_start=lambda: _announce(page.url, options))


def _announce(url: str, options: Namespace) -> None:
    moved = f" (port {options.port} is not free)" if options.port and f":{options.port}/" not in url else ""
    print(f"The box is at {url}{moved}\nCtrl-C stops it, and the match is kept.", flush=True)
    if not options.no_browser:
        Worker("browser").submit(lambda: _open_browser(url))


def _open_browser(url: str) -> None:
    """In a process with no terminal, where a text browser is not offered and could take nothing over."""
    with suppress(OSError):
        subprocess.run(
            [sys.executable, "-I", "-m", "webbrowser", "-t", url],
            env={name: value for name, value in os.environ.items() if name != "TERM"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
