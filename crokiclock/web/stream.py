"""Server-sent events: one message, sent to every viewer after each change and as a heartbeat.

Each message is the whole truth, encoded once. So nothing is queued: a viewer that can't take a message
is dropped, and is up to date again as soon as it reconnects. With no viewers nothing runs.
"""

import asyncio
import json
import logging
from collections.abc import Callable
from functools import cached_property

from tornado.ioloop import IOLoop
from tornado.routing import URLSpec
from tornado.web import url

from crokiclock.web.handlers import Handler, Refused

log = logging.getLogger(__name__)

MAX_VIEWERS = 64
HEARTBEAT_S = 2.0  # a page takes a longer silence to mean that the box is lost


class EventStream:
    """Keeps pages up to date with `message()`, which is called on the server's thread and gives JSON data.

    Changes that come within `gather_s` of the first go out as one message.
    """

    def __init__(self, message: Callable[[], object], max_viewers: int = MAX_VIEWERS, gather_s: float = 0):
        self._message = message
        self._max_viewers = max_viewers
        self._gather_s = gather_s
        self._viewers: set[Viewer] = set()
        self._server_loop: IOLoop | None = None
        self._next_send: asyncio.TimerHandle | None = None
        self._change_is_waiting = False

    def route(self, path: str) -> URLSpec:
        return url(path, Viewer, {"stream": self})

    def changed(self) -> None:
        """Safe from any thread, the box's loop included: it never waits."""
        if self._server_loop and self._viewers and not self._change_is_waiting:
            self._change_is_waiting = True
            self._server_loop.add_callback(self._send_to_all_after, self._gather_s)

    def encoded(self, is_first: bool) -> str:
        """The next message. A stream with much to say can leave out what all but a new viewer have had."""
        return json.dumps(self._message(), separators=(",", ":"))

    def check_room(self) -> None:
        if len(self._viewers) >= self._max_viewers:
            raise Refused(503, f"The limit of {self._max_viewers} viewers is reached; try again later.")

    def join(self, viewer: "Viewer") -> None:
        if not self._viewers:
            self._server_loop = IOLoop.current()
            self._change_is_waiting = False
            self._send_to_all_after(HEARTBEAT_S)
        self._viewers.add(viewer)
        self._send([viewer], is_first=True)  # alone, or a room that arrives together would fill every buffer

    def leave(self, viewer: "Viewer") -> None:
        self._viewers.discard(viewer)

    def _send_to_all_after(self, delay_s: float) -> None:
        if self._next_send:
            self._next_send.cancel()
        self._next_send = asyncio.get_running_loop().call_later(delay_s, self._send_to_all)

    def _send_to_all(self) -> None:
        self._change_is_waiting = False
        if self._viewers:
            self._send(list(self._viewers), is_first=False)
            self._send_to_all_after(HEARTBEAT_S)

    def _send(self, viewers: list["Viewer"], is_first: bool) -> None:
        try:
            event = f"data: {self.encoded(is_first)}\n\n".encode()
        except Exception:
            log.exception("a page could not be updated; play goes on")
            for viewer in viewers:
                viewer.connection.close()
        else:
            for viewer in viewers:
                viewer.send(event)


class Viewer(Handler):
    """One page's request for the stream. It is answered for as long as the page stays."""

    stream: EventStream

    @cached_property
    def _gone(self) -> asyncio.Event:
        return asyncio.Event()

    async def get(self) -> None:
        self.stream.check_room()
        self.set_header("Content-Type", "text/event-stream")
        if self.request.method == "HEAD" or self.connection.closed():
            return
        self.connection.become_viewer()
        self.stream.join(self)
        await self._gone.wait()

    def send(self, event: bytes) -> None:
        still_sending_the_last = self.connection.writing()
        if still_sending_the_last:
            self.connection.close()
        elif not self.connection.closed():
            self.write(event)
            self.flush()

    def on_connection_close(self) -> None:
        self.stream.leave(self)
        self._gone.set()
