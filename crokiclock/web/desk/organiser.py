"""What only the organiser's page reads."""

from collections import Counter
from contextlib import suppress
from dataclasses import asdict

from crokiclock import Refusal
from crokiclock.archive.questions import Archive
from crokiclock.desk.boards import why_behind
from crokiclock.desk.service import Desk
from crokiclock.desk.snapshot import DeskSnapshot, NightView
from crokiclock.players.roster import identity
from crokiclock.protocol.box_report import BoxStatus
from crokiclock.secretary.gathering import read_nights
from crokiclock.settings.values import Settings
from crokiclock.store import nights
from crokiclock.store.season_files import read_seasons
from crokiclock.tournament import cut_checks, places, requests, tables, ties, views
from crokiclock.tournament.entrants import members, people
from crokiclock.tournament.places import Rank
from crokiclock.tournament.state import Tournament
from crokiclock.tournament.words import game_name
from crokiclock.ui import words
from crokiclock.web.desk import seen, shapes
from crokiclock.web.desk.base import DeskHandler
from crokiclock.web.desk.plans import MINUTE_MS, plan_as_fields
from crokiclock.web.desk.shapes import MAX_LISTED, Json
from crokiclock.web.keeper import KeeperHandler

MAX_NIGHTS_LISTED = 30  # on one page of them
RECENT_NIGHTS = 4  # whose players are offered for a new one


class OrganiserHandler(KeeperHandler, DeskHandler):
    """A desk's route that needs the key."""


class OrganiserOverview(OrganiserHandler):
    """All that needs the organiser's eye, and the boards of one game: the present one unless `?game=N`."""

    async def get(self) -> None:
        game = self.number_in_query("game")

        def overview() -> Json:
            snapshot = self.desk.snapshot
            return {
                "problem": snapshot.problem,
                "interrupted": self.desk.interrupted_id,
                "states": seen.states(self.desk),
                "boxes": [_box(snapshot, box) for box in snapshot.boxes],
                "night": _night(snapshot.night, game, self.desk.settings) if snapshot.night else None,
            }

        self.write(await self.on_desk(overview))


def _box(snapshot: DeskSnapshot, box: BoxStatus) -> Json:
    return asdict(box) | {"contested": snapshot.is_contested(box.board), "behind": why_behind(snapshot, box)}


def _night(night: NightView, game: int | None, settings: Settings) -> Json:
    tournament = night.tournament
    games = views.games(tournament)
    shown_game = game if game is not None and game in games else tournament.game

    def fixtures(found: list[views.Fixture]) -> list[Json]:
        return [shapes.fixture(tournament, each) for each in found]

    def name_of(game: int) -> str:
        return game_name(tournament, views.stage_of_game(tournament, game), game)

    late = [pairing for pairing in views.missing(tournament) if pairing.game < tournament.game]
    return {
        "id": night.origin.id,
        "plan": plan_as_fields(tournament.stage.pools[0].plan, settings),
        "divisions": [_division(tournament, name, settings) for name in tournament.divisions],
        "has_swiss": any(pool.plan.pairing == "swiss" for pool in tournament.stage.pools),
        "is_all_knock_outs": all(pool.plan.pairing == "knock-out" for pool in tournament.stage.pools),
        "game_name": name_of(shown_game),
        "game_names": list(map(name_of, games)),
        "games": games,
        "game": shown_game,
        "boards": fixtures(views.boards(tournament, shown_game)),
        "sitting_out": views.sitting_out(tournament, shown_game) if shown_game >= tournament.game else [],
        "late": fixtures([views.fixture(tournament, pairing) for pairing in late[:MAX_LISTED]]),
        "to_check": fixtures(views.to_check(tournament)[::-1][:MAX_LISTED]),
        "strays": fixtures(views.strays(tournament)[:MAX_LISTED]),
        "findings": [asdict(finding) for finding in cut_checks.findings(tournament)],
        "ties": _ties(tournament),
        "redo": redo._asdict() if (redo := requests.to_redo(tournament)) else None,
        "steps": [step._asdict() for step in requests.steps(tournament, limit=1)],
    }


def _division(tournament: Tournament, name: str, settings: Settings) -> Json:
    """What a next stage or an arrival can be offered."""
    own_tables = [table for table in tables.of_tournament(tournament) if table.division == name]
    last_pools = [tournament.pools[table.key] for table in own_tables if table.stage == own_tables[-1].stage]
    grades = Counter(
        band.grade for band in places.stack_of(own_tables) for _ in band.entrants - tournament.absent
    )
    return {
        "name": name,
        "plan": plan_as_fields(last_pools[0].plan, settings),
        "pools": [pool.name for pool in last_pools],
        "size": sum(entrant not in tournament.absent for pool in last_pools for entrant in pool.entrants),
        "grades": [{"name": grade, "size": size} for grade, size in grades.items() if grade],
    }


