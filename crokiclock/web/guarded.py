"""The base of every route that changes something, or that gives what only an organiser should have.

A request must pass three checks, all before its body is read:

    Host     is an address, or a name that only a local network can have. Another site could otherwise
             point its own name at the box, and its page would then count as the box's (DNS rebinding).
    Origin   if there is one, is this very host and port.
    the key  is in the cookie, or in `Authorization: Bearer KEY`, and the server's `Keys` accept it.
"""

import ipaddress
import json
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from http import HTTPStatus
from typing import Any

from tornado.httputil import HTTPServerRequest, split_host_and_port
from tornado.routing import URLSpec
from tornado.web import Finish, url

from crokiclock import Refusal
from crokiclock.questions import Answers
from crokiclock.web.fields import with_fields
from crokiclock.web.handlers import Handler, Refused
from crokiclock.web.keys import Keys
from crokiclock.web.safe_changes import Reply, Seen, revision

LOCAL_ENDINGS = (".local", ".lan", ".home.arpa", ".internal")
COOKIE_S = 400 * 24 * 3600  # the longest that browsers allow; each visit starts it again


class OwnSiteOnly(Handler):
    """Refuses another site's page, and reads JSON. A subclass that changes something checks a token.

    A change that comes again, with the same `Idempotency-Key`, is given the first one's reply.
    """

    takes_a_file = False
    _change_key = ""
    _written: Any = b""

    @classmethod
    def admit(cls, request: HTTPServerRequest, settings: Mapping[str, Any]) -> None:
        host = request.headers.get("Host", "")
        if not _is_local(host):
            raise Refused(403, "Open this page by its address in numbers, or by its .local name.")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise Refused(403, "Another site's page can't change anything here.")

    async def prepare(self) -> None:
        if key := self.request.headers.get("Idempotency-Key"):
            key = revision((self.request.path, key))
            if reply := await self.settings["replies"].to_first(key):
                self.set_status(reply.status)
                raise Finish(reply.body)
            self._change_key = key
        if (rest := super().prepare()) is not None:
            await rest

    def write(self, chunk: str | bytes | dict[str, Any]) -> None:
        self._written = chunk
        super().write(chunk)

    def on_finish(self) -> None:
        if self._change_key:
            reply = Reply(self.get_status(), self._written)
            was_made = reply.status in (HTTPStatus.OK, HTTPStatus.INSUFFICIENT_STORAGE)  # if not yet saved
            self.settings["replies"].keep(self._change_key, reply if was_made else None)

    @cached_property
    def json(self) -> dict[str, Any]:
        """The request's body. Where that is a file, the fields are in `?fields=`."""
        text = self.get_query_argument("fields", "") if self.takes_a_file else self.request.body
        return _json_object(text or "{}")

    @cached_property
    @with_fields
    def seen(self, *, seen: Mapping[str, Any] | None = None, answers: Answers | None = None) -> Seen:
        return Seen(seen or {}, answers or {})

    @property
    def answers(self) -> Answers:
        """To the `Questions` that this request raised when it was sent before."""
        return self.seen.answers

    @property
    def anyway(self) -> bool:
        """Whether a desk's `Query` is overruled."""
        return self.json.get("anyway") is True or self.answers.get("anyway", False)

    def remember_key(self, key: str) -> None:
        """By `Max-Age`, since a date would be by the box's own calendar, which may be far behind."""
        cookie = f"{_cookie_name(self.request)}={key}; Max-Age={COOKIE_S}; Path=/; HttpOnly; SameSite=Strict"
        self.set_header("Set-Cookie", cookie)


def _json_object(text: str | bytes) -> dict[str, Any]:
    try:
        document = json.loads(text)
        json.dumps(document, ensure_ascii=False, allow_nan=False).encode()  # no half a character, no NaN
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict):
        raise Refusal('The request must be a JSON object, such as {"name": "Ann"}.')
    return document


class Guarded(OwnSiteOnly):
    """Answers only a caller with a key, whatever the method."""

    @classmethod
    def admit(cls, request: HTTPServerRequest, settings: Mapping[str, Any]) -> None:
        super().admit(request, settings)
        keys: Keys = settings["keys"]
        key = _bearer_key(request) or cookie_key(request)
        if not key or not keys.accepts(key, str(request.remote_ip)):
            raise Refused(401, f"This needs a paired phone, or the key. {keys.how_to_pair}")


class Actions(Guarded):
    """Each method `do_NAME` is the route `POST PATH/NAME`, with `-` for `_`, and names its fields."""

    action: Callable[..., Any]

    @classmethod
    def routes(cls, path: str, given: dict[str, Any], only: Sequence[str] = ()) -> list[URLSpec]:
        names = only or [name.removeprefix("do_") for name in dir(cls) if name.startswith("do_")]
        methods = {name.replace("_", "-"): with_fields(getattr(cls, f"do_{name}")) for name in names}
        return [url(f"{path}/{name}", cls, given | {"action": method}) for name, method in methods.items()]

    async def post(self, *path_arguments: str) -> None:
        await self.action(self, *path_arguments)


def cookie_key(request: HTTPServerRequest) -> str:
    cookie = request.cookies.get(_cookie_name(request))
    return cookie.value if cookie else ""


def _bearer_key(request: HTTPServerRequest) -> str:
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    sent_bytes = key.strip().encode("latin-1")  # which is how Tornado reads every header
    return sent_bytes.decode(errors="replace") if scheme.lower() == "bearer" else ""


def _cookie_name(request: HTTPServerRequest) -> str:
    """A browser shares cookies between ports, and a desk and a simulator may be on one computer."""
    _, port = split_host_and_port(request.host)
    return f"crokiclock-{port or 80}"


def _is_local(host_and_port: str) -> bool:
    host, _ = split_host_and_port(host_and_port.lower())
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host.endswith(LOCAL_ENDINGS) or (host != "" and "." not in host)
    return True
