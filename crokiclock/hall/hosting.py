"""A desk's hall: its link to the boxes, and its own broker unless it was given another.

The desk remembers that its hall is open, and the port and the password, so that after a restart the boxes
find it again with nobody touching them.
"""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING, NamedTuple

from crokiclock import Refusal
from crokiclock.hall import broker, notes
from crokiclock.runtime.right_of_way import RightOfWay
from crokiclock.runtime.service import Service
from crokiclock.settings.values import EVERY_INTERFACE, LOOPBACK, HallAddress
from crokiclock.store.folder import HALL

if TYPE_CHECKING:
    from crokiclock.desk.service import Desk
    from crokiclock.hall.desk_link import DeskLink

log = logging.getLogger(__name__)

USER = "hall"
PASSWORD_SIGNS = "abcdefghjkmnpqrstuvwxyz23456789"  # none looks like another
PASSWORD_LENGTH = 12
WATCH_EVERY_S = 1.0


class HallStatus(NamedTuple):
    address: HallAddress | None = None  # None while the hall is closed. Its host may be EVERY_INTERFACE
    is_up: bool = False
    problem: str = ""
    has_moved: bool = False  # it is not where it was last time, so the boxes need its address again


class Hosting(Service):
    """The own broker listens on `host`."""

    def __init__(
        self,
        open_desk: Callable[[], "Desk"],
        data_dir: Path,
        host: str,
        right_of_way: RightOfWay,
        given_broker: HallAddress | None = None,
    ) -> None:
        super().__init__("hall")
        self.given_broker = given_broker
        self._open_desk, self._data_dir, self._host = open_desk, data_dir, host
        self._right_of_way = right_of_way
        self._address = given_broker or self._as_left_open()  # None while the hall is to be closed
        self._has_moved = False
        self._link: DeskLink | None = None
        self._broker: broker.Broker | None = None
        self._broker_problem = self._logged_problem = ""

    @property
    def status(self) -> HallStatus:
        address, link = self._address, self._link
        if address is None:
            return HallStatus()
        is_up = link is not None and link.is_up
        problem = link.problem if link and self.given_broker else self._broker_problem
        return HallStatus(address, is_up, "" if is_up else problem, self._has_moved)

    def open(self) -> Future[None]:
        return self._worker.submit(self._want_it_open)

    def close_hall(self) -> Future[None]:
        return self._worker.submit(self._want_it_closed)

    def _as_left_open(self) -> HallAddress | None:
        note = notes.read(self._data_dir, notes.HOSTED)
        return replace(note.address, host=self._host) if note and note.address and note.is_on else None

    # All that follows runs on the service's thread.

    def _want_it_open(self) -> None:
        self._address = self._address or self.given_broker or self._note_own_address()

    def _want_it_closed(self) -> None:
        if self._address and not self.given_broker:
            notes.write(self._data_dir, notes.HOSTED, notes.HallNote(self._address, is_on=False))
        self._address = None
        self.let_go()

    def _note_own_address(self) -> HallAddress:
        """The same as last time if its port is free, so that last week's boxes need no new address."""
        broker.find_program("mosquitto")
        note = notes.read(self._data_dir, notes.HOSTED)
        last = note.address if note and note.address else _first_address()
        address = replace(last, host=self._host, port=broker.free_port(self._host, last.port))
        notes.write(self._data_dir, notes.HOSTED, notes.HallNote(address, is_on=True))
        self._has_moved = note is not None and address.port != last.port
        return address

    def keep_as_wanted(self) -> float | None:
        if self._address is None:
            return None
        if not self.given_broker:
            self._keep_broker_running(self._address)
        if self._link is None:
            self._link = self._new_link(self._address)
            self._link.wake()
        self._log_new_problem()
        return WATCH_EVERY_S

    def let_go(self) -> None:
        if self._link:
            self._link.close()
        if self._broker:
            self._broker.stop()
        self._link, self._broker, self._broker_problem = None, None, ""

    def _new_link(self, address: HallAddress) -> "DeskLink":
        from crokiclock.hall.desk_link import DeskLink  # and with it paho

        desk = self._open_desk()
        desk.opened.result()  # or boxes would be told that no night is open
        reachable = replace(address, host=LOOPBACK) if address.host == EVERY_INTERFACE else address
        return DeskLink(desk, reachable, self._right_of_way)

    def _keep_broker_running(self, address: HallAddress) -> None:
        if self._broker and self._broker.is_running:
            return
        try:
            if ended := self._broker:
                self._broker = None
                ended.stop()
                cure = "If it stays down, close the hall and open it again."
                self._broker_problem = f"Mosquitto stopped ({ended.last_words()}), and is restarting. {cure}"
            self._broker = broker.Broker(address, self._data_dir / HALL)
        except (Refusal, OSError) as error:
            self._broker_problem = f"Mosquitto can't start: {error}."

    def _log_new_problem(self) -> None:
        problem = self.status.problem
        if problem and problem != self._logged_problem:
            log.warning("hall: %s", problem)
        self._logged_problem = problem


def _first_address() -> HallAddress:
    password = "".join(SystemRandom().choices(PASSWORD_SIGNS, k=PASSWORD_LENGTH))
    return HallAddress(EVERY_INTERFACE, broker.FIRST_CHOICE_OF_PORT, USER, password)
