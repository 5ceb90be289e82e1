"""One download backs up a box. Uploading it restores a new box, or adds to another."""

import io
import os
import resource
import shutil
import threading
import zipfile
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

from crokiclock.archive import index
from crokiclock.store import nights
from crokiclock.store.backup import layout
from crokiclock.store.practice_archive import PracticeArchive
from crokiclock.tournament import requests
from crokiclock.tournament.cards import Card
from crokiclock.tournament.plan import Plan
from tests.browser.live import PATIENCE_S
from tests.club.nights import HostedNight
from tests.phone.caller import Caller
from tests.phone.evening import SETTINGS, play
from tests.player import Player
from tests.practice.drills import practise, shoot

RESTORE = "/api/phone/restore"
FORMAT_1 = Path(__file__).with_name("format1")


@pytest.fixture
def other(tmp_path):
    """A second box, with no settings, and a phone that is paired with it."""
    caller = Caller(Player(tmp_path / "other").on("preset: nca-singles")).pair()
    yield caller
    caller.close()
    caller.player.off()


def download(caller):
    answer = caller.send("GET", "/api/phone/backup")
    assert answer.status == 200, answer.text
    return answer.body


def files_in(backup):
    with zipfile.ZipFile(io.BytesIO(backup)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as opened:
        for name, data in files.items():
            opened.writestr(name, data)
    return buffer.getvalue()


def stored_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.parent.name != index.FOLDER)
    return {path: path.read_bytes() for path in files}


def scores(caller):
    return [(match["names"], match["score"]) for match in caller.get("/api/phone/evening")["matches"]]


def test_a_new_box_is_restored_whole_and_can_correct_what_it_got(box, caller, other):
    box.on(SETTINGS + "presets: {club: {round_count: 6}}")
    caller.pair().post("/api/phone/clock/save", name="Quick", keys={"shot": "5s"}, is_new=True)
    caller.post("/api/phone/next/clock", name="off")
    caller.post("/api/phone/preferences", name="brightness", value=1)
    play(play(box, "Ann", "Bo"), "Bo", "Cy", "bbbb")
    caller.post("/api/phone/players/rename", player="Ann", name="Mum")
    shoot(practise(box, "Bo"), "oox")
    night_id = begin_tournament(box)
    backup = download(caller)
    assert caller.cookie.partition("=")[2].encode() not in b"".join(files_in(backup).values())
    assert not {"phones.json", "last-good.yaml", f"{nights.FOLDER}/{nights.CARD_KEY}"} & set(files_in(backup))

    added = other.post(RESTORE, backup)["added"]
    assert added == {"matches": 2, "practice": 1, "tournaments": 1, "players": 3, "games": 1, "clocks": 1}
    new_box = other.player
    assert "1. Mum v Bo" in new_box.choose("past-results").text
    for _ in range(2):
        assert scores(other) == [(["Bo", "Cy"], [0, 8]), (["Mum", "Bo"], [5, 3])]
        assert new_box.frame.brightness == 1
        assert ["club", "Club"] in other.get("/api/phone/next")["games"]
        new_box.power_cut()
    assert nights.ids_in(new_box.data_dir) == [night_id]
    assert [each.totals.shots for each in PracticeArchive(new_box.data_dir).practices()] == [3]
    match = other.get("/api/phone/matches/1")
    other.post("/api/phone/matches/1/left-out", id=match["id"], left_out=True)
    play(new_box, "Bo", "Cy")
    assert other.get("/api/phone/evening")["matches"][0]["match"] == 3

    before = stored_in(new_box.data_dir)
    assert not any(other.post(RESTORE, backup)["added"].values())
    assert stored_in(new_box.data_dir) == before


def begin_tournament(box):
    desk = box.sim.hall.desk.open()
    desk.begin(lambda: requests.begin(["Bo", "Cy"], Plan())).result()
    nights.write_note(box.data_dir, nights.CARD_KEY, "a secret")
    return nights.open_id(box.data_dir)


def test_another_boxs_matches_are_added_once_while_a_turn_runs(box, caller, other):
    box.on(SETTINGS)
    caller.pair().post("/api/phone/preferences", name="brightness", value=1)
    box.wait(1).slap("b").rounds("aa")
    half_played = download(caller)
    box.rounds("aa")
    whole = download(caller)
    state = other.player.wait(1).slap("b").wait(5).state

    for backup, added, updated in ((half_played, 1, 0), (whole, 0, 1), (half_played, 0, 0), (whole, 0, 0)):
        outcome = other.post(RESTORE, backup)
        assert (outcome["added"].get("matches", 0), outcome["updated"].get("matches", 0)) == (added, updated)
    assert sorted(score for _, score in scores(other)) == [[0, 0], [8, 0]]
    assert other.player.state == state and other.player.frame.brightness == 3
    assert other.player.power_cut().both("match_points") == (0, 0)


