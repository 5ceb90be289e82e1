"""What the organiser does. Each is answered once it is on the disk."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import asdict, replace
from functools import partial
from typing import cast

from crokiclock.archive.evenings import evening_of
from crokiclock.desk.intake import Upload
from crokiclock.secretary import next_night
from crokiclock.sheets.cells import MAX_BYTES
from crokiclock.sheets.players import ListReading, read_players
from crokiclock.sheets.reading import read_sheet
from crokiclock.tournament import requests, views
from crokiclock.tournament.cards import Forfeiter
from crokiclock.tournament.entrants import fixed_teams, members, people
from crokiclock.tournament.events import Event
from crokiclock.tournament.state import Tournament
from crokiclock.web.desk import shapes
from crokiclock.web.desk.admission import NamesHandler, checked_correction
from crokiclock.web.desk.base import card_from
from crokiclock.web.desk.organiser import OrganiserHandler
from crokiclock.web.desk.plans import Form, cuts_from, divisions_from, plan_from, ranking_from
from crokiclock.web.desk.seen import check_cards, check_desk
from crokiclock.web.fields import with_fields
from crokiclock.web.guarded import Actions
from crokiclock.web.handlers import sentence

Request = Callable[[Tournament], Sequence[Event]]


class DeskActions(NamesHandler, Actions):
    """A page also sends the `night` that it shows. So one that is stale can't change another night."""

    max_body_bytes = 256 * 1024  # a list of names

    @with_fields
    async def post(self, *, night: str = "") -> None:
        self._night_id = night
        async with self.served.organisers_turn:
            check_desk(self.seen, self.desk)
            doing = self.action(self)
            await asyncio.wrap_future(doing if isinstance(doing, Future) else await doing)
        self.write(shapes.for_scripts(self.desk.snapshot))

    def ask(self, request: Request) -> Future[None]:
        def checked(tournament: Tournament) -> Sequence[Event]:
            check_cards(self.seen, tournament)
            return request(tournament)

        return self.desk.ask(checked, self._night_id)

    # The night

    async def do_begin(
        self,
        *,
        names: tuple[str, ...],
        typed: str = "",
        teams: bool = False,
        title: str = "",
        stage_name: str = "",
        seeded: bool = False,
        divisions: Mapping[str, Form] | None = None,
        rest: str = "",
    ) -> Future[None]:
        listed = await self.on_desk(lambda: read_players(typed) if typed.strip() else ListReading())
        brought = replace(listed, names=[*names, *listed.names])
        entered_as = await self.recognise(brought.names)
        ranks = await self.from_archive(next_night.ranks_so_far) if seeded else None
        today = evening_of(self.desk.origin()).date
        may_reseat = seeded or self.json.get("shuffle")
        times_met = (
            await self.from_archive(partial(next_night.times_met, today=today)) if may_reseat else None
        )

        def begin() -> Sequence[Event]:
            groups = {
                division: _each_person_once(its_names, entered_as)
                for division, its_names in (brought.by_division() or {"": []}).items()
            }
            if teams:
                groups = {division: _in_teams(its_names) for division, its_names in groups.items()}
            if ranks:
                groups = {division: next_night.seeded(each, ranks) for division, each in groups.items()}
            planned = divisions_from(self.json, divisions or {}, rest, groups, self.desk.settings)
            return requests.begin_divisions(planned, title, stage_name, times_met)

        return self.desk.begin(begin)

    def do_reopen(self, *, id: str) -> Future[None]:
        return self.desk.reopen(id)

    def do_put_away(self) -> Future[None]:
        return self.desk.put_away()

    def do_leave_out(self, *, id: str, left_out: bool) -> Future[None]:
        return self.desk.leave_out(id, left_out)

    def do_show_codes(self, *, shown: bool) -> Future[None]:
        return self.desk.show_codes(shown)

    def do_new_codes(self) -> Future[None]:
        return self.desk.work(self.desk.card_key.renew)

    def do_forget_box(self, *, box: str) -> Future[None]:
        return self.desk.forget_box(box)

    # The clock

    def do_start(self) -> Future[None]:
        return self.desk.start_clock()

    def do_stop(self) -> Future[None]:
        return self.desk.stop_clock()

    def do_reset(self) -> Future[None]:
        return self.desk.reset_clock()

    def do_add_time(self, *, seconds: int) -> Future[None]:
        return self.desk.add_time(seconds * 1000)

    def do_horn(self) -> Future[None]:
        return self.desk.call_time()

    # Moving on

    def do_next(self, *, after: int | None = None) -> Future[None]:
        """With `after`, two organisers who both move on from one game move on only once."""
        anyway = self.anyway or self.request.path == "/api/tournament/next"  # a script can't be asked
        return self.ask(lambda now: requests.next_game(now, anyway) if after in (None, now.game) else [])

    def do_next_stage(self, *, stage_name: str = "", cuts: tuple[Form, ...] | None = None) -> Future[None]:
        def next_stage(now: Tournament) -> Sequence[Event]:
            planned = cuts_from(self.json, cuts, now, self.desk.settings)
            return requests.next_stage(now, planned, stage_name, self.anyway)

        return self.ask(next_stage)

    def do_draw_again(self) -> Future[None]:
        return self.ask(lambda now: requests.draw_again(now, self.anyway))

    def do_finish(self) -> Future[None]:
        return self.ask(lambda now: requests.finish(now, self.anyway))

    def do_undo(self, *, step: int) -> Future[None]:
        return self.ask(lambda now: requests.undo(now, step))

    def do_redo(self, *, step: int) -> Future[None]:
        return self.ask(lambda now: requests.redo(now, step))

    # People

    async def do_arrive(
        self, *, name: str, pool: str = "", catches_up: bool = False, division: str = ""
    ) -> Future[None]:
        entered_as = await self.recognise([name], here=self.night().tournament.entrants)

        def arrive(now: Tournament) -> Sequence[Event]:
            arrival = requests.arrive(now, entered_as[name], pool or None, catches_up, division)
            if not self.anyway:
                requests.query_arrival(now, arrival)
            return arrival

        return self.ask(arrive)

    async def do_rename(self, *, name: str, to: str) -> Future[None]:
        """The roster holds the correction, so it follows into every night and result."""
        corrected = checked_correction(name, to, people(self.night().tournament.entrants))
        await self.rename((await self.keeper.roster()).shown_as(name), corrected)
        return self.desk.set_roster(await self.keeper.roster())  # so that it is read back at once

    def do_leave(self, *, name: str, plays_this_game: bool) -> Future[None]:
        return self.ask(lambda now: requests.leave(now, name, plays_this_game))

    # Cards and standings

    def do_card(self, *, pairing: int) -> Future[None]:
        card = card_from(self.json)
        return self.ask(lambda now: requests.enter_card(now, pairing, card, self.anyway))

    def do_forfeit(self, *, pairing: int, by: str) -> Future[None]:
        return self.ask(lambda now: requests.forfeit(now, pairing, cast(Forfeiter, by)))

    def do_clear(self, *, pairing: int) -> Future[None]:
        return self.ask(lambda now: requests.clear_card(now, pairing))

    def do_move(self, *, pairing: int, to: int) -> Future[None]:
        return self.ask(lambda now: requests.move_card(now, pairing, to))

    def do_call_off(self, *, pairing: int) -> Future[None]:
        return self.ask(lambda now: requests.call_off(now, pairing))

    def do_shoot_out(self, *, order: tuple[str, ...]) -> Future[None]:
        return self.ask(lambda now: requests.enter_shoot_out(now, order))

    def do_ranking(self) -> Future[None]:
        return self.ask(lambda now: requests.change_ranking(now, ranking_from(self.json)))


