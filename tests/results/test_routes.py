"""The history page's routes, on a server with no box."""

import json
import shutil
from contextlib import ExitStack
from urllib.error import HTTPError

import pytest

from crokiclock.web import history
from crokiclock.web.handlers import Handler
from tests.browser.conftest import serve  # noqa: F401
from tests.browser.live import answer_to, get, until
from tests.results.journals import play_again
from tests.web.wire import connect, head_of, read_status, status_of


@pytest.fixture
def site(folder, serve):  # noqa: F811
    return serve(history.routes(folder)) + "history/"


def refusal_of(url):
    with pytest.raises(HTTPError) as refusal:
        get(url)
    return refusal.value.status, refusal.value.read().decode()


def test_the_list_is_paged_and_gives_way_for_each_file(folder, site, monkeypatch):
    play_again(folder, 1, range(9, 101))
    numbers, before, pauses = [], "", []
    monkeypatch.setattr(Handler, "give_way", lambda handler: pauses.append(handler))
    for size in (40, 40, 20):
        pauses.clear()
        page = json.loads(get(f"{site}matches?before={before}"))
        assert size == len(page["matches"]) <= len(pauses)
        numbers += [match["number"] for match in page["matches"]]
        before = page["before"]
    assert numbers == list(range(100, 0, -1)) and before is None


def test_a_download_is_what_the_command_writes(site, run):
    with answer_to(site + "export?format=cmn&evening=3") as answer:
        assert answer.read() == run("export", "--format", "cmn", "--evening", "3").data
    assert answer.headers["Content-Disposition"].endswith('"crokiclock-2026-01-31.cmn.json"')


def test_a_fourth_download_is_refused_until_one_is_dropped(site, monkeypatch):
    monkeypatch.setattr(history, "COMMAND", ["yes", "--"])  # an export that never ends
    with ExitStack() as stack:
        unread = [stack.enter_context(connect(site)) for _ in range(3)]
        for connection in unread:
            connection.sendall(head_of("GET /history/export"))
            assert read_status(connection) == 200
        assert status_of(site, "GET /history/export") == 503
        unread[0].close()
        until(lambda: status_of(site, "GET /history/export"), 200)


def test_a_failed_export_is_not_sent_as_an_empty_file(folder, site, caplog):
    shutil.rmtree(folder)
    status, _ = refusal_of(site + "export")
    assert status == 500 and "status 2" in caplog.text


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("match", "Say which match"),
        ("match?match=99", "no match 99"),
        ("match?match=../1", "must be a whole number"),
        pytest.param("matches?before=" + "9" * 5000, "must be a whole number", id="5000 digits"),
        ("figures?evening=99", "no match 99"),
        ("export?evening=--help", "must be a whole number"),
        ("export?format=xls", "csv, players, json, cmn"),
        ("export?from=--help", "is no date"),
        ("figures?evening=1&to=2026-01-31", "not both"),
    ],
)
def test_a_bad_question_is_refused(site, question, cause):
    status, why = refusal_of(site + question)
    assert status == 400 and cause in why
