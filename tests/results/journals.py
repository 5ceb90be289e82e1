"""Stored matches for the tests: an evening played at the pins, and ways to alter a journal."""

import json
import uuid
import zlib

from crokiclock.store import match_files, records

FORMULA, MARKUP = "=1+1", "<b>Zoë</b>"
SETTINGS = f"""
players: ["{FORMULA}", "{MARKUP}", Ann, Bo]
clocks:
  quick: {{shot: 5s}}
presets:
  short: {{like: singles, discs: 2, round_count: 2, clock: quick}}
  pairs: {{like: doubles, discs: 1, round_count: 2, clock: quick}}
  kept: {{like: singles, round_count: 1, scoring_mode: total, entry: discs}}
"""


def seat(box, *players):
    """Through the menu, before a match or in one: a's players, then b's."""
    box.choose(*["correct"] * (box.phase != "start"), "players")
    for place, player in enumerate(players):
        box.turn(place - box.state["menu"]["cursor"]).click().choose(player)
    while box.phase == "menu":
        box.hold()
    return box


def play_an_evening(box):
    """One match of each awkward kind. Returns each one's games as the box has them: points, then 20s."""
    cards = []

    def keep():
        cards.append([(game.points, game.twenties) for game in box.match.card.games])
        if box.phase == "over":
            box.click()

    def start(preset, *players):
        box.on(SETTINGS, preset)
        return (seat(box, *players) if players else box).slap("b")

    # 1: timed. One turn runs out, one slap is undone, and b opens the second round untimed.
    start("short", FORMULA, MARKUP).shots(1, 2).shots(1, 7).shots(1, 4.25).hold().slap("a").shots(2, 3)
    box.score(1, 1, 0, 2).slap("b").shots(3, 2).score(0, 1, 2, 0)
    keep()
    # 2: doubles, in which each seat takes its own time.
    start("pairs", FORMULA, "Ann", MARKUP, "Bo").shots(1, 1).shots(1, 2).shots(1, 3).shots(1, 4)
    box.score(1, 0, 0, 0).score(1, 0, 0, 0)
    keep()
    # 3: a round undone, a round corrected, and two rounds not played.
    start("nca-singles", "Ann", "Bo").score(1, 7, 7).hold().score(-2, -6, -7).score(-1, 0, 0)
    box.choose("correct", "round", "game-1-round-2").score(2, 0, 3)
    box.choose("time-up").choose("no-more-rounds")
    keep()
    # 4: three games, between sides with no players.
    start("best-of-3", "(nobody)", "(nobody)").rounds("aaa bbb a=ba")
    keep()
    # 5: two against one, for the difference.
    start("two-v-one", "Ann", "Bo", MARKUP).score(2, 9).score(30, 5)
    keep()
    # 6: each side keeps its total, and the players are put right in play.
    seat(start("kept"), FORMULA, "Bo").score(1, 1, 0, 0, 0, 0, 2, 1)
    keep()
    # 7: abandoned in its second game.
    start("best-of-3", "Ann", "Bo").rounds("bbb a").choose("end", "yes")
    keep()
    # 8: still being played.
    start("race-to-9").rounds("a")
    keep()
    box.off()
    for number in range(1, len(cards) + 1):
        redate(box.data_dir, number, f"2026-01-31T12:{number:02}:00Z")
    return cards


def read(folder, number):
    """A journal's records, less their checksums."""
    lines = match_files.path_of(folder, number).read_bytes().splitlines()
    return [{key: value for key, value in json.loads(line).items() if key != "crc"} for line in lines]


def sealed(all_records):
    """The bytes of a journal that holds these records."""
    lines, crc = [], 0
    for record in all_records:
        lines.append(records.line(record, crc))
        crc = zlib.crc32(lines[-1], crc)
    return b"".join(lines)


def write(folder, number, all_records):
    match_files.path_of(folder, number).write_bytes(sealed(all_records))


def play_again(folder, number, new_numbers):
    """Stores other matches that went just as this one did."""
    all_records = read(folder, number)
    for new_number in new_numbers:
        all_records[0]["origin"]["id"] = str(uuid.uuid4())
        write(folder, new_number, all_records)


def redate(folder, number, date, **more):
    all_records = read(folder, number)
    all_records[0]["origin"] |= {"date": date, **more}
    write(folder, number, all_records)
