"""The route behind a box's "Join a hall"."""

import asyncio

from tornado.routing import URLSpec
from tornado.web import url

from crokiclock.app.commands.club import ChooseBoard, DoubtBoard, DoubtLeaving
from crokiclock.hall.membership import Membership
from crokiclock.runtime.box import Box
from crokiclock.settings import hall_address
from crokiclock.settings.values import LAST_BOARD
from crokiclock.web.handlers import Refused
from crokiclock.web.phone.box_handler import BoxHandler


def routes(box: Box, membership: Membership) -> list[URLSpec]:
    return [url("/api/phone/hall", JoinedHall, {"box": box, "membership": membership})]


class JoinedHall(BoxHandler):
    def initialize(self, box: Box, membership: Membership) -> None:  # type: ignore[override]
        super().initialize(box)
        self._membership = membership

    def get(self) -> None:
        status, report = self._membership.status, self.box.snapshot.report
        self.write(
            {
                "address": status.address and str(status.address),
                "problem": status.problem,
                "remark": status.remark,
                "clock_error_ms": status.clock_error_ms,
                "board": report and report.board,
                "last_board": LAST_BOARD,
                "undelivered": len(report.results) if report else 0,
            }
        )

    async def post(self) -> None:
        """`address` may be "off", and `board` may be 0 for none. What is not given stays as it is."""
        if "address" in self.json:
            address = hall_address.read(self.field("address", str))
            joined = self._membership.status.address
            if joined and not address:
                self._query(await self.ask(DoubtLeaving()))
            await asyncio.to_thread(self._membership.join, address)
        if "board" in self.json:
            board = self.field("board", int) or None
            self._query(await self.ask(DoubtBoard(board)))
            await self.change(ChooseBoard(board))
        self.get()

    def _query(self, doubt: str) -> None:
        """The page asks, and may send it again with `anyway`."""
        if doubt and self.json.get("anyway") is not True:
            raise Refused(409, doubt)