def _each_person_once(names: Sequence[str], entered_as: dict[str, str]) -> list[str]:
    """A typed name may have turned out to be someone who is ticked as well."""
    return [
        entered_as[name] for name in names if entered_as[name] == name or entered_as[name] not in entered_as
    ]


def _in_teams(names: Sequence[str]) -> list[str]:
    alone = [name for name in names if len(members(name)) == 1]
    return fixed_teams(alone) + [name for name in names if name not in alone]


class Results(OrganiserHandler):
    """A script's card is taken as written. If it can't be right, the answer has a `warning`."""

    @with_fields
    async def post(self, *, game: int, board: int) -> None:
        card = card_from(self.json)
        answer: shapes.Json = {}

        def enter(tournament: Tournament) -> Sequence[Event]:
            pairing = requests.pairing_at(tournament, game, board)
            events = requests.enter_card(tournament, pairing.id, card, anyway=True)
            answer["warning"] = views.doubt(tournament, pairing, card)
            return events

        await asyncio.wrap_future(self.desk.ask(enter))
        self.write(shapes.for_scripts(self.desk.snapshot) | answer)


class _Upload(NamesHandler):
    takes_a_file = True
    max_body_bytes = MAX_BYTES
    extra_body_time_s = 30.0


class ListOfPlayers(_Upload):
    """Reads the names in a file, and changes nothing."""

    async def post(self) -> None:
        self.write(await self.on_desk(lambda: asdict(read_players(self.request.body))))


class BeginFromSheet(_Upload):
    """The body is the sheet, so the form's fields are JSON in `?fields=`."""

    @with_fields
    async def post(self, *, title: str = "") -> None:
        def read() -> Upload:
            settings = self.desk.settings
            plan = plan_from(self.json, settings)
            return Upload(read_sheet(self.request.body), plan, title, self.answers).for_its_sides(settings)

        async with self.served.organisers_turn:
            check_desk(self.seen, self.desk)
            upload = await self.on_desk(read)
            if (await asyncio.wrap_future(self.desk.weigh_sheet(upload))).night is None:
                upload = upload.with_names(await self.recognise(upload.reading.sheet.entrants))
            intake = await asyncio.wrap_future(self.desk.take_sheet(upload))
        warnings = [sentence(warning) for warning in intake.warnings[: shapes.MAX_LISTED]]
        self.write({"outcome": sentence(intake.outcome), "warnings": warnings})
