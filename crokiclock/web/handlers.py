"""What every route has in common. A feature subclasses `Handler`, and lists its routes:

    class Greeting(Handler):
        name: str

        def get(self) -> None:
            self.write({"hello": self.name})

    routes = [url("/greeting", Greeting, {"name": "world"})]

All handlers share the server's one thread, so anything slow goes through `asyncio.to_thread`.
"""

import logging
import re
from collections.abc import AsyncIterator, Awaitable, Mapping
from pathlib import Path
from types import TracebackType
from typing import Any, cast

from tornado.http1connection import HTTP1Connection
from tornado.httputil import HTTPServerRequest
from tornado.iostream import StreamClosedError
from tornado.routing import URLSpec
from tornado.web import HTTPError, RequestHandler, url

from crokiclock import Refusal
from crokiclock.questions import Question, Questions
from crokiclock.tournament.cards import Query
from crokiclock.web.connection import Connection
from crokiclock.worker import TryAgain

log = logging.getLogger(__name__)

PAGES = Path(__file__).with_name("pages")
MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


class Refused(HTTPError):
    """An error status with a sentence for the user. A plain `Refusal` is answered with 400."""

    def __init__(self, status: int, why: str) -> None:
        super().__init__(status)
        self.why = why


class BrowserLeft(Exception):
    """Ends background work whose result nobody is waiting for."""


class Handler(RequestHandler):
    """The base of every route: safe headers, errors as plain sentences, and slow work off the thread."""

    # A route that takes an upload raises these two. A longer body is refused before it is read.
    max_body_bytes = 4096
    extra_body_time_s = 0.0

    def initialize(self, **given: object) -> None:
        """What its route gives a handler becomes its attributes. Each subclass declares its own."""
        vars(self).update(given)

    @classmethod
    def admit(cls, request: HTTPServerRequest, settings: Mapping[str, Any]) -> None:
        """Sees each request before its body is read, and may raise `Refused`."""

    @property
    def connection(self) -> Connection:
        return cast(Connection, cast(HTTP1Connection, self.request.connection).stream)

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.set_header("Cache-Control", "no-store")
        self.set_header("Content-Security-Policy", "default-src 'self'; base-uri 'none'")
        self.set_header("X-Content-Type-Options", "nosniff")

    def compute_etag(self) -> str | None:
        return None  # only a `File` is cached

    def head(self, *path_arguments: str) -> Awaitable[None] | None:
        return self.get(*path_arguments)  # Tornado leaves the body out

    def number_in_query(self, name: str) -> int | None:
        text = self.get_query_argument(name, "")
        if text and not re.fullmatch("[0-9]{1,18}", text):
            raise Refusal(f"{name} must be a whole number, such as {name}=12")
        return int(text) if text else None

    def give_way(self) -> None:
        """Background work calls this every millisecond or so, to let a slap through."""
        self.settings["right_of_way"].give_way()
        if self.connection.closed():
            raise BrowserLeft

    async def send_download(self, filename: str, media_type: str, parts: AsyncIterator[bytes]) -> None:
        """Sends a file as it is made. If it is cut short for any reason, the browser says that it failed."""
        first_part = await anext(parts, b"")  # a failure this early can still be an error page
        self.set_header("Content-Type", media_type)
        self.set_header("Content-Disposition", f'attachment; filename="{filename}"')
        self.write(first_part)
        await self.flush()
        if self.request.method == "HEAD" or self.connection.closed():
            return
        self.connection.reset_on_close(True)
        try:
            async for part in parts:
                self.write(part)
                await self.flush()
        except Exception:
            self.connection.close()  # before Tornado can add the mark that ends a whole answer
            raise
        if not self.connection.closed():
            self.connection.reset_on_close(False)

    def send_error(self, status_code: int = 500, **details: Any) -> None:
        if self._headers_written:
            self.finish()  # a download that was cut short; Tornado would log that it can't say so
        else:
            super().send_error(status_code, **details)

    def write_error(self, status_code: int, **details: Any) -> None:
        _, error, _ = details.get("exc_info", (None, None, None))
        if isinstance(error, Query):
            _, _, way_on = str(error).rpartition(", or ")  # as in "check the card, or keep it as written"
            error = Questions([Question("anyway", sentence(str(error)), _capitalised(way_on))])
        if isinstance(error, Questions):
            self.set_status(409)
            self.write({"questions": [question._asdict() for question in error.questions]})
        else:
            self.write(f"{self._why(status_code, error)}\n".encode(errors="replace"))

    def _why(self, status_code: int, error: BaseException | None) -> str:
        if isinstance(error, Refusal):
            self.set_status(503 if isinstance(error, TryAgain) else 400)
            return sentence(str(error))
        if isinstance(error, OSError) and self.request.method == "POST":
            self.set_status(503)
            return f"That was not saved: {error.strerror}. Check the disk and its space, and try again."
        if isinstance(error, Refused):
            self.set_status(error.status_code)
            return error.why
        if status_code == 405:
            allowed = ", ".join(self._allowed_methods())
            self.set_header("Allow", allowed)
            return f"This address takes only {allowed}."
        if status_code == 500:
            return "The box could not make this page. Its log says why."
        return "The box can't make sense of this request. Reload the page."

    def _allowed_methods(self) -> list[str]:
        def is_written(method: str) -> bool:
            name = "get" if method == "HEAD" else method.lower()
            return getattr(type(self), name) is not getattr(RequestHandler, name)

        return [method for method in self.SUPPORTED_METHODS if is_written(method)]

    def log_exception(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        """Only the program's own faults: a room of phones must not fill the box's log."""
        if not isinstance(error, HTTPError | Refusal | BrowserLeft | StreamClosedError):
            log.error("%r failed; play goes on", self.request.path, exc_info=error)


def sentence(text: str) -> str:
    """Each line of a refusal, as a page shows it."""
    lines = map(_capitalised, text.splitlines())
    return "\n".join(line if line.endswith((".", "?", "!")) else f"{line}." for line in lines)


def _capitalised(text: str) -> str:
    """`str.capitalize` would lower the capitals of any names. A file's or a field's name is left alone."""
    return text if re.match(r"\S*[._/]\w", text) else text[:1].upper() + text[1:]


class File(Handler):
    """One of the program's own pages, styles, scripts or pictures. A browser keeps it until it changes."""

    path: Path

    def get(self) -> None:
        self.set_header("Content-Type", MEDIA_TYPES[self.path.suffix])
        self.set_header("Cache-Control", "no-cache")
        self.write(self.path.read_bytes())

    compute_etag = RequestHandler.compute_etag


def static_routes() -> list[URLSpec]:
    """A route for each style, script and picture, so that no request ever names a path."""
    return [
        url(re.escape(f"/static/{path.relative_to(PAGES).as_posix()}"), File, {"path": path})
        for path in PAGES.glob("*/*")
        if path.suffix in MEDIA_TYPES and path.suffix != ".html"
    ]
