"""The route behind a box's "Join a hall"."""

import asyncio

from crokiclock.app.commands.club import ChooseBoard, DoubtBoard, DoubtLeaving
from crokiclock.hall.membership import Membership
from crokiclock.questions import Question, require_answers
from crokiclock.settings import hall_address
from crokiclock.settings.values import LAST_BOARD, HallAddress
from crokiclock.web.fields import with_fields
from crokiclock.web.phone.box_handler import BoxHandler


class JoinedHall(BoxHandler):
    membership: Membership

    def get(self) -> None:
        address, link, report = self.membership.address, self.membership.link, self.box.snapshot.report
        self.write(
            {
                "address": address and str(address),
                "problem": link.problem if link else "",
                "remark": link.remark if link else "",
                "clock_error_ms": link and link.clock_error_ms,
                "board": report and report.board,
                "last_board": LAST_BOARD,
                "undelivered": len(report.results) if report else 0,
            }
        )

    @with_fields
    async def post(self, *, address: str | None = None, board: int | None = None) -> None:
        """`address` may be "off", and `board` may be 0 for none. What is not given stays as it is."""
        if address is not None:
            await self._join(hall_address.read(address))
        if board is not None:
            await self._choose_board(board or None)
        self.get()

    async def _join(self, address: HallAddress | None) -> None:
        joined = self.membership.address
        self.seen.check("hall", joined and str(joined), f"The box is now in {joined or 'no hall'}.")
        if joined and not address:
            self._confirm(await self.ask(DoubtLeaving()), yes="Leave anyway")
        await asyncio.wrap_future(self.membership.join(address))

    async def _choose_board(self, board: int | None) -> None:
        report = self.box.snapshot.report
        now = report.board if report else None
        self.seen.check("board", now or 0, f"The box is now at {f'board {now}' if now else 'no board'}.")
        self._confirm(await self.ask(DoubtBoard(board)), yes="Move it anyway")
        await self.change(ChooseBoard(board))

    def _confirm(self, doubt: str, yes: str) -> None:
        if doubt:
            require_answers([Question(doubt, doubt, yes)], self.answers)