def _ties(tournament: Tournament) -> list[Rank]:
    """Before any card, everyone is level, and that is no tie."""
    by_entrant = tournament.schedule.by_entrant

    def has_played(name: str, stage: str) -> bool:
        return any(
            pairing.stage == stage and tournament.card(pairing) for pairing in by_entrant.get(name, [])
        )

    return [tie.names for tie in ties.unsettled(tournament) if has_played(tie.names[0], tie.stage)][
        :MAX_LISTED
    ]


class Steps(OrganiserHandler):
    """Every step that can be undone. The overview has only the latest."""

    async def get(self) -> None:
        tournament = self.night().tournament
        steps = await self.on_desk(lambda: requests.steps(tournament, limit=len(tournament.journal)))
        self.write({"steps": [each._asdict() for each in steps]})


class SetUpChoices(OrganiserHandler):
    """What a new night or stage is set up from."""

    async def get(self) -> None:
        imported_names = await self.from_archive(_in_recent_imports)
        self.write(await self.on_desk(lambda: _choices(self.desk, imported_names)))


def _in_recent_imports(archive: Archive) -> list[str]:
    imported = [night for night in archive.nights()[-RECENT_NIGHTS:] if night.is_imported]
    entrants = tuple(line.entrant for night in read_nights(archive, imported) for line in night.lines)
    return [archive.roster.shown(person) for person in people(entrants)]


def _choices(desk: Desk, imported_names: list[str]) -> Json:
    recent = _recent_nights(desk)
    came = [person for night in recent for person in people(tuple(night.entrants))]
    return {
        "people": _known_people(desk, came + imported_names),
        "presets": _presets(desk.settings),
        "preset": desk.settings.preset,
        "has_a_season": bool(read_seasons(desk.data_dir)[0]),
        "last_plan": _as_it_began(recent[0], desk.settings) if recent else {},
    }


def _as_it_began(tournament: Tournament, settings: Settings) -> Json:
    pool = tournament.stages[0].pools[0]
    in_teams = all(len(members(entrant)) > 1 for entrant in pool.entrants)
    return plan_as_fields(pool.plan, settings) | {"teams": in_teams}


def _recent_nights(desk: Desk) -> list[Tournament]:
    """The latest first, without those that were left out of the records as trials."""
    recent = []
    for night_id in nights.latest_first(desk.data_dir)[:RECENT_NIGHTS]:
        with suppress(Refusal):  # the list of nights says why
            recent.append(desk.view(night_id))
    return [night.tournament for night in recent if not night.left_out]


def _known_people(desk: Desk, came: list[str]) -> list[str]:
    """The roster, and those who came to recent nights, whose names may only have been typed in."""
    listed = [player.name for player in desk.roster.everyone if not player.guest]
    unlisted = {identity(person): person for person in reversed(came) if not desk.roster.named(person)}
    names = {*listed, *unlisted.values()}
    retired = {player.name for player in desk.roster.everyone if player.retired}
    return sorted(names - retired, key=str.casefold)


def _presets(settings: Settings) -> list[Json]:
    return [
        {
            "name": name,
            "title": words.title(name),
            "rules": words.rules(preset.rules),
            "format": preset.rules.format,
            "minutes": (preset.rules.game_time_ms or 0) / MINUTE_MS or None,
        }
        for name, preset in settings.presets.items()
        if preset.rules.format != "two-v-one"
    ]


class Nights(OrganiserHandler):
    """A page of the nights in the data folder, the latest first."""

    async def get(self) -> None:
        start = self.number_in_query("from") or 0
        night_ids = await self.on_desk(lambda: nights.latest_first(self.desk.data_dir))
        end = start + MAX_NIGHTS_LISTED
        lines = [await self._line(night_id) for night_id in night_ids[start:end]]
        self.write({"nights": lines, "next": end if end < len(night_ids) else None})

    async def _line(self, night_id: str) -> Json:
        """Each is a job of its own, so that a long list holds up no card."""

        def line() -> Json:
            try:
                night = self.desk.view(night_id)
            except Refusal as refusal:
                return {"id": night_id, "problem": str(refusal)}
            return {
                "id": night_id,
                "title": shapes.title(night),
                "date": shapes.date(night),
                "entrants": len(night.tournament.entrants),
                "champion": night.champion,
                "left_out": night.left_out,
            }

        return await self.on_desk(line)
