"""`make hall`: a desk, its broker and four simulated boxes on this computer, each a process of its own."""

import html
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
from argparse import ArgumentParser
from contextlib import ExitStack, closing
from pathlib import Path
from string import Template
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from tornado.web import url

from crokiclock import Refusal
from crokiclock.hall import broker, notes
from crokiclock.runtime.stop_signals import stop_signals
from crokiclock.settings import hall_address
from crokiclock.settings.values import LOOPBACK, Address
from crokiclock.sim.browser import refuse_other_sites
from crokiclock.web import handlers
from crokiclock.web.keys import new_key
from crokiclock.web.server import Server

PORT = 8030
BOARDS = (1, 2, 3, 4)
NIGHT = {
    "title": "A trial hall",
    "names": ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"],
    "preset": "nca-singles",
    "minutes": 2,
}
Process = subprocess.Popen[str]


class GuidePage(handlers.Handler):
    desk: str
    key: str
    boxes: list[str]

    def get(self) -> None:
        link = '<a class="button" href="{box}" target="_blank">Board {board}</a>'
        links = (link.format(box=box, board=board) for board, box in enumerate(self.boxes, 1))
        fields = {"desk": self.desk, "key": html.escape(self.key), "boxes": "".join(links)}
        self.set_header("Content-Type", handlers.MEDIA_TYPES[".html"])
        self.write(Template((handlers.PAGES / "sim/hall.html").read_text()).substitute(fields))


def run(port: int, stopped: threading.Event) -> None:
    broker.find_program("mosquitto")
    with ExitStack() as clean_up:
        folder = Path(clean_up.enter_context(tempfile.TemporaryDirectory(prefix="crokiclock-hall-")))
        (folder / "settings.yaml").touch()  # so that the user's own settings play no part
        key = new_key()

        def start(name: str, *command: str) -> Process:
            flags = [f"--data-dir={folder / name}", f"--config={folder / 'settings.yaml'}"]
            process = subprocess.Popen(
                [sys.executable, "-m", "crokiclock", *command, *flags],
                env=os.environ | {"CROKICLOCK_KEY": key},
                stdout=subprocess.PIPE,
                text=True,
                start_new_session=True,  # Ctrl-C comes here alone, so that the boxes stop before their desk
            )
            clean_up.callback(_stop, process)
            return process

        desk = _address_of(start("desk", "desk", f"--web={LOOPBACK}:0"))
        _post(f"{desk}/api/desk/begin", NIGHT, key)
        hall = hall_address.read(_post(f"{desk}/api/hall", {"open": True}, key)["address"])
        boxes = []
        for board in BOARDS:
            notes.keep_joined(folder / f"box-{board}", hall, over=None)  # as a phone would
            boxes.append(start(f"box-{board}", "sim", "--port=0", "--no-browser", f"--board={board}"))
        guide = _serve_guide(port, {"desk": desk, "key": key, "boxes": list(map(_address_of, boxes))})
        clean_up.enter_context(closing(guide))
        print(f"The hall is at http://{LOOPBACK}:{guide.address.port}/")
        print("Ctrl-C stops it, and nothing is kept.", flush=True)
        stopped.wait()


def _address_of(process: Process) -> str:
    """A desk and a simulator each print theirs first."""
    assert process.stdout
    found = re.search(r"http://[0-9.:]+", process.stdout.readline())
    if not found:
        raise Refusal("a part of the hall did not start; its own message is above")
    return found[0]


def _post(address: str, fields: dict[str, Any], key: str) -> Any:
    request = Request(address, json.dumps(fields).encode(), {"Authorization": f"Bearer {key}"})
    with build_opener(ProxyHandler({})).open(request) as answer:  # a web proxy could not reach this computer
        return json.load(answer)


def _serve_guide(port: int, links: dict[str, Any]) -> Server:
    routes = [url("/", GuidePage, links)]
    return Server(Address(LOOPBACK, broker.free_port(LOOPBACK, port)), routes, guard=refuse_other_sites)


def _stop(process: Process) -> None:
    process.terminate()
    process.communicate()


def main() -> int:
    parser = ArgumentParser(prog="make hall", description=__doc__)
    parser.add_argument("--port", type=int, choices=range(65536), default=PORT, metavar="N")
    port, stopped = parser.parse_args().port, threading.Event()
    try:
        with stop_signals(stopped.set):
            run(port, stopped)
    except Refusal as refusal:
        print(f"crokiclock: {refusal}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
