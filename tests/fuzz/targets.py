"""What the fuzzer runs. Each target takes any bytes, and raises only if the product has a bug."""

import io
import json
import re
import tempfile
import zlib
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

from crokiclock import Refusal, cli
from crokiclock.settings import schema, writing
from crokiclock.settings.presets import CLOCKS, PRESETS
from crokiclock.sim import script
from crokiclock.store import choices_file, records
from crokiclock.store.journal import fold
from tests.player import Player

ROOT = Path(__file__).parents[2]
FORMAT_1 = ROOT / "tests/store/format1"
FORMAT_1_SETTINGS = FORMAT_1.with_suffix(".yaml").read_text("utf-8")
JOURNALS = [
    path.read_bytes()
    for fixtures in (ROOT / "tests/store/format2", FORMAT_1)
    for path in sorted(fixtures.glob("matches/*.jsonl"))
]
CHOICES = (FORMAT_1 / "choices.json").read_bytes()


_seen = set()


def _is_new(outcome):
    """Most changes make no difference to what was read, and the slow checks need not be run again."""
    count = len(_seen)
    _seen.add(hash(outcome))
    return len(_seen) > count


def _is_clear(refusal):
    return re.match(r"line [0-9]+: .|the .* over the limit", str(refusal)) and "\n" not in str(refusal)


def settings(data):
    """Refused in one line that names its place, or else written out and read back the same."""
    try:
        loaded = schema.load(data)
    except Refusal as refusal:
        assert _is_clear(refusal), refusal
    else:
        own = replace(  # the built-in ones are the same each time, and slow to write
            loaded,
            presets={name: it for name, it in loaded.presets.items() if PRESETS.get(name) != it},
            clocks={name: it for name, it in loaded.clocks.items() if CLOCKS.get(name) != it},
        )
        if _is_new(repr(own)):
            assert schema.load(writing.as_yaml(own).encode()) == loaded


def scripts(data):
    """A short script is played too, without its pictures, which could go anywhere."""
    try:
        actions = script.parse(data)
        script.check_pictures(actions)
    except Refusal as refusal:
        assert _is_clear(refusal), refusal
        return
    if actions and actions[-1].at_us + sum(it.length_us for it in actions) < 30e6:
        with tempfile.TemporaryDirectory() as name:
            box = Player(Path(name)).on()
            script.play([it for it in actions if it.verb != "screen"], box.sim, json.loads)
            box.off()


def journal(data):
    """The first byte says what the rest is, since blind changes would seldom get past a checksum."""
    kind, rest = data[:1], data[1:]
    if kind == b"C":
        with tempfile.TemporaryDirectory() as name:
            Path(name, choices_file.FILE.name).write_bytes(rest)
            if _is_new(repr(choices_file.FILE.read(Path(name)))):
                open_with(None, choices=rest)
    elif rest:
        data = rest if kind == b"R" else sealed(rest) if kind == b"S" else _edited(rest)
        try:
            contents = fold(data)
        except records.Unreadable:
            contents = None
        if _is_new(contents and repr(contents.timeline.match)):
            open_with(data)


def sealed(lines):
    """The same lines, with the checksums that they should have."""
    data = b""
    for line in lines.split(b"\n"):
        if line:
            data += line.rpartition(b',"crc"')[0] + b',"crc":"'
            data += b'%08x"}\n' % zlib.crc32(data)
    return data


def _places(value):
    """Every (container, key) inside a record."""
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(each, dict | list):
            yield from _places(each)


_LINES = [list(records.whole_lines(each)) for each in JOURNALS]
_EVERY_LINE = list({line[9:16]: line for lines in _LINES for line in lines}.values())
_ODD = [
    *(0, 1, 2, 3, 4, 5, -1, -5000, 24, 99, 999, 5_999_000, 2**31, 2**53 - 1, 1 - 2**53, 10**30, 0.5),
    *(None, True, False, [], {}, [0, 0], [1, 1], [-1, 9000], [2**53 - 1, 1]),
    *("", " ", "\n", "\0", "\2", "\3", "\ud800", "W" * 300, "é\u0301🥌", "a", "b", "doubles", "two-v-one"),
    *("total", "differential", "quinte", "even-rounds", "lose-shot", "game", "void", "0000-13-99T99:99:99Z"),
]


