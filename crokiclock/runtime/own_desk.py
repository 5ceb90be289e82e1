"""A box's own desk, for a club night. The pages, the panel and a hall of its own all share it."""

import os
from typing import TYPE_CHECKING

from crokiclock.app.live import Snapshot
from crokiclock.runtime.assemble import Parts
from crokiclock.runtime.port import Port
from crokiclock.runtime.service import Service
from crokiclock.settings.values import HallAddress
from crokiclock.store import nights

if TYPE_CHECKING:
    from crokiclock.desk.service import Desk
    from crokiclock.runtime.own_desk_link import OwnDeskLink

RESEND_S = 2.0


class OwnDesk(Service):
    """It opens when somebody asks, when a night was left open, or when the box has a late result."""

    def __init__(self, box: Port, parts: Parts) -> None:
        super().__init__("box's desk")
        self._other_hall = ""
        self._box, self._parts = box, parts
        self._link: OwnDeskLink | None = None
        self.wake_on_change(box, _has_results)

    def open(self) -> "Desk":
        """Slow the first time, so never call it on the loop."""
        link = self._link or self._worker.submit(self._open).result()
        return link.desk

    def set_other_hall(self, address: HallAddress | None) -> None:
        """While the box is in another desk's hall, it follows that desk and not its own."""
        self._other_hall = str(address or "")
        if self._link:
            self._link.begin_again()

    def keep_as_wanted(self) -> float | None:
        data_dir = self._box.data_dir
        has_results = _has_results(self._box.snapshot) and os.access(data_dir / nights.FOLDER, os.F_OK)
        if self._other_hall or not (has_results or nights.open_id(data_dir)):
            return None
        self._open().pass_on_report()
        return RESEND_S if has_results else None  # in case the desk can't save them

    def let_go(self) -> None:
        if self._link:
            self._link.desk.close()

    def _open(self) -> "OwnDeskLink":
        if self._link is None:
            from crokiclock.runtime.own_desk_link import OwnDeskLink  # and with it the whole desk

            self._link = OwnDeskLink(self._box, self._parts, lambda: self._other_hall)
        return self._link


def _has_results(snapshot: Snapshot) -> bool:
    return bool(snapshot.report and snapshot.report.results)
