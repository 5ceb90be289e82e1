"""Who may change the box."""

import json
import re
import shutil
from pathlib import Path

import pytest

from crokiclock.web.keys import MAX_WRONG_KEYS, GivenKey
from crokiclock.web.phone import frame
from tests.phone.route_table import requests_that_need_a_key
from tests.web.wire import status_of

FORMAT_1 = Path(__file__).with_name("format1")


def show_code(caller):
    return caller.serve().player.choose("phone", "pair").frame.view.digits


def guess(caller, digits):
    return caller.send("POST", "/api/pair", {"code": digits}).status


def is_paired(caller, **headers):
    return caller.send("GET", "/api/paired", **headers).status == 200


def files_of(box):
    return {path: path.read_bytes() for path in box.data_dir.rglob("*") if path.is_file()}


def test_every_changing_route_refuses_an_unpaired_caller(box, caller):
    box.on()
    requests = list(requests_that_need_a_key(caller.serve().site.routes))
    before = box.state, files_of(box)
    assert ("POST", "/api/pair") in requests
    for method, path in requests:
        for headers in ({}, {"Authorization": "Bearer wrong"}, {"Authorization": "Bearer "}):
            assert caller.send(method, path, {}, **headers).status in (401, 403), path
    assert (box.state, files_of(box)) == before


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Host": "127.0.0.1.other.example"},
    ],
)
def test_no_changing_route_answers_another_site_through_a_paired_phone(box, caller, headers):
    box.on()
    for method, path in requests_that_need_a_key(caller.pair().site.routes):
        assert caller.send(method, path, {}, **headers).status == 403, path


def test_a_phone_is_remembered_until_phones_are_forgotten(box, caller):
    box.on()
    digits = show_code(caller)
    assert box.sim.box.snapshot.web_wanted
    assert guess(caller, f"{digits[:3]} {digits[3:]}") == 200
    assert "1 paired" in box.text
    box.power_cut()
    assert is_paired(caller)
    box.choose("phone", "forget", "yes")
    assert not is_paired(caller)
    box.power_cut()
    assert not is_paired(caller)


@pytest.mark.parametrize(
    "take_off_show",
    [
        lambda box: box.hold(),
        lambda box: box.slap("a"),
        lambda box: box.wait(61),
        lambda box: box.power_cut(),
    ],
)
def test_a_code_is_good_only_while_it_is_on_show(box, caller, take_off_show, monkeypatch):
    monkeypatch.setattr("crokiclock.app.alarms.BLANK_MS", 60_000)
    box.on()
    digits = show_code(caller)
    take_off_show(box)
    assert guess(caller, digits) == 403
    assert not is_paired(caller)


def test_five_wrong_guesses_spend_the_code(box, caller):
    box.on()
    digits = show_code(caller)
    assert [guess(caller, "wrong") for _ in range(5)] + [guess(caller, digits)] == [403] * 6
    assert "Too many wrong codes" in box.text
    assert guess(caller, box.click().frame.view.digits) == 200


def test_only_a_hash_is_stored_and_only_for_its_owner(box, caller, caplog):
    box.on()
    key = caller.pair().cookie.partition("=")[2]
    assert (box.data_dir / "phones.json").stat().st_mode & 0o777 == 0o600
    assert not any(key.encode() in data for data in files_of(box).values())
    assert key not in caplog.text


def test_format_1_opens_and_a_newer_format_is_left_alone(box, caller):
    box.data_dir.mkdir()
    stored = Path(shutil.copy(FORMAT_1 / "phones.json", box.data_dir))
    box.on()
    assert is_paired(caller, Authorization="Bearer an old key")
    stored.write_text(newer := json.dumps({"format": 2}))
    box.power_cut()
    assert is_paired(caller.pair())
    assert stored.read_text() == newer


def test_the_key_in_the_environment_is_accepted_and_guesses_at_it_are_limited(box, caller, monkeypatch):
    monkeypatch.setenv("CROKICLOCK_KEY", "open sésame")
    box.on()
    right = "Bearer open sésame".encode()
    assert is_paired(caller, Authorization=right, Host="crokiclock.local:8080")
    assert not any(is_paired(caller, Authorization=f"Bearer {number}") for number in range(MAX_WRONG_KEYS))
    assert caller.send("GET", "/api/paired", Authorization=right).status == 429
    assert is_paired(caller.pair())


def test_a_server_with_no_box_pairs_by_its_key(serve):
    site = serve(frame.routes([]), keys=GivenKey("right"))
    assert status_of(site, "POST /api/pair", b'{"code": "wrong"}') == 403
    assert status_of(site, "POST /api/pair", b'{"code": "right"}') == 200
    assert status_of(site, "GET /api/paired") == 401
    assert status_of(site, "GET /api/paired", Authorization="Bearer right") == 200


@pytest.mark.parametrize("body", [b"[]", b"\xff", b'{"code": 1}', b'{"code": "\\ud800"}', b"[" * 3000])
def test_a_body_that_makes_no_sense_is_refused(box, caller, body):
    box.on()
    assert "The request" in caller.refusal("/api/pair", body)


def test_a_browser_keeps_its_key_by_age_and_its_scripts_until_they_change(box, caller):
    box.on()
    cookie = caller.pair().send("GET", "/api/paired").headers["Set-Cookie"]
    assert "Max-Age=" in cookie and "expires" not in cookie.lower()
    tag = caller.send("GET", "/static/kit/live.js").headers["ETag"]
    assert caller.send("GET", "/static/kit/live.js", If_None_Match=tag).status == 304
    assert caller.send("GET", "/static/kit/taps.js", If_None_Match=tag).status == 200


def test_the_way_to_a_code_is_told_in_the_words_of_the_menus(box, caller):
    box.on()
    group, item = re.findall("“(.*?)”", caller.send("GET", "/phone").text)
    assert group in box.click().turn_to("phone").text
    assert item in box.click().text
