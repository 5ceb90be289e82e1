"""The screens of a match and its menus, and how a player gets to each. references.py says how to add more."""

from crokiclock.app.commands.box import ReportLink, Tell
from crokiclock.app.session import Link
from tests.results.journals import seat

TWO = "names: [Ann, Bo]"
CLUB = "players: [Ann, Bo, Zoë, Émile, Łucja]"
AWKWARD = """
names: [Maximiliana Ångström-Øverland, 李雷 Nguyễn]
presets:
  long: {like: home, points_to_win: 999, twenties: true, game_time: 99:00}
  series: {like: long, game_count: 3, clock: slow}
  sixteen: {like: nca-singles, round_count: 16, discs: 12, clock: standard}
clocks: {slow: {bank: [45:00, 99:59]}}
"""


def second_round(box):
    return box.start(TWO).score(2, 3, 1, 2).slap("a").shots(5, 4)


def doubles(box, preset="doubles"):
    box.on(CLUB, preset).choose("players")
    for place, name in (("seat-0", "Ann"), ("seat-2", "Zoë"), ("seat-1", "Bo"), ("seat-3", "Émile")):
        box.choose(place, name)
    return box


def tournament(box, clock=None):
    return box.start(TWO, "nca-singles", clock)


def finished(box):
    return box.start(TWO).score(2, 3, 1, 2).score(0, 6, 1, 5).score(1, 4, 1, 4).score(3, 2, 2, 1)


def high_scores(box, preset="long"):
    return box.start(AWKWARD, preset).score(12, 0, 1, 0).score(0, 0, 11, 1)


def hardware_test(box):
    return box.on().choose("hardware-test")


def scoreboard(box, link):
    box.on().sim.box.ask(ReportLink(link))
    return box.choose("scoreboard").click()


def not_saving(box):
    box.data_dir.mkdir()
    (box.data_dir / "matches").touch()
    return box.start(TWO).wait(4)


def bad_settings(box):
    text = "Line 3: unknown key 'dics'; did you mean discs?\nPlay goes on with the last good settings."
    box.on().sim.box.ask(Tell("Settings not used", text))
    return box.wait(0)


def used(box, settings="", preset=None, clock=None):
    """A box that has had its hardware test."""
    return box.on(settings, preset, clock).choose("hardware-test").click(2).turn(5).click().wait(3)


