"""What holds after an install, whether by hand or from the card."""

from pathlib import Path

from tests.system.shell import run, service


def test_no_package_is_left_in_pieces():
    assert run("dpkg", "--audit") == ""


def test_mosquitto_is_there_but_debians_broker_is_not_running():
    assert Path("/usr/sbin/mosquitto").exists()
    assert service("UnitFileState", "mosquitto") == "disabled"
    run("pgrep", "mosquitto", status=1)


def test_the_exposure_is_at_most_2_5_by_this_systemd():
    run("systemd-analyze", "security", "--threshold=25", "crokiclock")


def test_all_of_it_is_compiled():
    sources = list(Path("/opt/crokiclock/current/lib").glob("*/site-packages/crokiclock/**/*.py"))
    assert sources
    assert [path for path in sources if not any(path.parent.glob(f"__pycache__/{path.stem}.*.pyc"))] == []
