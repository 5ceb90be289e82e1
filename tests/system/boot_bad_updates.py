"""Three bad zips are put on the card in turn. Then a good one is, and the plug is pulled in mid-match."""

from pathlib import Path

from crokiclock import __version__
from tests.system.doings import copy_to_the_card, read_the_note, stored
from tests.system.shell import ZIP, card_status, run, service, until, version

STILL = f"The box still has {__version__}."


def start_again():
    """Both units, in the order of a boot. Returns the clock's process."""
    run("systemctl", "restart", "crokiclock", "crokiclock-card")
    pid = service("MainPID")
    until(lambda: not ZIP.exists(), "the zip to be dealt with", 1200)
    assert (version(), service("SubState")) == (__version__, "running")
    assert len(list(Path("/opt/crokiclock").glob("venv-*"))) == 1
    return pid


def forget_the_news():
    Path("/run/crokiclock-update.json").unlink()  # as a boot would


def test_a_damaged_zip(bench):
    ZIP.write_bytes(Path("/mnt/card/crokiclock.zip").read_bytes()[:1_000_000])
    assert start_again() == service("MainPID")
    cure = "Copy it to the card again, and eject the card before you take it out."
    read_the_note(bench, "Not updated", f"crokiclock.zip is damaged. {cure} {STILL}")
    forget_the_news()


def test_an_older_zip(bench):
    copy_to_the_card("1.0.9")
    assert start_again() == service("MainPID")
    read_the_note(bench, "Not updated", f"The zip has 1.0.9, which is older. {STILL}")
    forget_the_news()


def test_a_zip_whose_service_cannot_start(bench):
    """It plays a script and imports well, so the clock has been switched to it by the time it fails."""
    broken = "def add_arguments(parser): pass\ndef main(options): raise SystemExit('broken on purpose')\n"
    copy_to_the_card("9.0.0", {"lib/crokiclock/cli/run.py": broken})
    assert start_again() != service("MainPID")
    assert "broken on purpose" in card_status()
    why = "9.0.0 failed its trial. See crokiclock-status.txt on the card."
    read_the_note(bench, "Not updated", f"{why} {STILL}")


def test_a_match_is_begun_and_a_good_zip_is_copied(bench):
    bench.slap("b").agree().shot()
    until(lambda: stored(1).play.shots, "the shot on the disk")
    copy_to_the_card("9.0.1")
