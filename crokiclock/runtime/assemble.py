"""Puts a box together. `run`, `sim`, `play` and the tests differ only in the `Parts` they hand over."""

import logging
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from crokiclock import Refusal
from crokiclock.app.choices import Choices
from crokiclock.app.commands.box import Tell
from crokiclock.app.commands.lifecycle import RestoreLastMatch
from crokiclock.app.commands.practice import RestorePractice
from crokiclock.app.player_list import open_player_list
from crokiclock.app.preferences import Menus, Preferences
from crokiclock.app.session import Session
from crokiclock.hal.bus import Bus
from crokiclock.hal.panel import Panel
from crokiclock.hal.pins import Inputs, Outputs
from crokiclock.runtime.box import Box
from crokiclock.runtime.inbox import Inbox
from crokiclock.runtime.painter import Painter
from crokiclock.settings.values import Settings
from crokiclock.store import choices_file, folder, games_file
from crokiclock.store.disk import Disk
from crokiclock.store.recorder import Recorder
from crokiclock.store.small_files import HeldFile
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
    menus: Menus = "grouped"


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
    choices = HeldFile(disk, choices_file.FILE, choices_file.to_bytes)
    own_games = HeldFile(disk, games_file.FILE, games_file.to_bytes)
    session = Session(
        Preferences(settings, Choices(choices.contents, choices.keep), player_list, own_games.contents),
        recorder,
        disk,
        own_games,
        power_off=None if parts.power_off is None else partial(_begin_power_off, parts.power_off, inbox),
        now=now_us // 1000,
    )
    if player_list.problem:
        session.do(Tell("Players", player_list.problem))
    if os.access(disk.folder / folder.OUTBOX, os.F_OK):
        session.join_club()
    session.do(RestoreLastMatch())
    session.do(RestorePractice())
    _follow_flags(setup, session.preferences)
    return Box(session, inbox, inputs, outputs, painter, disk)


def _follow_flags(setup: Setup, preferences: Preferences) -> None:
    """They hold until the box is stopped, or something else is chosen. None of them is kept."""
    if setup.preset:
        preferences.preset.try_out(setup.preset)
    if setup.clock:
        for game in preferences.games.values():
            game.clock_name.try_out(setup.clock)
    if setup.web is not None:
        preferences.web.try_out(setup.web)
    if setup.board:
        preferences.board.try_out(setup.board)
    preferences.menus = setup.menus


def _begin_power_off(power_off: Callable[[], str], inbox: Inbox) -> None:
    """If it works, systemd stops the service in the usual way, which saves and blanks the panel."""

    def work() -> None:
        if why_not := power_off():
            log.error("can't power off: %s", why_not)
            inbox.ask(Tell("Still on", "Can't power off. Run the installer again. Pulling the plug is safe."))

    Worker("power switch").submit(work)
