"""A server with no box: its limits and its refusals, on the wire."""

import asyncio
import threading
import time
from contextlib import ExitStack
from http.client import IncompleteRead
from itertools import count
from urllib.error import HTTPError

import pytest
from tornado.web import url

from crokiclock import Refusal
from crokiclock.runtime import right_of_way
from crokiclock.web.connection import Limits
from crokiclock.web.handlers import BrowserLeft, Handler
from crokiclock.web.stream import EventStream
from tests.browser.live import PATIENCE_S, get, until
from tests.web.wire import connect, head_of, messages, read_status, status_of, watch


class Note(Handler):
    def get(self):
        self.write("hello")

    def post(self):
        self.write(str(len(self.request.body)))


class Upload(Note):
    max_body_bytes = 8_000_000
    extra_body_time_s = 600


ROUTES = [url("/", Note), url("/upload", Upload)]


def route_that(answer):
    """One route, whose handler's `get` is this function."""
    return [url("/", type("Answer", (Handler,), {"get": answer}))]


def test_a_request_past_a_limit_is_refused_without_being_read(serve, caplog):
    site = serve(ROUTES)
    assert status_of(site, "GET /", Cookie="x" * 16_200) == 200
    assert status_of(site, "GET /", Cookie="x" * 16_384) == 431
    assert status_of(site, "POST /", b"x" * 4096) == 200
    assert status_of(site, "POST /", Content_Length=4097) == 413
    assert status_of(site, "POST /nowhere", Content_Length=10**12) == 413
    assert status_of(site, "POST /", Content_Length=-1) == 400
    with connect(site) as connection:
        connection.sendall(head_of("POST /", Transfer_Encoding="chunked") + b"%x\r\n" % 4097)
        assert read_status(connection) == 400
    assert not caplog.text


def test_a_route_can_take_a_larger_and_slower_body(serve):
    site = serve(ROUTES, limits=Limits(request_s=0.3))
    assert status_of(site, "POST /upload", Content_Length=8_000_001) == 413
    with connect(site) as connection:
        connection.sendall(head_of("POST /upload", Content_Length=8_000_000))
        time.sleep(0.4)
        connection.sendall(bytes(8_000_000))
        assert connection.makefile("rb").read().endswith(b"\r\n\r\n8000000")


@pytest.mark.parametrize(
    "beginning", [b"", b"GET / HTTP/1.1\r\n", head_of("POST /", Content_Length=2) + b"x"]
)
def test_a_request_that_never_ends_is_dropped(serve, beginning):
    with connect(serve(ROUTES, limits=Limits(request_s=0.1))) as connection:
        connection.sendall(beginning)
        assert connection.recv(1) == b""


def test_an_answer_that_is_not_taken_is_dropped(serve):
    routes = route_that(lambda handler: handler.write(bytes(20_000_000)))
    site = serve(routes, limits=Limits(connections=1, answer_part_s=0.1))
    with connect(site) as stalled:
        stalled.sendall(head_of("GET /"))
        assert read_status(stalled) == 200
        until(lambda: status_of(site, "GET /elsewhere"), 404)
        assert len(stalled.makefile("rb").read()) < 20_000_000


def test_connections_past_the_limit_are_refused(serve):
    site = serve(ROUTES, limits=Limits(request_s=600))
    with ExitStack() as stack:
        idle = [stack.enter_context(connect(site)) for _ in range(100)]
        assert status_of(site, "GET /") == 503
        idle[-1].sendall(head_of("GET /"))
        assert read_status(idle[-1]) == 200
        until(lambda: status_of(site, "GET /"), 200)


@pytest.mark.parametrize(
    ("error", "status", "said"),
    [
        (Refusal("no <such> match"), 400, "No <such> match."),
        (Refusal("did you mean home?"), 400, "Did you mean home?\n"),
        (KeyError("secret"), 500, "Its log says why"),
    ],
)
def test_an_error_is_a_plain_sentence_and_only_a_fault_is_logged(serve, caplog, error, status, said):
    def fail(handler):
        raise error

    with pytest.raises(HTTPError) as answer:
        get(serve(route_that(fail)))
    assert answer.value.status == status and said in answer.value.read().decode()
    assert answer.value.headers["Content-Type"].startswith("text/plain")
    assert answer.value.headers["X-Content-Type-Options"] == "nosniff"
    assert bool(caplog.text) == (status == 500)


