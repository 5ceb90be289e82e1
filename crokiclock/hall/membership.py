"""Which hall a box is in, and the way from its link to its loop."""

import logging
from concurrent.futures import Future
from contextlib import suppress
from typing import TYPE_CHECKING

from crokiclock.app.commands.club import ForgetDesk, HearDesk, ReportDeskProblem
from crokiclock.hall import notes
from crokiclock.hall.last_heard import LastHeard
from crokiclock.protocol.board_state import BoardState
from crokiclock.runtime.own_desk import OwnDesk
from crokiclock.runtime.port import Port
from crokiclock.runtime.service import Service
from crokiclock.settings.values import HallAddress

if TYPE_CHECKING:
    from crokiclock.hall.box_link import BoxLink, DeskNews

log = logging.getLogger(__name__)


class Membership(Service):
    """A box in no hall follows its own desk. Other threads may read `address` and `link`."""

    def __init__(self, box: Port, own_desk: OwnDesk, address: HallAddress | None) -> None:
        super().__init__("membership of a hall")
        self._box, self._own_desk, self.address = box, own_desk, address
        self.link: BoxLink | None = None
        self._last_heard = LastHeard(box.data_dir)
        self._state: BoardState | None = None  # the desk's latest
        own_desk.set_other_hall(address)
        self.wake_on_change(box, lambda snapshot: snapshot.report)

    def join(self, address: HallAddress | None) -> Future[None]:
        """None leaves the hall. Either is remembered."""
        return self._worker.submit(lambda: self._move_to(address))

    def _move_to(self, address: HallAddress | None) -> None:
        notes.keep_joined(self._box.data_dir, address, over=self._box.snapshot.settings.hall)
        if address != self.address:
            self.let_go()
            self.address, self._state = address, None
            with suppress(OSError):
                self._last_heard.forget()
            self._box.ask(ForgetDesk())
            self._own_desk.set_other_hall(address)
            self._own_desk.wake()  # it may have a night of its own to take up

    def keep_as_wanted(self) -> None:
        if self.address and self.link is None:
            from crokiclock.hall.box_link import BoxLink  # and with it paho

            if recalled := self._last_heard.recall(self.address):
                self._box.ask(HearDesk(recalled))
            self._box.ask(ReportDeskProblem(""))  # so that the box makes its first report
            self.link = BoxLink(
                self.address, lambda: self._box.snapshot.report, self._tell, self._box.right_of_way
            )
        if self.link:
            self.link.wake()
        if self.address and self._state:
            with suppress(OSError):
                self._last_heard.keep(self.address, self._state)

    def let_go(self) -> None:
        if link := self.link:
            self.link = None
            link.close()

    def _tell(self, news: "DeskNews") -> None:
        """On the link's thread."""
        self._box.ask(news)
        if isinstance(news, HearDesk):
            self._state = news.state
            self.wake()
        elif isinstance(news, ReportDeskProblem) and news.problem:
            log.warning("hall: %s", news.problem)
