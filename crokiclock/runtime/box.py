"""One turn of the loop that owns the state. It never waits for the bus, the disk or a socket.

    edge -> gestures -> controller -> command -> journal -> disk worker
                           request -> command -> frame   -> painter worker

Nothing here polls or reads a clock of its own, so real time and simulated time drive the same code.
"""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from crokiclock import Refusal
from crokiclock.app.command import Command, Result
from crokiclock.app.commands.clocks import StopAllClocks
from crokiclock.app.live import Snapshot
from crokiclock.app.session import Session
from crokiclock.controls.gestures import Edge, Gestures
from crokiclock.hal.pins import Inputs, Outputs
from crokiclock.runtime.inbox import Inbox, Request
from crokiclock.runtime.painter import Painter
from crokiclock.runtime.right_of_way import RightOfWay
from crokiclock.store.disk import Disk
from crokiclock.ui import present, signals
from crokiclock.ui.announcements import ROOM_CUES, Cue
from crokiclock.ui.controller import Controller

log = logging.getLogger(__name__)
# What time alone does is done this much later, but dated exactly: a slap stamped before it may be on its way.
GRACE_MS = 50


class Box:
    """The session and its parts, joined. The loop calls `take` with each message, and then `step`.

    Other threads may use only what `Port` names.
    """

    def __init__(
        self,
        session: Session,
        inbox: Inbox,
        inputs: Inputs,
        outputs: Outputs,
        painter: Painter,
        disk: Disk,
    ) -> None:
        self.session, self.inbox, self.painter, self.disk = session, inbox, painter, disk
        self.data_dir = disk.folder
        self.right_of_way = RightOfWay()
        self.controller = Controller(session)
        self.snapshot = self.controller.snapshot()
        self.watchers: list[Callable[[Snapshot], None]] = []
        self._inputs, self._outputs = inputs, outputs
        self._gestures = Gestures(inputs.is_closed, session.now * 1000, session.settings.debounce_ms)
        self._buzzer = signals.Buzzer()
        self._requests: list[Request] = []
        disk.on_change = inbox.wake

    def ask(self, command: Command[Result]) -> Future[Result]:
        return self.inbox.ask(command)

    def saved(self) -> Future[bool]:
        promise = self.disk.saved()
        self.disk.wake()
        return promise

    def watch(self, watcher: Callable[[Snapshot], None]) -> None:
        self.watchers.append(watcher)
        self.inbox.wake()

    def take(self, message: Edge | Request | None) -> None:
        """An edge is handled at once, at its own stamp. A request waits for the end of the turn."""
        if isinstance(message, Edge):
            for gesture in self._gestures.edge(message, self.session.preferences.knob):
                self.controller.handle(gesture)
            if test := self.controller.hardware_test:
                test.edge(message)
        elif message is not None:
            self._requests.append(message)

    def step(self, now_us: int) -> int | None:
        """Catches up with the inbox and the time. Returns when it next has something to do."""
        now = now_us // 1000
        self._catch_up(now_us)
        answers = self._run_requests()
        self._tell_problems()

        self.controller.stuck_switches = self._gestures.stuck
        lamps = signals.lamps(self.controller, now)
        self._outputs.light(lamps.lit)
        tone = self._tone(now)
        self._outputs.sound(tone.hertz)
        # Other threads are woken only now, since each takes the processor from the loop.
        self.painter.show(present.frame(self.controller, now))
        self.snapshot = self.controller.snapshot()
        self.right_of_way.claim(self.snapshot.a_turn_is_timed)
        if self.disk.has_new_work:
            self.disk.wake()
        for watcher in self.watchers:
            watcher(self.snapshot)
        for give_answer in answers:
            give_answer()
        return self._next_due_us(present.next_change(self.controller, now), lamps.until, tone.until)

    def stop_clocks(self, now_us: int) -> None:
        """Before the program ends, so that a running clock gets no time back."""
        self.session.now = now_us // 1000
        self.session.do(StopAllClocks())

    def close(self, bus_has_hung: bool = False) -> None:
        """Lets go of the parts, without saving. The workers must have stopped."""
        self._outputs.close()
        if not bus_has_hung:
            self.painter.close()
        self._inputs.close()
        self.disk.close()

    def _catch_up(self, now_us: int) -> None:
        while not self.inbox.empty():
            self.take(self.inbox.get())
        for gesture in self._gestures.settle(now_us):
            self.controller.handle(gesture)
        self.controller.advance(now_us // 1000 - GRACE_MS)
        self.session.now = now_us // 1000

    def _run_requests(self) -> list[Callable[[], None]]:
        """Returns what will answer each. One whose asker has given up is not run."""
        requests, self._requests = self._requests, []
        return [self._run(request) for request in requests if request.answer.set_running_or_notify_cancel()]

    def _run(self, request: Request) -> Callable[[], None]:
        try:
            return partial(request.answer.set_result, self.controller.run_request(request.command))
        except Refusal as refusal:
            return partial(request.answer.set_exception, refusal)

    def _tell_problems(self) -> None:
        problems = self.session.recorder.problems
        while problems:
            log.warning("%s", problems[0])
            self.controller.tell("A match can't be read", problems.pop(0))

    def _tone(self, now: int) -> signals.Tone:
        cues = self.controller.cues
        while cues:
            cue = cues.pop(0)
            self._buzzer.play(cue, self._sound_for(cue), now)
        return self._buzzer.tone(now)

    def _sound_for(self, cue: Cue) -> str:
        if self.controller.hardware_test:
            return "all"
        return (self.session.preferences.box_sound if cue in ROOM_CUES else self.session.sound).value

    def _next_due_us(self, *changes_at: int | None) -> int | None:
        dues_us = [at * 1000 for at in changes_at if at is not None]
        if (alarm_at := self.controller.due()) is not None:
            dues_us.append((alarm_at + GRACE_MS) * 1000)
        if (gesture_us := self._gestures.due_us()) is not None:
            dues_us.append(gesture_us)
        return min(dues_us, default=None)