def test_slow_work_holds_up_no_other_route_and_ends_when_its_browser_leaves(serve):
    begun, ended = threading.Event(), threading.Event()

    def work_for_ever(handler):
        begun.set()
        with pytest.raises(BrowserLeft):
            while True:
                handler.give_way()
                time.sleep(0.01)
        ended.set()

    slow = route_that(lambda handler: asyncio.to_thread(lambda: work_for_ever(handler)))
    site = serve([*slow, url("/quick", Note)])
    with connect(site) as connection:
        connection.sendall(head_of("GET /"))
        assert begun.wait(PATIENCE_S)
        assert get(site + "quick") == b"hello" and not ended.is_set()
    assert ended.wait(PATIENCE_S)


def test_a_box_that_is_never_quiet_still_gets_its_pages_served(serve, monkeypatch):
    monkeypatch.setattr(right_of_way, "QUIET_S", 600)
    monkeypatch.setattr(right_of_way, "LONGEST_WAIT_S", 0.1)
    busy = right_of_way.RightOfWay()
    busy.claim(a_turn_is_timed=False)
    before_s = time.monotonic()
    assert get(serve(ROUTES, right_of_way=busy)) == b"hello"
    assert time.monotonic() - before_s >= 0.1


def test_a_download_that_fails_half_way_does_not_look_whole(serve):
    async def parts():
        yield b"half"
        await asyncio.sleep(0.05)
        raise ZeroDivisionError

    site = serve(route_that(lambda handler: handler.send_download("a.csv", "text/csv", parts())))
    with pytest.raises((ConnectionResetError, IncompleteRead)):
        get(site)
    with connect(site) as old_client, pytest.raises(ConnectionResetError):
        old_client.sendall(b"GET / HTTP/1.0\r\n\r\n")  # which has no mark for the end of an answer
        old_client.makefile("rb").read()


def test_a_stream_can_be_given_200_viewers_who_take_no_other_requests_places(serve):
    site = serve([EventStream(lambda: "hello", max_viewers=200).route("/api/events"), *ROUTES])
    with ExitStack() as stack:
        assert [next(messages(watch(site, stack))) for _ in range(200)] == ["hello"] * 200
        assert status_of(site, "GET /api/events") == 503
        assert status_of(site, "GET /") == 200


def test_a_stalled_viewer_is_dropped_and_holds_nobody_up(serve):
    message = "x" * 5000
    events = EventStream(lambda: message, max_viewers=2)
    site = serve([events.route("/api/events")])
    with ExitStack() as stack:
        watch(site, stack)  # and never read
        reader = messages(watch(site, stack))
        assert status_of(site, "HEAD /api/events") == 503
        for _ in range(200):
            events.changed()
            assert next(reader) == message
        assert status_of(site, "HEAD /api/events") == 200


def test_a_newcomer_is_brought_up_to_date_without_a_message_to_the_others(serve, monkeypatch):
    monkeypatch.setattr("crokiclock.web.stream.HEARTBEAT_S", 600)
    events = EventStream(count().__next__)
    site = serve([events.route("/api/events")])
    with ExitStack() as stack:
        viewers = [messages(watch(site, stack)) for _ in range(3)]
        assert [next(viewer) for viewer in viewers] == [0, 1, 2]
        events.changed()
        assert [next(viewer) for viewer in viewers] == [3, 3, 3]


def test_a_viewer_hears_a_heartbeat_when_nothing_changes(serve, monkeypatch):
    monkeypatch.setattr("crokiclock.web.stream.HEARTBEAT_S", 0.02)
    with ExitStack() as stack:
        viewer = messages(watch(serve([EventStream(count().__next__).route("/api/events")]), stack))
        assert [next(viewer) for _ in range(3)] == [0, 1, 2]
