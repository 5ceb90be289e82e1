"""All that a box's link knows of one run of a desk. It is thrown away whole when the desk restarts."""

from dataclasses import replace

from crokiclock.hall.desk_clock import DeskClock
from crokiclock.hall.messages import PING_EVERY_MS, Lists, Ping, Pong
from crokiclock.protocol.board_state import BoardState
from crokiclock.protocol.box_report import BoxReport


class FollowedDesk:
    def __init__(self, run_id: str) -> None:
        self.run_id = run_id
        self.clock = DeskClock()
        self._state: BoardState | None = None
        self._lists = Lists(run_id, serial=0)
        self._answered_ping_ms: int | None = None  # when the latest ping that it answered was sent

    def is_succeeded_by(self, pong: Pong) -> bool:
        """Whether another run has answered a ping that is well after the last that this one answered.

        So a late pong from a run that has ended is not followed, and nor is a second desk on the same broker.
        """
        if pong.run_id == self.run_id or self._answered_ping_ms is None:
            return False
        return pong.ping_sent_ms - self._answered_ping_ms > 1.5 * PING_EVERY_MS

    def take_pong(self, pong: Pong, at_ms: int) -> None:
        if self._answered_ping_ms is None or pong.ping_sent_ms > self._answered_ping_ms:
            self._answered_ping_ms = pong.ping_sent_ms
            self.clock.add(pong, at_ms)

    def take(self, message: BoardState | Lists) -> None:
        """Unless it is of another run, or has been overtaken."""
        if message.run_id != self.run_id:
            return
        if isinstance(message, Lists):
            if message.serial > self._lists.serial:
                self._lists = message
        elif self._state is None or message.serial > self._state.serial:
            self._state = message

    def ping(self, now_ms: int) -> Ping:
        state_serial = self._state.serial if self._state else 0
        return Ping(now_ms, self.run_id, state_serial, self._lists.serial, self.clock.error_ms)

    def state(self) -> BoardState | None:
        """With its lists put back, and its moments on the box's clock."""
        state, lists = self._state, self._lists
        if state is None:
            return None
        if state.room and state.room.night_id == lists.night_id:
            state = replace(state, room=replace(state.room, games=lists.games, tables=lists.tables))
        if self.clock.offset_ms is None:
            return replace(state, clock=None)
        return state.shifted(self.clock.offset_ms)

    def on_its_clock(self, report: BoxReport) -> BoxReport:
        if self.clock.offset_ms is None:
            return replace(report, clock=None)
        return report.shifted(-self.clock.offset_ms)
