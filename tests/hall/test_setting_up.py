"""Opening a hall, joining one, and what is remembered of both."""

import re
import signal
import socket
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from crokiclock import Refusal, cli
from crokiclock.doctor import hall as doctor
from crokiclock.doctor.machine import Machine, own_account
from crokiclock.hall import broker, notes
from crokiclock.hall.hosting import Hosting
from crokiclock.runtime.right_of_way import RightOfWay
from crokiclock.settings import hall_address
from crokiclock.settings.values import HallAddress
from tests.browser.live import answer_to
from tests.desk.desks import Desks
from tests.hall.processes import until
from tests.phone.caller import Caller

FORMAT_1 = Path(__file__).parent / "format1"
JOINED = HallAddress("192.168.1.20", 1884, "hall", "k3vq8mwx7dhp")


def hall_of(desk, given_broker=None):
    return Hosting(lambda: desk, desk.data_dir, "127.0.0.1", RightOfWay(), given_broker)


@pytest.fixture
def hosting(tmp_path, monkeypatch):
    monkeypatch.setattr(broker, "FIRST_CHOICE_OF_PORT", 0)
    with (
        closing(Desks(tmp_path)) as desks,
        hall_of(desks.begin()) as made,
    ):
        yield made


def test_the_first_format_is_read_and_a_changed_setting_goes_over_the_phone():
    assert notes.read(FORMAT_1, notes.HOSTED) == notes.HallNote(replace(JOINED, host="0.0.0.0"), is_on=False)
    assert notes.hall_to_join(FORMAT_1, None) == JOINED
    assert notes.hall_to_join(FORMAT_1, HallAddress("desk")) == HallAddress("desk")


def test_a_damaged_note_is_replaced_and_a_newer_one_is_left_alone(tmp_path):
    path = tmp_path / "hall" / notes.JOINED
    path.parent.mkdir()
    path.write_text("{")
    assert notes.hall_to_join(tmp_path, None) is None
    notes.keep_joined(tmp_path, JOINED, over=None)
    assert notes.hall_to_join(tmp_path, None) == JOINED
    path.write_text('{"format": 2}')
    with pytest.raises(Refusal, match="newer"):
        notes.keep_joined(tmp_path, JOINED, over=None)
    assert path.read_text() == '{"format": 2}'


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["sim", "--hall", "desk:1884"], "not a hall's address"),
        (["run", "--board", "0"], "from 1 to 128"),
        (["desk", "--broker", "mqtts://desk"], "not encrypted"),
    ],
)
def test_a_slip_in_a_flag_is_refused(flags, words, capsys):
    assert cli.main(flags) == 2
    assert words in capsys.readouterr().err


def test_with_no_mosquitto_the_desk_says_how_to_install_it(hosting, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    with pytest.raises(Refusal, match="apt install mosquitto"):
        hosting.open().result()
    assert hosting.status.address is None


def test_the_broker_runs_only_while_the_hall_is_open_and_its_password_is_private(
    mosquitto, hosting, tmp_path
):
    hosting.open().result()
    until(lambda: hosting.status.is_up)
    address = hosting.status.address
    holders = [path for path in tmp_path.rglob("*.*") if address.password.encode() in path.read_bytes()]
    assert [(path.name, path.stat().st_mode & 0o777) for path in holders] == [(notes.HOSTED, 0o600)]
    assert (tmp_path / "hall").stat().st_mode & 0o777 == 0o700

    def examine(tried):
        return doctor.link(Machine(None, tmp_path, own_account(), hall=tried))

    assert "the desk answers" in examine(address)
    with pytest.raises(Refusal, match="Wrong hall password"):
        examine(HallAddress(address.host, address.port))
    hosting.close_hall().result()
    with pytest.raises(Refusal, match="No hall at"):
        examine(address)
    assert not notes.read(tmp_path, notes.HOSTED).is_on
    hosting.open().result()
    assert hosting.status.address == address and not hosting.status.has_moved
    hosting.close_hall().result()
    with socket.create_server((address.host, address.port)):
        hosting.open().result()
    assert hosting.status.address.port != address.port and hosting.status.has_moved


def test_a_phone_joins_a_box_to_a_desk_on_a_given_broker_and_takes_it_out_again(mosquitto, box, tmp_path):
    address = HallAddress("127.0.0.1", broker.free_port("127.0.0.1", 0), "club", "a/password")
    own_broker = broker.Broker(address, tmp_path)
    with closing(Desks(tmp_path / "desk")) as desks, closing(Caller(box.on())) as phone:
        desk = desks.begin()
        with hall_of(desk, given_broker=address):
            phone.pair().post("/api/phone/hall", address=address.with_password(), board=2)
            until(lambda: "Board 2" in box.wait(0).text)
            assert desk.snapshot.box_at(2) == "online"
            assert address.password not in phone.send("GET", "/api/phone/hall").text
            assert notes.hall_to_join(box.data_dir, None) == address

            assert "Board 9 is not drawn" in phone.send("POST", "/api/phone/hall", {"board": 9}).text
            box.wait(1).slap("a")
            asked = phone.send("POST", "/api/phone/hall", {"address": "off"})
            assert asked.status == 409 and "card for game 1" in asked.text
            box.wait(1).hold()

            own_desk = box.sim.hall.desk.open()
            until(lambda: [each.other_hall for each in own_desk.snapshot.boxes] == [str(address)])
            phone.post("/api/phone/hall", address="off")
            until(lambda: not any(each.other_hall for each in own_desk.snapshot.boxes))
            until(lambda: desk.snapshot.box_at(2) == "offline")
            assert "Board 2" not in box.wait(0).text
    own_broker.stop()


def test_a_box_opens_a_hall_of_its_own_and_has_it_again_after_a_restart(mosquitto, box, monkeypatch):
    monkeypatch.setattr(broker, "FIRST_CHOICE_OF_PORT", 0)
    with closing(Caller(box.on())) as phone:
        address = hall_address.read(phone.pair().post("/api/hall", open=True)["address"])
        until(lambda: phone.get("/api/hall")["up"])
        as_left_open = notes.read(box.data_dir, notes.HOSTED)
        assert not phone.post("/api/hall", open=False)["open"]
    notes.write(box.data_dir, notes.HOSTED, as_left_open)
    with box.power_cut().sim.hall.hosting as hosting:
        until(lambda: hosting.status.is_up)
        assert hosting.status.address == address


def test_the_trial_hall_links_to_everything_and_leaves_nothing_behind(mosquitto, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with_one_box = "import sys; from crokiclock.sim import hall; hall.BOARDS = [1]; sys.exit(hall.main())"
    command = [sys.executable, "-c", with_one_box, "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            with answer_to(re.search(r"http://\S+", process.stdout.readline())[0]) as guide:
                *boxes, organiser, _tv, _player = re.findall(r'href="(http[^"]+)"', guide.read().decode())
            desk, _, _ = organiser.partition("/desk")

            def online_count():
                with answer_to(f"{desk}/api/tournament") as answer:
                    return answer.read().count(b'"online"')

            until(lambda: online_count() == len(boxes) == 1)
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0 and not list(tmp_path.iterdir())
