"""Serves a list of routes with Tornado, on one thread of its own. It knows nothing of a box.

Each connection carries one request.
"""

import asyncio
import logging
import re
import selectors
import socket
from collections.abc import Callable, Sequence
from http import HTTPStatus
from typing import Any, cast

from tornado.http1connection import HTTP1Connection
from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPServerRequest
from tornado.iostream import IOStream
from tornado.routing import URLSpec
from tornado.web import Application, RequestHandler, stream_request_body

from crokiclock.runtime.right_of_way import RightOfWay
from crokiclock.settings.values import Address
from crokiclock.web.connection import Connection, Limits
from crokiclock.web.handlers import Handler, Refused, static_routes
from crokiclock.web.safe_changes import Replies
from crokiclock.worker import Worker

logging.getLogger("tornado.general").setLevel(logging.ERROR)  # it notes every bad request and lost phone

STOP_S = 1.0  # how long closing waits for the handlers to end
Guard = Callable[[HTTPServerRequest], None]


class Server:
    """Serves from when it is made until it is closed. Raises OSError if it can't have the address.

    The first route that matches answers. `guard` sees each request before its body is read, and may raise
    `Refused`. Any other keyword is a setting of Tornado's `Application`, such as `cookie_secret`.
    """

    def __init__(
        self,
        address: Address,
        routes: Sequence[URLSpec],
        *,
        limits: Limits | None = None,
        right_of_way: RightOfWay | None = None,
        guard: Guard = lambda request: None,
        **settings: Any,
    ) -> None:
        self._limits = limits or Limits()
        right_of_way = right_of_way or RightOfWay()
        self._application = _Application(
            routes, guard, right_of_way=right_of_way, replies=Replies(), **settings
        )
        self._listener = socket.create_server(address, backlog=socket.SOMAXCONN)
        self._listener.setblocking(False)
        self.address = Address(*self._listener.getsockname())
        self._closing = asyncio.Event()
        self._event_loop = asyncio.SelectorEventLoop(_SelectorThatGivesWay(right_of_way))
        self._worker = Worker("web server")
        self._served = self._worker.submit(self._run)

    def close(self) -> None:
        if not self._served.done():
            self._event_loop.call_soon_threadsafe(self._closing.set)
        self._worker.close(2 * STOP_S)

    def _run(self) -> None:
        with self._listener, asyncio.Runner(loop_factory=lambda: self._event_loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        http_server = _LimitedServer(self._application, self._limits)
        http_server.add_socket(self._listener)
        await self._closing.wait()
        http_server.stop()
        await http_server.close_all_connections()
        if handlers := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(handlers, timeout=STOP_S)


class _SelectorThatGivesWay(selectors.DefaultSelector):
    """The event loop asks its selector for work before each pass. So by giving way here, accepting,
    parsing, every handler and every stream give way, and none of them has to remember to."""

    def __init__(self, right_of_way: RightOfWay) -> None:
        super().__init__()
        self._right_of_way = right_of_way

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        ready = super().select(timeout)
        self._right_of_way.give_way()
        return ready


class _LimitedServer(HTTPServer):
    """Turns away connections past the limit."""

    def initialize(self, application: Application, limits: Limits) -> None:  # type: ignore[override]
        super().initialize(
            application,
            no_keep_alive=True,
            max_header_size=limits.head_bytes,
            idle_connection_timeout=limits.request_s,
        )
        self._limits = limits
        self._counted: set[Connection] = set()

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        connection = Connection(stream.socket, self._limits, free_place=self._counted.discard)
        if len(self._counted) >= self._limits.connections:
            connection.refuse_unread(HTTPStatus.SERVICE_UNAVAILABLE, "Too many connections; try again.")
            connection.close()
        else:
            self._counted.add(connection)
            super().handle_stream(connection, address)


class _Application(Application):
    """Checks each request between its head and its body, so that a refused body is never read."""

    def __init__(self, routes: Sequence[URLSpec], guard: Guard, **settings: Any) -> None:
        super().__init__([*routes, *static_routes()], default_handler_class=_NotFound, **settings)
        self._guard = guard

    def get_handler_delegate(
        self, request: HTTPServerRequest, target_class: type[RequestHandler], *args: Any, **kwargs: Any
    ) -> Any:
        try:
            self._guard(request)
            handler = cast(type[Handler], target_class)
            handler.admit(request, self.settings)
            _limit_body(request, handler)
        except Refused as refused:
            return super().get_handler_delegate(request, _RefuseUnread, {"refused": refused})
        return super().get_handler_delegate(request, target_class, *args, **kwargs)

    def log_request(self, handler: RequestHandler) -> None:
        """A room of phones must not fill the box's log."""


def _limit_body(request: HTTPServerRequest, handler: type[Handler]) -> None:
    length = request.headers.get("Content-Length", "0")
    if not re.fullmatch("[0-9]{1,20}", length):
        raise Refused(400, "Content-Length must be a number.")
    if int(length) > handler.max_body_bytes:
        raise Refused(413, f"The request's body is over the limit of {handler.max_body_bytes} bytes.")
    http = cast(HTTP1Connection, request.connection)
    http.set_max_body_size(handler.max_body_bytes)  # for a body that is sent in chunks, with no length
    http.set_body_timeout(cast(Connection, http.stream).request_time_left_s + handler.extra_body_time_s)


@stream_request_body  # which makes Tornado call `prepare` without waiting for the body
class _RefuseUnread(Handler):
    refused: Refused

    def prepare(self) -> None:
        raise self.refused


class _NotFound(Handler):
    def prepare(self) -> None:
        raise Refused(404, "There is no such page. Check the address, or start again from /.")