SCREENS = {
    "start-new-box": lambda box: box.on(),
    "start": used,
    "start-home": lambda box: used(box).turn(2),
    "start-tournament": lambda box: used(box, preset="nca-singles"),
    "start-doubles": lambda box: doubles(box).hold(2),
    "start-coin": lambda box: used(box, TWO).choose("toss"),
    "play-first-shot": lambda box: box.start(TWO),
    "play": lambda box: second_round(box).wait(3),
    "play-bank": lambda box: second_round(box).shots(1).wait(23),
    "play-overtime": lambda box: second_round(box).wait(82),
    "play-doubles": lambda box: doubles(box).slap("b").shots(7).wait(1),
    "play-count-up": lambda box: box.start(TWO, clock="count-up").shots(3, 9).wait(14),
    "play-lost-shot": lambda box: box.start(TWO, clock="blitz").wait(9),
    "play-missed-slap": lambda box: box.start(TWO).wait(9).slap("b"),
    "play-hidden": lambda box: box.start(f"{TWO}\nshow_hammer: no\nshow_shots_left: no").wait(4),
    "play-time-up": lambda box: tournament(box, "count-up").doze(470).shots(1).wait(14),
    "paused": lambda box: second_round(box).wait(3).click().hold(),
    "undone": lambda box: second_round(box).hold(),
    "entry-twenties": lambda box: box.start(TWO).shots(16).turn(2),
    "entry-total": lambda box: box.start(TWO).score(2, 3, 1).turn(2),
    "entry-home": lambda box: box.start(TWO, "home").score(9).turn(4),
    "entry-slapped": lambda box: box.start(TWO, "home").shots(24).wait(1).slap("a"),
    "entry-result": lambda box: tournament(box).turn(-1),
    "entry-discs": lambda box: box.start(TWO + "\npresets: {t: {entry: discs}}", "t").score(1, 2).turn(3),
    "ready": lambda box: box.start(TWO).score(2, 3, 1, 2),
    "ready-no-clock": lambda box: box.start(TWO, "home", "off").score(9, 4),
    "ready-next-game": lambda box: box.start(TWO, "best-of-3").rounds("abaa"),
    "ready-tie-break": lambda box: box.start(TWO, "shoot-out").score(7, 7),
    "game-clock": lambda box: tournament(box).doze(100).rounds("a").wait(5),
    "game-clock-minute": lambda box: tournament(box).rounds("a=").doze(421),
    "game-clock-stopped": lambda box: box.start(TWO, "nca-doubles").wait(9).power_cut(),
    "time-up": lambda box: tournament(box).rounds("a=").doze(485),
    "time-up-scored": lambda box: tournament(box).rounds("a=").doze(485).rounds("b"),
    "menu-round-unscored": lambda box: tournament(box, "count-up").doze(470).shots(1).wait(14).click(2),
    "card": finished,
    "card-home": lambda box: box.start(TWO, "home").score(9, 4).score(2, 11).score(14, 3).score(6, 1),
    "card-draw": lambda box: tournament(box).rounds("ab").doze(485).click(2),
    "card-games": lambda box: box.start(TWO, "best-of-3").rounds("abaa bbb abbb"),
    "card-ended": lambda box: second_round(box).choose("end", "yes"),
    "menu-pause": lambda box: second_round(box).click(),
    "menu-pause-more": lambda box: tournament(box).wait(30).click().turn(6),
    "menu-correct": lambda box: second_round(box).choose("correct"),
    "menu-correct-round": lambda box: second_round(box).score(0, 6, 1, 5).choose("correct", "round"),
    "menu-correct-time": lambda box: second_round(box).choose("correct", "time-b").turn(3),
    "menu-starter": lambda box: doubles(box).slap("b").choose("correct", "starter"),
    "menu-end": lambda box: second_round(box).choose("end"),
    "menu-start": lambda box: used(box).click(),
    "menu-this-game": lambda box: used(box).choose("this-game"),
    "menu-start-end": lambda box: used(box).click().turn(20),
    "menu-games": lambda box: box.on().choose("game"),
    "menu-clocks": lambda box: box.on().choose("clock"),
    "menu-discs": lambda box: box.on().choose("discs"),
    "menu-players": doubles,
    "menu-pick-player": lambda box: doubles(box).choose("seat-2"),
    "menu-no-players": lambda box: box.on().choose("players"),
    "menu-brightness": lambda box: box.on().choose("brightness"),
    "menu-sound": lambda box: box.on().choose("sound"),
    "menu-results": lambda box: (
        finished(box).click().slap("a").score(0, 1, 0, 0).choose("end", "yes").click().choose("past-results")
    ),
    "menu-result": lambda box: finished(box).click().choose("past-results").click(),
    "menu-power-off": lambda box: box.on().choose("power-off"),
    "controls": lambda box: box.on().choose("controls"),
    "scoreboard-off": lambda box: box.on().choose("scoreboard"),
    "scoreboard": lambda box: scoreboard(box, Link("http://192.168.100.142:8080")),
    "test-panel": hardware_test,
    "test-contacts": lambda box: (
        hardware_test(box).click().turn(0).press("a", 0.002).wait(0.001).press("a", 0.1).wait(1)
    ),
    "test-knob": lambda box: hardware_test(box).click(2).turn(5),
    "fault-not-saving": not_saving,
    "fault-stuck": lambda box: (box.start(TWO).wait(1).sim.drive("a", True), box.wait(6)),
    "fault-settings": bad_settings,
    "long-start": lambda box: used(box, AWKWARD, "series"),
    "long-play": lambda box: high_scores(box, "series").slap("b").shots(1).wait(1),
    "long-overtime": lambda box: box.start(AWKWARD, "sixteen").rounds("a" * 15).slap("a").doze(200),
    "long-partners": lambda box: (
        seat(
            box.on("players: [Wilhelmina, Maximilian, Ann, Bo]", "nca-doubles"),
            "Wilhelmina",
            "Maximilian",
            "Ann",
            "Bo",
        )
        .slap("b")
        .wait(4)
    ),
    "long-ready": high_scores,
    "long-entry": lambda box: high_scores(box).score(12, 0, 11).turn(1),
    "long-card": lambda box: (
        high_scores(box).score(12, 0, 0, 0).score(12, 0, 0, 0).score(12, 0, 0, 0).score(12, 0, 0, 0)
    ),
    "long-card-page-4": lambda box: box.start(AWKWARD, "sixteen").rounds("b" * 16).turn(4),
}
