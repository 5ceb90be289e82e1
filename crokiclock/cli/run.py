"""crokiclock run"""

import logging
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from crokiclock import Refusal
from crokiclock.app.commands.box import Tell
from crokiclock.cli import options as shared
from crokiclock.hal import board, host
from crokiclock.hal.bus import Connector
from crokiclock.runtime.assemble import Parts, Setup, assemble
from crokiclock.runtime.box import Box
from crokiclock.runtime.loop import Loop, now_us
from crokiclock.runtime.service import Service, Supervisor
from crokiclock.settings import files, spelling, unused
from crokiclock.settings.values import Address, Settings
from crokiclock.store import folder
from crokiclock.store.disk import Disk

log = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_box(parser)
    shared.add_hall(parser)
    parser.add_argument("--web", metavar="HOST:PORT", help="serve the scoreboard, as with 0.0.0.0:8080")


def main(options: Namespace) -> int:
    shared.check_hall(options)
    web = None if options.web is None else spelling.web_address(options.web)
    # Both paths come first, because importing lgpio may change the working directory.
    data_dir = shared.check_data_dir(folder.find(options.data_dir))
    given = options.config.absolute() if options.config else None
    config = given or files.find()
    factory = board.open_factory()
    power_off = host.power_off if board.is_real() else None

    def build(settings: Settings) -> tuple[Box, Parts]:
        connect = Connector(settings.display, factory)
        parts = Parts(factory, connect, host.power_on_id(), host.date_is_synced, power_off)
        web_wanted = None if options.web is None else web is not None
        setup = Setup(settings, data_dir, *shared.chosen(options, settings), web_wanted, options.board)
        return assemble(setup, disk, parts, now_us()), parts

    def make_services() -> list[Service]:
        from crokiclock.cli import services  # the seam between the first frame and the rest

        return services.in_order(box, parts, web or box.snapshot.settings.web or Address(), options.hall)

    with closing(Disk(data_dir)) as disk:
        box, parts = _box(config, disk, build)
        _tell_of_misnamed_files(box, given)
        with closing(Supervisor(box.painter.first_frame, make_services)):
            return Loop(box).run()


def _box(path: Path | None, disk: Disk, build: Callable[[Settings], tuple[Box, Parts]]) -> tuple[Box, Parts]:
    """A box has no terminal, so a bad file is told on the panel and the last good one stands in.

    A file is good only once its pins have been claimed: it may name one that the system has taken.
    """
    copy, settings = disk.folder / folder.LAST_GOOD, None
    try:
        settings, data = files.read(path)
        box, parts = build(settings)
    except Refusal as refusal:
        why = str(refusal)
    else:
        with suppress(OSError):
            if copy.read_bytes() == data:
                return box, parts
        disk.replace(copy, data, private=True)  # it may hold a hall's password
        return box, parts

    fallback, instead = files.stand_in(copy)
    if settings and (settings.pins, settings.display) == (fallback.pins, fallback.display):
        raise Refusal(why)  # the file is not to blame
    box, parts = build(fallback)
    log.error("%s. Going on with %s", why, instead)
    cause = why.removeprefix(f"{path}: ")
    box.ask(Tell("Settings not used", f"{cause[0].upper()}{cause[1:]}\nPlay goes on with {instead}."))
    return box, parts


def _tell_of_misnamed_files(box: Box, given: Path | None) -> None:
    for path in unused.misnamed(given):
        log.warning("%s", unused.explain_misnamed(path, given))
        wanted_name = given.name if given else files.NAME
        box.ask(Tell("File not used", f"{path.name}\nSave it as plain text, named {wanted_name}"))
