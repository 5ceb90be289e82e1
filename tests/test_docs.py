"""What the docs show must work: commands, settings, code and links."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from crokiclock.cli import COMMANDS, main
from crokiclock.settings import presets, schema
from crokiclock.sim import script
from tests.results.journals import read, write

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text()
    for pattern in ("*.md", "docs/**/*.md", "hardware/*.md", "systemd/*.md")
    for path in sorted(ROOT.glob(pattern))
}


def blocks(*languages):
    fence = rf"^```(?:{'|'.join(languages)})\n(.*?)^```$"
    return [block for text in PAGES.values() for block in re.findall(fence, text, re.M | re.S)]


def spans(start):
    """Inline code that starts so."""
    return sorted({it for text in PAGES.values() for it in re.findall(rf"`({start}[^`\n]*)`", text)})


def shell(commands, folder):
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        ["sh", "-ec", commands], cwd=folder, env=os.environ | path, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, ""), commands
    return done.stdout


@pytest.mark.parametrize("block", [it for it in blocks("sh") if it.startswith("crokiclock")])
def test_commands_run(block, box, tmp_path, monkeypatch):
    box.start(preset="nca-singles").rounds("aab=").off()
    for number in range(2, 13):
        write(box.data_dir, number, read(box.data_dir, 1))
    monkeypatch.setenv("STATE_DIRECTORY", str(box.data_dir))
    shutil.copytree(ROOT / "config", tmp_path / "config")
    assert re.search(r"^Total +5 +3 ", shell(block, tmp_path), re.M)


@pytest.mark.parametrize("block", blocks("console"))
def test_commands_print_what_is_shown(block, tmp_path):
    command, shown = block.removeprefix("$ ").split("\n", 1)
    assert shell(command, tmp_path).split() == shown.split()


def test_commands_in_the_text_have_their_flags(capsys):
    """These need a Pi or a browser, or run until they are stopped."""
    helps = {}
    for name in COMMANDS:
        with pytest.raises(SystemExit):
            main([name, "--help"])
        helps[name] = capsys.readouterr().out
    for span in spans("(?:sudo )?crokiclock [a-z]"):
        _, name, *rest = span.removeprefix("sudo ").split()
        assert all(word in helps[name] for word in rest if word.startswith("--")), span
    for flag in set(re.findall(r"--[a-z-]+", "".join(helps.values()))) - {"--help"}:
        assert f"`{flag}" in PAGES[ROOT / "docs/reference/commands.md"]


def test_make_and_the_installer_take_what_is_shown():
    lines = [line for block in blocks("sh") for line in block.splitlines()] + spans("make ")
    shown = {tuple(shlex.split(line, comments=True)) for line in lines}
    rehearsals = [[*words, "--dry-run"] for words in shown if words[0] == "make"]
    installer = "systemd/install.sh"  # after sudo, or sudo bash
    rehearsals += [[*words[words.index(installer) :], "--dry-run"] for words in shown if installer in words]
    assert {words[0] for words in rehearsals} == {"make", "systemd/install.sh"}
    for words in rehearsals:
        subprocess.run(words, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)


@pytest.mark.parametrize("text", [*blocks("yaml"), *spans("web: ")])
def test_settings_load_and_change_something(text):
    assert schema.load(text.encode()) != schema.load(b"")


def test_every_key_preset_clock_and_action_is_in_the_manual():
    keys = [*schema.TOP_KEYS, *schema.BELONGS]
    names = {"settings": keys, "rules": [*presets.PRESETS, *presets.CLOCKS], "commands": script.EXAMPLES}
    for page, wanted in names.items():
        path = f"docs/reference/{page}.md"
        missing = [name for name in wanted if not re.search(f"`{name}[` ]", PAGES[ROOT / path])]
        assert missing == [], f"describe these in {path}"


def test_the_example_of_a_test_passes(box):
    (code,), defined = blocks("python"), {}
    exec(code, {}, defined)
    (test,) = defined.values()
    test(box)


def test_links_lead_somewhere():
    for page, text in PAGES.items():
        for target in re.findall(r"\]\((?!http)([^)]+)\)", text):
            name, _, anchor = target.partition("#")
            path = (page.parent / name).resolve() if name else page
            assert path.exists(), f"{page.name}: {target}"
            headings = re.findall(r"^#+ (.*)", PAGES.get(path, ""), re.M)
            anchors = [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]
            assert not anchor or anchor in anchors, f"{page.name}: {target}"
