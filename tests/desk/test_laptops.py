"""What differs from one laptop to another. A Mac, WSL and AppArmor are stood in for."""

import pytest

from crokiclock.hal import host
from crokiclock.hall import broker
from crokiclock.settings.values import Address, HallAddress
from crokiclock.web import network
from tests.hall.conftest import mosquitto  # noqa: F401

ifaddr = pytest.importorskip("ifaddr")


@pytest.fixture
def no_proc(tmp_path, monkeypatch):
    monkeypatch.setattr(network, "ROUTING_TABLE", tmp_path / "missing")
    monkeypatch.setattr(host, "BOOT_ID", tmp_path / "missing")


def test_a_mac_gives_all_its_addresses_in_numbers(no_proc, monkeypatch):
    listed = ["127.0.0.1", ("fe80::1", 0, 4), "192.168.1.7", "169.254.3.3", "10.0.0.5"]
    adapters = [ifaddr.Adapter("en", "en", [ifaddr.IP(each, 24, "en")]) for each in listed]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.reachable_as("0.0.0.0") == "192.168.1.7"
    tv, others = network.other_ways_in(Address("0.0.0.0", 8080))[:2]
    assert "http://localhost:8080/tv" in tv and "put 10.0.0.5 in place" in others
    assert network.other_ways_in(Address("192.168.1.7", 8080)) == []


def test_wsl_is_told_its_cure(monkeypatch):
    monkeypatch.setattr("platform.release", lambda: "6.6.87.2-microsoft-standard-WSL2")
    assert "networkingMode=mirrored" in network.other_ways_in(Address("0.0.0.0", 8080))[-1]


def test_a_macs_restart_of_the_desk_is_no_power_cut(no_proc, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert host.power_on_id() != host.power_on_id()
    (tmp_path / "sysctl").write_text('#!/bin/sh\n[ "$2" = kern.bootsessionuuid ] && echo 5E1F-77\n')
    (tmp_path / "sysctl").chmod(0o755)
    assert host.power_on_id() == "5e1f-77"


@pytest.mark.parametrize(
    ("config", "words"), [(None, "sudo aa-complain"), (b"no_such_option 1\n", "Error found at")]
)
def test_mosquittos_reason_is_passed_on(mosquitto, tmp_path, monkeypatch, config, words):  # noqa: F811
    write_whole = broker.write_whole

    def write_another_config(path, data, private):
        if written := config if path.suffix == ".conf" else data:
            write_whole(path, written, private=private)

    monkeypatch.setattr(broker, "write_whole", write_another_config)
    address = HallAddress("127.0.0.1", broker.free_port("127.0.0.1", 0), "hall", "pw4the4tests")
    failed = broker.Broker(address, tmp_path)
    failed.stop()
    assert words in failed.last_words()
