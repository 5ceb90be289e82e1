"""Turning the scoreboard on and off, and what goes wrong around it."""

import json
import os
import socket
import sys
import threading
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from PIL import Image

from crokiclock.settings.values import Address
from crokiclock.web import network
from crokiclock.web.service import Scoreboard
from tests.browser.live import PATIENCE_S, started, state_at, until

ANY_PORT = Address("127.0.0.1", 0)


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr("crokiclock.web.service.RETRY_S", 0.05)


@pytest.fixture
def network_at(monkeypatch):
    """A made-up network. The server, told to listen everywhere, really listens on loopback."""
    create = socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda _, **options: create(ANY_PORT, **options))
    monkeypatch.setattr("crokiclock.web.service.EVERY_INTERFACE", ANY_PORT.host)

    def connect(address):
        monkeypatch.setattr(network, "own_address", lambda: address)

    connect(None)
    return connect


def shows(box, words):
    until(lambda: words in box.wait(0).text)


def listens(url):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", int(url.strip("/").rpartition(":")[2]))) == 0


def test_the_menu_turns_it_on_and_off(box):
    with Scoreboard(box.on().sim.box, ANY_PORT, box.sim.hall):
        box.choose("scoreboard").click()
        shows(box, "http://127.0.0.1:")
        url = box.sim.box.session.link.url
        assert state_at(url) == box.state
        box.click()
        until(lambda: not listens(url))


@pytest.mark.parametrize("address", ["10.0.0.2", "192.168.100.200"])
def test_it_waits_for_a_network_and_then_its_code_decodes_from_the_panel(box, network_at, address):
    zxing = pytest.importorskip("zxingcpp")
    with Scoreboard(box.on("web: on").sim.box, ANY_PORT, box.sim.hall):
        box.choose("scoreboard")
        shows(box, "No network")
        network_at(address)
        shows(box, f"http://{address}:")
        photo = Image.new("L", (700, 450))  # the glass around the panel is dark
        photo.paste(box.image.convert("L").resize((512, 256), Image.Resampling.NEAREST), (90, 90))
        assert [code.text for code in zxing.read_barcodes(photo)] == [box.sim.box.session.link.url]


def test_a_port_in_use_is_a_message_until_it_is_free(box):
    with socket.create_server(ANY_PORT) as other:
        address = Address(*other.getsockname())
        with Scoreboard(box.start("web: on").sim.box, address, box.sim.hall):
            box.shots(3).choose("scoreboard")
            until(lambda: box.wait(0).sim.box.session.link.problem)
            assert f"Port {address.port} is in use" in box.wait(0).text
            other.close()
            shows(box, f"http://127.0.0.1:{address.port}/")
            assert box.both("shots") == (2, 1)


@pytest.mark.parametrize("part", ["network.own_address", "site.board", "site.State.get", "server.Connection"])
def test_a_fault_in_a_web_thread_stops_neither_play_nor_the_scoreboard(live, monkeypatch, caplog, part):
    url, failed = live.on().url, threading.Event()

    def fail(*_, **__):
        failed.set()
        raise ZeroDivisionError

    with monkeypatch.context() as patch:
        patch.setattr("crokiclock.web.service.EVERY_INTERFACE", ANY_PORT.host)
        patch.setattr(network, "own_address", lambda: "127.0.0.1")
        patch.setattr(f"crokiclock.web.{part}", fail)
        with suppress(OSError):
            address = urlsplit(url)
            path = "/api/events" if part == "site.board" else "/api/state"
            with socket.create_connection((address.hostname, address.port)) as asker:
                asker.sendall(f"GET {path} HTTP/1.0\r\n\r\n".encode())
                failed.wait(PATIENCE_S)  # and not for an answer, which may never come
        until(lambda: failed.is_set() and "ZeroDivisionError" in caplog.text)
    live.slap("b")
    assert state_at(live.url)["phase"] == "running"


def test_the_address_is_that_of_the_default_route():
    table = """Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
    docker0 000011AC 00000000 0001 0 0 0 0000FFFF 0 0 0
    wlan0 00000000 0101A8C0 0003 0 0 600 00000000 0 0 0
    wlan0 0001A8C0 00000000 0001 0 0 600 00FFFFFF 0 0 0
    eth0 00000000 0101A8C0 0003 0 0 100 00000000 0 0 0"""
    assert network.interfaces(table) == ["eth0", "wlan0", "docker0"]
    assert network.address_of("nothing0") is None
    if sys.platform == "linux":
        assert network.address_of("lo") == "127.0.0.1"


@pytest.mark.parametrize(("setting", "web_flags"), [("web: 127.0.0.1:0", []), ("", ["--web", "127.0.0.1:0"])])
def test_run_serves_the_state_that_a_script_prints(box, tmp_path, setting, web_flags):
    printed = json.loads(box.start().score(2, 1, 1, 1).play("state")[0])
    box.off()
    # A bus that no board has, so that a real panel is left alone.
    (tmp_path / "it.yaml").write_text("display: {port: 31}\n" + setting)
    flags = ["--config", tmp_path / "it.yaml", "--data-dir", box.data_dir, *web_flags]
    with started("run", *flags, env=os.environ | {"GPIOZERO_PIN_FACTORY": "mock"}) as program:
        assert state_at(program.url) == printed