def _edited(edits):
    """A real journal, after an edit for every four bytes."""
    kept = [json.loads(line) for line in _LINES[edits[0] % len(_LINES)]]
    for verb, where, which, what in zip(*[iter(edits[1:65])] * 4, strict=False):
        at = where % len(kept)
        if verb % 8 == 0:
            del kept[at + 1 :]
        elif verb % 8 == 1:
            del kept[at + 1 : at + 2]
        elif verb % 8 < 4:
            kept.insert(at + 1, json.loads(_EVERY_LINE[which % len(_EVERY_LINE)]))
        else:
            places = list(_places(kept[at if verb % 8 < 6 else 0]))
            container, key = places[which % len(places)]
            container[key] = json.loads(json.dumps(_ODD[what % len(_ODD)]))
    return sealed(b"\n".join(json.dumps(it, separators=(",", ":")).encode() for it in kept))


def open_with(journal, choices=None):
    """Whatever the folder holds, the box must start, draw, and take every gesture, and results must list."""
    with tempfile.TemporaryDirectory() as name:
        data_dir = Path(name)
        (data_dir / "matches").mkdir()
        if choices is not None:
            (data_dir / "choices.json").write_bytes(choices)
        if journal is not None:
            (data_dir / "matches/000001.jsonl").write_bytes(journal)
            for command in (
                "history",
                "history 1",
                "stats",
                "export",
                "export --format json",
                "export --format cmn",
            ):
                with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")):
                    cli.main([*command.split(), "--data-dir", name])
        box = Player(data_dir).on("" if choices is None else FORMAT_1_SETTINGS)
        try:
            _use(box)
        finally:
            box.off()


def _use(box):
    was_readable = "can't be read" not in box.text
    json.dumps(box.state)
    box.slap("a").wait(1).slap("a").wait(1).slap("b")
    box.click().turn(3).click(2).turn(1).click()  # in a match, a correction
    box.slap("a").turn(2).click(4).hold(2).power_cut()
    json.dumps(box.state)
    assert not was_readable or "can't be read" not in box.text, "the box spoilt its own journal"


TARGETS = {"settings": settings, "script": scripts, "journal": journal}
# For the fuzzer to splice in: it can't see into regular expressions, and seldom hits on valid UTF-8.
WORDS = [
    *(f"{key}: " for key in (*schema.TOP_KEYS, *schema.BELONGS)),
    *(f"\n{example}" for example in script.EXAMPLES.values()),
    *PRESETS,
    *("none", "off", "0.001s", "99:59", "9999", "\\u", "\\N", "&a ", "*a", "? ", "|\n", "```", "%YAML 1.1\n"),
    *"“”‘’„«»\xa0\x85\u2028\u200b\ufeff\ufffd\uffff\u0301\u3000İßǰﬃ²٣–🥌",
]
SEEDS = {
    "settings": [
        (ROOT / "config/crokiclock.yaml").read_bytes(),
        FORMAT_1_SETTINGS.encode(),
        b'players: [a, "b"]',
        b"presets:\n a:\nclocks:\n b:",
        "names: [“Jo”, ‘O’Neil’]\r\ndisplay:\r\n\tbus: spi\r\n\tport: 1\r\n".encode("cp1252"),
        b"clocks:\n  a: &c {shot: 8 s, on_expiry: lose-shot}\n  b: *c\n",
        b"web: 0.0.0.0:80\npins: {buzzer: GPIO4}\n",
        b"preset: x\npresets:\n  x:\n    like: y\n    game_time: 8 min\n  y: {tiebreak: quinte}\n",
        "players:\n  - \"Zo\\xeb\"\n  - 'No'\n".encode("utf-16"),
    ],
    "script": [
        b"slap b\n2 slap a # shot\nturn +3\nclick\nhold\nstate\n",
        b"0 down knob\n.7 up knob\ndown knob-a\npower-cut\nturn -1\nscreen a.png\n",
    ],
    "journal": [
        *(kind + each for kind in (b"R", b"S") for each in (JOURNALS[2], *JOURNALS[-2:])),
        *(b"E" + bytes([number, 0, 9, 0, 0, 6, 0, 30, 1]) for number in range(len(JOURNALS))),
        b"C" + CHOICES,
    ],
}