def test_a_match_begun_during_a_restore_stays_the_one_on_the_box(box, caller, other, monkeypatch):
    for _ in range(3):
        play(box.on(SETTINGS), "Ann", "Bo")
    backup, new_box = download(caller.pair()), other.player
    wait, has_written, has_slapped = new_box.wait, threading.Event(), threading.Event()

    class LockThatHoldsTheRestoreAfterAFile(nullcontext):
        def __exit__(self, *_):
            if threading.current_thread() is not threading.main_thread():
                has_written.set()
                assert has_slapped.wait(PATIENCE_S)

    def slap_once_a_match_is_restored(seconds):
        if has_written.is_set():
            monkeypatch.setattr(new_box, "wait", wait)
            assert [path.name for path in new_box.data_dir.glob("matches/*")] == ["000001.jsonl"]
            new_box.slap("b").wait(0)
            has_slapped.set()
        return wait(seconds)

    new_box.sim.box.disk.writing = LockThatHoldsTheRestoreAfterAFile()
    monkeypatch.setattr(new_box, "wait", slap_once_a_match_is_restored)
    other.post(RESTORE, backup)
    new_box.wait(1).rounds("b")
    assert sorted(score for _, score in scores(other)) == [[0, 2], [5, 3], [5, 3], [5, 3]]
    assert new_box.power_cut().both("match_points") == (0, 2)


def test_a_damaged_journal_is_set_apart_and_a_backup_zipped_again_by_a_mac_is_taken(box, caller, other):
    play(box.on(SETTINGS), "Ann", "Bo")
    (box.data_dir / "matches/old.jsonl").write_text("not a journal\n" * 2)
    files = {f"backup/{name}": data for name, data in files_in(download(caller.pair())).items()}
    outcome = other.post(RESTORE, zipped(files | {"backup/": b"", "__MACOSX/backup/._games.json": b"?"}))
    assert (outcome["added"]["matches"], outcome["damaged"]) == (1, 1)


def test_a_restored_handicap_is_still_its_players_under_a_new_name(box, caller, other):
    play(box.on(SETTINGS), "Ann", "Bo")
    caller.pair().post("/api/phone/next/head-start", side="b", points=2)
    caller.post("/api/phone/players/rename", player="Bo", name="Kit")
    other.post(RESTORE, download(caller))
    other.post("/api/phone/next/swap")
    assert (other.player.both("name"), other.player.both("match_points")) == (("Kit", "Ann"), (2, 0))


def test_format_1_is_restored(other):
    other.post(RESTORE, (FORMAT_1 / "backup.zip").read_bytes())
    assert scores(other) == [(["Ann", "Bo"], [5, 3])]


def test_format_2_is_restored_with_a_desks_ruling_of_format_1(other):
    added = other.post(RESTORE, (FORMAT_1.with_name("format2") / "backup.zip").read_bytes())["added"]
    journals = {"matches": 2, "rulings": 1, "tournaments": 1, "seasons": 1, "imported": 4}
    assert journals.items() <= added.items()
    assert "2. Ann v Di desk 3-5 1. Ann v Bo 5-3" in other.player.choose("past-results").wait(2).text


def test_a_bad_or_oversized_file_is_refused_whole(other, monkeypatch):
    good = (FORMAT_1 / "backup.zip").read_bytes()
    files = files_in(good)
    journal = files["matches/000001.jsonl"]
    bad_files = [
        (b"", "not a backup"),
        (good[:-30], "not a backup"),
        (zipped({"notes.txt": b"hello"}), "not a backup"),
        (zipped(files, zipfile.ZIP_BZIP2), "packed in a way"),
        (zipped(files, zipfile.ZIP_STORED).replace(b"RoundScored", b"RoundScorex"), "damaged"),
        (zipped(files | {"matches/z.jsonl": journal.replace(b"Ann", b"Eve")}), "damaged"),
        (zipped(files | {"matches/../../escaped.jsonl": journal}), "no backup holds"),
        (zipped(files | {"phones.json": b"{}"}), "no backup holds"),
        (zipped(files | {"matches/z.jsonl": bytes(17 * 1024**2)}), "limit of 16 MB"),
        (zipped(files | {"games.json": b'{"format": 1, "games": {"a": 1}, "clocks": {}}'}), "damaged"),
        (zipped(files | {layout.MANIFEST.name: b'{"format": 3}'}), "newer crokiclock"),
    ]
    before = stored_in(other.player.data_dir.parent)
    for data, why in bad_files:
        assert why in other.refusal(RESTORE, data)
    assert other.send("POST", RESTORE, Content_Length=layout.MAX_BYTES + 1).status == 413
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1000))
        assert "MB free" in other.refusal(RESTORE, good)
    for limit in ("MAX_UNPACKED_BYTES", "MAX_FILES"):
        with monkeypatch.context() as patch:
            patch.setattr(layout, limit, 2)
            assert "more than the limit" in other.refusal(RESTORE, good)
    assert stored_in(other.player.data_dir.parent) == before


