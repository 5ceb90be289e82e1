"""Whatever a club does with two boxes, every view of its record agrees with a plain model.

One box is in use at a time, and hosts the desk. A backup takes the record to the other, and later back again.
ONE_RECORD_SEEDS=200 makes a long run.
"""

import csv
import io
import json
import os
import random
from collections import Counter
from contextlib import ExitStack, redirect_stdout
from copy import deepcopy
from urllib.parse import quote

import pytest

from crokiclock.archive import index
from crokiclock.cli import main
from tests.club.nights import HostedNight
from tests.phone.caller import Caller
from tests.phone.evening import play
from tests.player import Player
from tests.results.club_model import Book, Game, Night, People, totals_of

SEEDS = int(os.environ.get("ONE_RECORD_SEEDS", "2"))
STEPS = 60
FIRST_PLAYERS = ("Ann", "Bo", "Cy", "Di", "Ed")
RESULT_VALUES = {"a": -1, "=": 0, "b": 1}


class Table:
    """A box, a phone that is paired with it, and what the model knows of the players there."""

    def __init__(self, data_dir):
        self.box = Player(data_dir).on("preset: nca-singles")
        self.phone = Caller(self.box).pair()
        self.people = People()
        self.played = set()  # the keys of those who were in its record when it was last in use
        self.backups = []

    def close(self):
        self.phone.close()
        self.box.off()

    def send(self, path, answer=lambda question: True, file=None, **fields):
        """Answers each question, and gives the reply and the questions' keys."""
        answers = {}
        while True:
            body = fields | {"answers": answers}
            if file is None:
                reply = self.phone.send("POST", path, body)
            else:
                reply = self.phone.send("POST", f"{path}?fields={quote(json.dumps(body))}", file)
            if reply.status != 409:
                assert reply.status == 200, reply.text
                self.settle()
                return json.loads(reply.body or "{}"), answers
            questions = json.loads(reply.body)["questions"]
            assert not answers.keys() >= {each["key"] for each in questions}
            answers |= {each["key"]: answer(each) or not each["no"] for each in questions}

    def settle(self):
        HostedNight(self.box).settle()

    def listed(self):
        players = self.phone.get("/api/phone/players")
        everyone = (*players["listed"], *players["unlisted"], *players["merged"])
        return People(
            {each["player"]: each["name"] for each in everyone},
            {each["player"]: each["merged_into"] for each in players["merged"]},
        )

    def lines(self):
        evenings = self.phone.get("/api/phone/evening?all=yes")["evenings"]
        pages = (self.phone.get(f"/api/phone/evening?evening={key}") for key, _ in evenings)
        return [line for page in pages for line in page["matches"]]

    def command(self, *arguments):
        with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as output:
            assert main([*arguments, f"--data-dir={self.box.data_dir}"]) == 0
            output.seek(0)
            return output.read().removeprefix("\ufeff")


