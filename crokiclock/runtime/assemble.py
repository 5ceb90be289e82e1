"""Puts a box together. `run`, `sim`, `play` and the tests differ only in the `Parts` they hand over."""

import logging
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from crokiclock import Refusal
from crokiclock.app.choices import Choices
from crokiclock.app.commands.box import SetWeb, Tell
from crokiclock.app.commands.dial import ChoosePreset, TryClock
from crokiclock.app.commands.lifecycle import RestoreLastMatch
from crokiclock.app.player_list import open_player_list
from crokiclock.app.preferences import Preferences
from crokiclock.app.scorebook import Scorebook
from crokiclock.app.session import Session
from crokiclock.hal.bus import Bus
from crokiclock.hal.panel import Panel
from crokiclock.hal.pins import Inputs, Outputs
from crokiclock.runtime.box import Box
from crokiclock.runtime.inbox import Inbox
from crokiclock.runtime.painter import Painter
from crokiclock.settings.values import Settings
from crokiclock.store import choices_file, folder, games_file
from crokiclock.store.dates_file import BoxDates
from crokiclock.store.disk import Disk
from crokiclock.store.games_file import save_own_games
from crokiclock.store.recorder import Recorder
from crokiclock.worker import Worker, monotonic_ms

log = logging.getLogger(__name__)


class Setup(NamedTuple):
    """What the user asked for: the settings, and the flags that go over them."""

    settings: Settings
    data_dir: Path
    preset: str | None = None
    clock: str | None = None
    web: bool | None = None
    board: int | None = None


class Parts(NamedTuple):
    """The machine that the box runs on, real or simulated."""

    pin_factory: Any
    connect: Callable[[], Bus]
    power_on: str  # an id, new at each boot
    date_is_synced: Callable[[], bool] = lambda: True
    power_off: Callable[[], str] | None = None  # may be slow; returns why not, or ""
    now_ms: Callable[[], int] = monotonic_ms  # for a desk that the box hosts


def assemble(setup: Setup, disk: Disk, parts: Parts, now_us: int) -> Box:
    settings, inbox = setup.settings, Inbox()
    # Inputs come last. If a pin is refused after they were watched, gpiozero never watches them again.
    outputs = Outputs(parts.pin_factory, settings.pins)
    try:
        inputs = Inputs(parts.pin_factory, settings.pins, inbox.put)
    except Refusal:
        outputs.close()  # other settings may be tried
        raise
    painter = Painter(Panel(settings.display), parts.connect)
    recorder = Recorder(disk, parts.power_on, parts.date_is_synced)
    player_list = open_player_list(disk, settings.players)
    own_games, dates = games_file.FILE.read(disk.folder), BoxDates(disk)
    session = Session(
        Preferences(settings, _stored_choices(disk), player_list, own_games, partial(save_own_games, disk)),
        recorder,
        disk=disk,
        dates=dates,
        scorebook=Scorebook(disk, recorder.origin, dates, lambda: box.give_way_s()),
        power_off=None if parts.power_off is None else partial(_begin_power_off, parts.power_off, inbox),
        now=now_us // 1000,
    )
    if player_list.problem:
        session.do(Tell("Players", player_list.problem))
    if os.access(disk.folder / folder.OUTBOX, os.F_OK):
        session.join_club()
    session.do(RestoreLastMatch())
    if os.access(disk.folder / folder.OPEN_PRACTICE, os.F_OK):
        from crokiclock.app.commands.practice import RestorePractice  # few starts need it

        session.do(RestorePractice())
    if setup.preset:
        session.do(ChoosePreset(setup.preset))
    if setup.clock:
        session.do(TryClock(setup.clock))
    if setup.web is not None:
        session.do(SetWeb(setup.web, keep=False))
    if setup.board:
        session.preferences.board.try_out(setup.board)
    box: Box = Box(session, inbox, inputs, outputs, painter, disk)
    return box


def _stored_choices(disk: Disk) -> Choices:
    stored = choices_file.FILE.read(disk.folder)
    if stored is None:  # they are a newer crokiclock's, and must be left alone
        return Choices({}, save=lambda choices: None)
    return Choices(stored, save=partial(choices_file.save_choices, disk))


def _begin_power_off(power_off: Callable[[], str], inbox: Inbox) -> None:
    """If it works, systemd stops the service in the usual way, which saves and blanks the panel."""

    def work() -> None:
        if why_not := power_off():
            log.error("can't power off: %s", why_not)
            inbox.ask(Tell("Still on", "Can't power off. Run the installer again. Pulling the plug is safe."))

    Worker("power switch").submit(work)