def test_a_card_that_fails_in_mid_restore_is_a_message_and_a_second_try_completes_it(other):
    backup, in_the_way = (FORMAT_1 / "backup.zip").read_bytes(), other.player.data_dir / "matches/000001.new"
    in_the_way.mkdir(parents=True)
    answer = other.send("POST", RESTORE, backup)
    assert (answer.status, "was not saved" in answer.text) == (503, True)
    in_the_way.rmdir()
    assert other.post(RESTORE, backup)["added"]["matches"] == 1


def correct_first_round(caller, number):
    match = caller.get(f"/api/phone/matches/{number}")
    caller.post(f"/api/phone/matches/{number}/round", id=match["id"], game=0, round=0, values=[1, 0, 0])


def test_a_match_that_was_corrected_on_another_box_comes_back_under_its_own_number(box, caller, other):
    play(play(box.on(SETTINGS), "Ann", "Bo"), "Ann", "Cy")
    older = download(caller.pair())
    other.post(RESTORE, older)
    correct_first_round(other, 1)
    assert caller.post(RESTORE, download(other))["updated"] == {"matches": 1}
    caller.post(RESTORE, older)
    for _ in range(2):
        lines = caller.get("/api/phone/evening")["matches"]
        assert [(line["match"], line["score"]) for line in lines] == [(2, [5, 3]), (1, [3, 5])]
        assert "1. Ann v Bo 3-5" in box.choose("past-results").text
        box.leave_menus().power_cut()


def test_a_night_is_known_by_its_id_whatever_its_file_is_called(box, caller):
    night_id = begin_tournament(box.on(SETTINGS))
    files = files_in(download(caller.pair()))
    files[f"{nights.FOLDER}/club night.jsonl"] = files.pop(f"{nights.FOLDER}/{night_id}.jsonl")
    assert caller.post(RESTORE, zipped(files))["already_here"] == {"tournaments": 1}
    assert [path.stem for path in (box.data_dir / nights.FOLDER).glob("*.jsonl")] == [night_id]


def test_a_backup_is_made_on_a_full_disk(box, caller, other):
    """No file may grow, so every write fails just as it would there."""
    play(box.on(SETTINGS), "Ann", "Bo")
    caller.pair()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        backup = download(caller)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    other.post(RESTORE, backup)
    assert scores(other) == [(["Ann", "Bo"], [5, 3])]


def test_a_night_may_be_larger_than_a_match_and_one_that_is_too_large_is_named(box, caller):
    path = nights.path_of(box.data_dir, begin_tournament(box.on(SETTINGS)))
    caller.pair()
    os.truncate(path, layout.MATCH.max_bytes + 1)  # a torn end, as far as a reader knows
    assert files_in(download(caller))[f"{nights.FOLDER}/{path.name}"] == path.read_bytes()
    os.truncate(path, layout.TOURNAMENT.max_bytes + 1)
    answer = caller.send("GET", "/api/phone/backup")
    assert answer.status == 400 and path.name in answer.text and "over 64 MB" in answer.text


def test_a_newer_night_comes_in_with_the_newer_matches_that_were_played_at_it(box, caller, other):
    night = HostedNight(box.on()).begin()
    for _ in range(2):
        box.wait(4).slap("a").rounds("aaab").click()
        night.ask(requests.next_game, True)
    other.post(RESTORE, download(caller.pair()))
    for number in (1, 1, 2):
        correct_first_round(other, number)
        HostedNight(other.player).settle()
    assert caller.post(RESTORE, download(other))["updated"] == {"matches": 2, "tournaments": 1}
    assert (night.card(game=1), night.card(game=2)) == (Card(4, 4, 0, 0), Card(4, 4, 0, 0))
