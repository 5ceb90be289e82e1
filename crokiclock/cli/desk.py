"""crokiclock desk"""

import errno
import logging
import threading
from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from tornado.web import RedirectHandler, url

from crokiclock import Refusal
from crokiclock.cli import input_file
from crokiclock.cli import options as shared
from crokiclock.desk.intake import Upload
from crokiclock.desk.service import Desk, Host
from crokiclock.hal import host
from crokiclock.hall.hosting import Hosting
from crokiclock.players.roster import Roster
from crokiclock.runtime.right_of_way import RightOfWay, quick_hand_over
from crokiclock.runtime.stop_signals import stop_signals
from crokiclock.settings import hall_address, spelling
from crokiclock.settings.values import Address, Settings
from crokiclock.sheets.reading import read_sheet
from crokiclock.store import folder, nights, roster_file
from crokiclock.store.disk import Disk
from crokiclock.tournament.plan import Plan
from crokiclock.web import history, network
from crokiclock.web.connection import Limits
from crokiclock.web.desk import hall, site
from crokiclock.web.desk.desk_keeper import DeskKeeper
from crokiclock.web.handlers import Handler
from crokiclock.web.keys import GivenKey, key_from_environment, new_key
from crokiclock.web.phone import club_pages, frame
from crokiclock.web.server import Server

log = logging.getLogger(__name__)
LIMITS = Limits(connections=400)  # a hall's phones all ask at once when the room moves on


class _Redirect(RedirectHandler, Handler):  # type: ignore[misc]
    pass


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_config(parser)
    shared.add_data_dir(parser)
    parser.add_argument("--web", metavar="HOST:PORT", help="where to serve; 0.0.0.0:8080 unless it is set")
    parser.add_argument("--sheet", type=Path, metavar="FILE", help="begin or mend a night from this sheet")
    parser.add_argument("--preset", metavar="NAME", help="the game that is played, such as nca-singles")
    parser.add_argument("--broker", metavar="URL", help="open the hall on this MQTT broker, and start none")


def main(options: Namespace) -> int:
    settings = shared.settings(options)
    if options.preset:
        settings = replace(settings, preset=spelling.one_of(options.preset, settings.presets, "preset"))
    address = _address(options.web, settings)
    broker = hall_address.read(options.broker) if options.broker else None
    upload = _upload(options.sheet, settings, bool(options.preset)) if options.sheet else None
    data_dir = shared.check_data_dir(folder.find(options.data_dir))
    roster = replace(roster_file.FILE.read(data_dir) or Roster(), in_settings=settings.players)
    with (
        closing(Disk(data_dir)),  # for its lock on the folder
        closing(Desk(data_dir, settings, roster, Host(host.power_on_id()))) as desk,
        Hosting(lambda: desk, data_dir, address.host, RightOfWay(), broker) as hosting,
        quick_hand_over(),
    ):
        key = GivenKey(key_from_environment() or desk.work(lambda: _kept_key(data_dir)).result())
        with closing(_server(address, desk, hosting, key)) as server:
            if upload:
                _take_sheet(desk, options.sheet, upload)
            _serve_until_stopped(server, key)
    return 0


def _address(given: str | None, settings: Settings) -> Address:
    if given is None:
        return settings.web or Address()
    address = spelling.web_address(given)
    if address is None:
        raise Refusal("a desk is its pages; give --web an address, such as 0.0.0.0:8080")
    return address


def _upload(path: Path, settings: Settings, preset_was_given: bool) -> Upload:
    reading = input_file.read(path, read_sheet)
    plan = Plan(preset=settings.preset, rules=settings.presets[settings.preset].rules)
    return Upload(reading, plan) if preset_was_given else Upload(reading, plan).for_its_sides(settings)


def _take_sheet(desk: Desk, path: Path, upload: Upload) -> None:
    """The same command after a crash goes on with the night, and does not begin it again."""
    intake = desk.take_sheet(upload).result()
    for remark in filter(None, [*intake.warnings, intake.outcome]):
        log.warning("%s: %s", path, remark)


def _kept_key(data_dir: Path) -> str:
    """It is kept, so that the organiser's phone is still paired after a restart."""
    key = nights.read_note(data_dir, nights.DESK_KEY)
    if not key:
        key = new_key()
        nights.write_note(data_dir, nights.DESK_KEY, key)
    return key


def _server(address: Address, desk: Desk, hosting: Hosting, key: GivenKey) -> Server:
    keeper = DeskKeeper(desk)
    routes = [
        url("/", _Redirect, {"url": "/me", "permanent": False}),
        url("/scoreboard", _Redirect, {"url": "/tv", "permanent": False}),
        *site.routes(lambda: desk, keeper),
        *club_pages.routes(keeper),
        url("/api/hall", hall.HostedHall, {"hosting": hosting}),
        *frame.routes([site.TAB, club_pages.PLAYERS, club_pages.RESULTS, club_pages.SEASON]),
        *history.routes(desk.data_dir),
    ]
    room_host = network.reachable_as(address.host)
    try:
        return Server(address, routes, limits=LIMITS, keys=key, room_host=room_host)
    except (OSError, TypeError) as error:  # the second is for a name that no host could have
        if isinstance(error, OSError) and error.errno in (errno.EADDRINUSE, errno.EACCES):
            raise Refusal(f"port {address.port} is not free; give --web another, such as :8081") from None
        raise Refusal(f"this computer is not {address.host}; give --web 0.0.0.0:{address.port}") from None


def _serve_until_stopped(server: Server, key: GivenKey) -> None:
    start = f"http://{network.reachable_as(server.address.host)}:{server.address.port}"
    code = "" if key_from_environment() else f"#code={quote(key.text)}"
    stopped = threading.Event()
    with stop_signals(stopped.set):
        print(f"The organiser's page is at {start}/desk{code}")
        print(f"The TV's page is at {start}/tv\nThe players' page is at {start}/me")
        for line in network.other_ways_in(server.address):
            print(line)
        print("Ctrl-C stops the desk, and the tournament is kept.", flush=True)
        stopped.wait()
