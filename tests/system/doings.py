"""What players do in more than one boot."""

import time
import zipfile

from crokiclock import __version__
from crokiclock.app.commands.box import Tell
from crokiclock.store import journal, match_files
from tests.system.shell import DATA, ZIP, is_shutting_down, run, service, until


def stored(number):
    """The match as the service has it on the disk."""
    return journal.fold(match_files.path_of(DATA, number).read_bytes()).timeline.match


def copy_to_the_card(version, changed_files=None):
    """The zip that `make card` wrote, as another version."""
    with zipfile.ZipFile("/mnt/card/crokiclock.zip") as made, zipfile.ZipFile(ZIP, "w") as copy:
        files = {name: made.read(name) for name in made.namelist()} | (changed_files or {})
        package = "lib/crokiclock/__init__.py"
        files[package] = files[package].replace(__version__.encode(), version.encode())
        for name, content in files.items():
            copy.writestr(name, content)
    run("sync", ZIP, ZIP.parent)


def read_the_note(bench, title, text):
    """The panel must show it, and a click closes it."""
    bench.sim.box.ask(Tell(title, text))
    bench.wait(0).wait(1).agree()
    time.sleep(1)  # the knob is ignored just after a page has changed by itself
    return bench.click().agree()


def play_the_first_match(bench):
    bench.slap("b").agree()
    for dialled, next_slap in (((1, 3, 0, 2), "a"), ((0, 1, 0, 1), None)):  # 20s and total, for each side
        for _ in range(4):
            bench.shot()
        for detents in dialled:
            bench.turn(detents + 1).turn(-1).agree().click().agree()
        if next_slap:
            bench.slap(next_slap).agree()
    assert bench.phase == "over"
    until(lambda: stored(1).over, "the result on the disk")
    assert (stored(1).card.outcome, stored(1).card.game.points) == ("a", (3, 1))


def power_off_from_the_menu(bench):
    """Someone who is merely logged in may not, so it is the installer's rule that lets the service."""
    refusal = run("systemctl", "--no-ask-password", "poweroff", user="pi", status=1)
    assert "uthentication" in refusal or "Access denied" in refusal
    assert service("NRestarts") == "0"
    bench.choose("power-off").agree().choose("yes")
    until(lambda: not bench.panel.getbbox(), "the panel to go dark")
    until(is_shutting_down, "the shutdown", 10)