class Club:
    """Each public method is one thing that may happen. It does it to the product and to the model."""

    def __init__(self, chance, here, there):
        self.chance, self.here, self.there = chance, here, there
        self.book, self.open_id = Book(), None
        self.new_names = (f"Kim {number}" for number in range(1000))
        for name in FIRST_PLAYERS:
            self._add(name)

    @property
    def people(self):
        return self.here.people

    @property
    def night(self):
        return self.book.nights.get(self.open_id)

    def _rounds(self):
        return "".join(self.chance.choices("ab=", k=4))

    def _score(self):
        points = self.chance.randrange(9)
        return points, 8 - points

    def _key_of(self, name):
        return next(key for key in self.people.keys if self.people.names[key] == name)

    # Play

    def play(self):
        box = self.here.box.wait(5)
        if self.night is None:
            game = Game(*self.chance.sample(self.people.keys, 2), rounds=self._rounds())
            play(box, game.a, game.b, game.rounds)
            game.match_id = box.sim.box.session.recorder.newest().timeline.match.origin.id
            self.book.friendlies.append(game)
        elif offer := box.sim.box.session.offer:
            game = self.night.games[offer.booking.game, 1]
            assert game.score is None
            game.rounds = self._rounds()
            game.match_id = box.slap("a").rounds(game.rounds).match.origin.id
            self.here.settle()
            box.wait(1).click().leave_menus()

    def correct_on_the_box(self):
        games = {game.match_id: game for game in self.book.games if game.match_id}
        lines = [line for line in self.here.lines() if line["id"] in games]
        matches = (self.here.phone.get(f"/api/phone/matches/{line['match']}") for line in lines[:4])
        if own := [match for match in matches if match["is_own"]]:
            match, place, result = (
                self.chance.choice(own),
                self.chance.randrange(4),
                self.chance.choice("ab="),
            )
            values, game = [RESULT_VALUES[result], 0, 0], games[match["id"]]
            path = f"/api/phone/matches/{match['match']}/round"
            self.here.send(path, id=match["id"], game=0, round=place, values=values)
            game.rounds = game.rounds[:place] + result + game.rounds[place + 1 :]

    # The desk

    def begin_night(self):
        names = [self.people.names[key] for key in self.chance.sample(self.people.keys, 4)]
        self.here.send("/api/desk/begin", names=names, preset="nca-singles", minutes=0)
        self.open_id = self.here.phone.get("/api/desk")["night"]["id"]
        self.book.nights[self.open_id] = Night(
            {
                (int(row["game"]), int(row["board"])): Game(self._key_of(row["a"]), self._key_of(row["b"]))
                for row in self._sheet()
            }
        )

    def put_night_away(self):
        self.here.send("/api/desk/put-away")
        self.open_id = None

    def reopen_night(self):
        if self.book.nights:
            self.open_id = self.chance.choice(list(self.book.nights))
            self.here.send("/api/desk/reopen", id=self.open_id)

    def leave_night_out_or_put_it_back(self):
        if self.night:
            self.night.left_out = not self.night.left_out
            self.here.send("/api/desk/leave-out", id=self.open_id, left_out=self.night.left_out)

    def enter_card(self):
        if self.night:
            (number, board), game = self.chance.choice(list(self.night.games.items()))
            game.card = a_points, b_points = self._score()
            self.here.send(
                "/api/tournament/results", game=number, board=board, a_points=a_points, b_points=b_points
            )

    def clear_card(self):
        if self.night and (scored := [place for place, game in self.night.games.items() if game.score]):
            place = self.chance.choice(scored)
            self.here.send("/api/desk/clear", pairing=HostedNight(self.here.box).pairing(*place).id)
            self.night.games[place].clear()

    def next_game(self):
        if self.night and self.here.phone.get("/api/tournament")["game"] < 3:
            self.here.send("/api/tournament/next")

    def mend_from_sheet(self):
        """A sheet that has lost its column `night` must be known by its looks."""
        if self.night:
            rows = self._sheet()
            row = self.chance.choice(rows)
            game, score = self.night.games[int(row["game"]), int(row["board"])], self._score()
            if score != game.score:
                row["a_points"], row["b_points"] = game.card = score
            has_many_cards = sum(bool(each["a_points"]) for each in rows) > 3
            lost = (
                ["night"] if has_many_cards and not self.night.left_out and self.chance.random() < 0.5 else []
            )
            text = io.StringIO()
            writer = csv.DictWriter(text, [name for name in row if name not in lost], extrasaction="ignore")
            writer.writeheader()
            writer.writerows(rows)
            self.here.send("/api/desk/begin-from-sheet", file=text.getvalue().encode(), preset="nca-singles")

    def _sheet(self):
        text = self.here.phone.send("GET", "/api/tournament.csv").text
        return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))

    # People

    def _add(self, name):
        _, answers = self.here.send("/api/phone/players", lambda question: False, name=name)
        [key] = self.here.listed().names.keys() - self.people.names.keys()
        self.people.names[key] = name
        return answers

    def add_someone_with_a_former_name(self):
        taken = {self.people.names[key] for key in self.people.names}
        if former := [key for key in self.people.keys if key in FIRST_PLAYERS and key not in taken]:
            assert self._add(self.chance.choice(former)), "nobody was asked whether it is the same person"

    def rename(self):
        key, name = self.chance.choice(self.people.keys), next(self.new_names)
        self.here.send("/api/phone/players/rename", player=key, name=name)
        self.people.names[key] = name

    def merge(self):
        if len(self.people.keys) > 4:
            key, into = self.chance.sample(self.people.keys, 2)
            _, answers = self.here.send("/api/phone/players/rename", player=key, name=self.people.names[into])
            assert answers, "nobody was asked"
            self.people.merged_into[key] = into
        else:
            self._add(next(self.new_names))

    def take_merge_back(self):
        if self.people.merged_into:
            key = self.chance.choice(list(self.people.merged_into))
            self.here.send("/api/phone/players/unmerge", player=key)
            del self.people.merged_into[key]
            self.people.names[key] = self.here.listed().names[key]  # its name may have been taken since

    # Storage

    def cut_power(self):
        self.here.box.wait(1).power_cut().wait(1)
        self.here.settle()

    def spoil_index(self):
        path = self.here.box.data_dir / index.FOLDER / index.NAME
        data = path.read_bytes()
        path.write_bytes(self.chance.choice([b"", data[: len(data) // 2], data[::-1]]))

    def go_over_to_the_other_box(self):
        open_id = self.open_id
        self.put_night_away()
        backup = self.here.phone.send("GET", "/api/phone/backup").body, deepcopy(self.people)
        self.here.backups.append(backup)
        self.here.played = self._played()
        self.here, self.there = self.there, self.here
        self._restore(*backup, played_here=self.here.played)
        if open_id:
            self.open_id = open_id
            self.here.send("/api/desk/reopen", id=open_id)

    def restore_an_old_backup(self):
        if backups := self.here.backups + self.there.backups:
            self._restore(*self.chance.choice(backups), played_here=self._played())

    def _played(self):
        in_nights = (game for night in self.book.nights.values() for game in night.games.values())
        return {key for game in (*self.book.friendlies, *in_nights) for key in (game.a, game.b)}

    def _restore(self, backup, theirs, played_here):
        """Which names survive is the box's affair. Nobody's results here may move unasked."""
        ours = self.people
        outcome, answers = self.here.send(
            "/api/phone/restore", lambda _: self.chance.random() < 0.5, file=backup
        )
        assert not any(outcome["differing"].values())
        after = self.here.listed()
        assert after.names.keys() == ours.names.keys() | theirs.names.keys()
        assert ours.merged_into.items() <= after.merged_into.items()
        agreed = " ".join(key for key, is_yes in answers.items() if is_yes)
        for key in after.merged_into.keys() - ours.merged_into.keys():
            assert key not in played_here or key.casefold() in agreed
        self.here.people = after

    # What must hold after each

    def check(self):
        table, totals = self.here, self.book.totals(self.people)
        table.box.wait(1)
        listed = table.listed()
        assert listed.merged_into == self.people.merged_into
        assert {key: listed.name(key) for key in listed.names} == {
            key: self.people.name(key) for key in self.people.names
        }
        counted = (line for line in table.lines() if not line["overruled"])
        assert Counter((*line["names"], *line["score"]) for line in counted) == self.book.results(self.people)
        assert self._on_the_panel() == totals
        assert self._on_the_history_page() == totals
        rows = csv.DictReader(io.StringIO(table.command("export", "--format=players")))
        assert {row["player"]: (int(row["games"]), int(row["points"])) for row in rows} == totals
        if self.night:
            self._check_standings()

    def _on_the_panel(self):
        session = self.here.box.sim.box.session
        while (tables := session.scorebook.tables(session.roster)) is None:
            self.here.box.wait(1)
        return {row.name: (row.games, row.points) for table in tables.all_time for row in table.rows}

    def _on_the_history_page(self):
        page = self.here.phone.get("/history/figures")
        rows = (
            dict(zip(page["headings"], row, strict=True)) for each in page["tables"] for row in each["rows"]
        )
        return {row["Player"]: (int(row["Games"]), int(row["Points"])) for row in rows}

    def _check_standings(self):
        """Two entrants who have since become one person keep a line each, one of them marked."""
        games = self.night.games.values()
        by_key = totals_of((game.a, game.b, *game.score) for game in games if game.score)
        standings = self.here.phone.get("/api/tournament")["standings"]
        shown = {line["player"]: (line["games"], line["points"]) for line in standings if line["games"]}
        assert Counter(shown.values()) == Counter(by_key.values())
        entrants = {key for game in games for key in (game.a, game.b)}
        for key, figures in by_key.items():
            if self.people.person(key) == key or len(set(map(self.people.person, entrants))) == len(entrants):
                assert shown[self.people.name(key)] == figures


WEIGHTS = {
    Club.play: 8,
    Club.correct_on_the_box: 4,
    Club.begin_night: 2,
    Club.put_night_away: 1,
    Club.reopen_night: 1,
    Club.leave_night_out_or_put_it_back: 1,
    Club.enter_card: 5,
    Club.clear_card: 2,
    Club.next_game: 2,
    Club.mend_from_sheet: 2,
    Club.add_someone_with_a_former_name: 1,
    Club.rename: 2,
    Club.merge: 1,
    Club.take_merge_back: 1,
    Club.cut_power: 2,
    Club.spoil_index: 1,
    Club.go_over_to_the_other_box: 2,
    Club.restore_an_old_backup: 1,
}


@pytest.mark.parametrize("seed", range(SEEDS))
def test_every_view_agrees_with_the_model(tmp_path, seed):
    chance = random.Random(seed)
    with ExitStack() as stack:
        tables = [Table(tmp_path / name) for name in ("first", "second")]
        for table in tables:
            stack.callback(table.close)
        club = Club(chance, *tables)
        club.check()
        for happening in chance.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS):
            print(happening.__name__)  # shown if the test fails
            happening(club)
            club.check()
        assert club.book.totals(club.people)
