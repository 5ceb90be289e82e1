"""The Results page: an evening's standings and matches, and corrections to them."""

import asyncio
from pathlib import Path

from crokiclock import Refusal
from crokiclock.app.commands.corrections import CorrectPlayer, CorrectRound, LeaveOut
from crokiclock.app.commands.from_phone import CorrectFromAfar, LookAtBox
from crokiclock.archive.evenings import Evening, evening_of, local_start
from crokiclock.archive.questions import Archive, StoredMatch
from crokiclock.archive.selection import IMPORTED, about, in_evenings
from crokiclock.engine import scoring
from crokiclock.engine.result import GameResult, MatchResult
from crokiclock.engine.rules import Rules
from crokiclock.engine.sides import Side
from crokiclock.players.roster import Roster
from crokiclock.results import chat
from crokiclock.results.figures import Standings
from crokiclock.results.report import whole_if_possible
from crokiclock.web.guarded import Actions
from crokiclock.web.handlers import Handler
from crokiclock.web.history import match_line
from crokiclock.web.keeper import KeeperHandler, ask_archive
from crokiclock.web.phone.box_handler import BoxHandler
from crokiclock.web.phone.next_match import seat_as_json
from crokiclock.web.safe_changes import revision

EVENINGS_LISTED, MAX_EVENINGS_LISTED = 30, 5000  # at first, and with `?all=yes`


def _rounds_revision(result: MatchResult) -> str:
    return revision([_rounds(game, result.setup.rules) for game in result.games])


async def _recorded_match(handler: Handler, data_dir: Path, number: int) -> StoredMatch:
    """With names as they are recorded."""
    return await ask_archive(handler, data_dir, lambda archive: archive.match(number), Roster())


class EveningResults(KeeperHandler):
    """The evening that `?evening=` names by its date or power-on, or else the latest."""

    async def get(self) -> None:
        self.write(await self.from_archive(self._answer))

    def _answer(self, archive: Archive) -> dict[str, object]:
        wanted = self.get_query_argument("evening", "")
        listed_count = MAX_EVENINGS_LISTED if self.get_query_argument("all", "") else EVENINGS_LISTED
        evenings = archive.evenings(listed_count + 1)
        if not evenings:
            return {"evenings": []}
        matches = list(archive.matches(in_evenings(Evening(wanted, ""), Evening("", wanted))))
        matches = matches or list(archive.matches(in_evenings(evenings[0])))
        evening = evening_of(matches[0].result.origin) if matches else evenings[0]
        has_earlier, evenings = (
            len(evenings) > listed_count,
            list(dict.fromkeys([*evenings[:listed_count], evening])),
        )
        tables = Standings(match.result for match in matches).tables_of_people(archive.roster)
        has_an_event = any(match.pairing_id is not None for match in matches)
        return {
            "evenings": [[_key_of(each), chat.evening_in_words(each)] for each in evenings],
            "has_earlier": has_earlier,
            "evening": _key_of(evening),
            "has_date": bool(evening.date),
            "is_a_box": self.keeper.corrects_matches,
            "match_to_date": next(
                (each.number for each in matches if not each.recorded_origin.date_synced), None
            ),
            "chat": chat.standings(evening, tables, has_an_event) if tables else "",
            "matches": [_line(match.number, match.result) for match in reversed(matches)],
        }


def _key_of(evening: Evening) -> str:
    return evening.date or evening.power_on


def _line(number: int, result: MatchResult) -> dict[str, object]:
    has_a_time = result.origin.date_synced and not result.from_card
    began = f"{local_start(result.origin):%H:%M}" if has_a_time else ""
    return match_line(number, result) | {"match": number, "id": result.origin.id, "began": began}


class OneMatch(KeeperHandler):
    async def get(self, number: str) -> None:
        roster = await self.keeper.roster()
        match = await _recorded_match(self, self.keeper.data_dir, int(number))
        result, rules = match.result, match.result.setup.rules
        imported = await self.from_archive(lambda archive: archive.nights(IMPORTED & about(match.subject)))
        details = {
            "is_own": match.is_own and self.keeper.corrects_matches,
            "is_imported": bool(imported),
            "seats": [seat_as_json(result.setup, seat, roster) for seat in rules.used_seats],
            "players": [[player.recorded_as, player.name] for player in roster.on_offer],
            "fields": [field._asdict() for field in scoring.fields(rules)],
            "has_margins": rules.scoring_mode != "round-points",
            "games": [_rounds(game, rules) for game in result.games],
            "rounds_revision": _rounds_revision(result),
        }
        self.write(_line(match.number, roster.shown_result(result)) | details)


def _rounds(game: GameResult, rules: Rules) -> list[dict[str, object]]:
    """Those that were played, and the first that time left out, which may have been played after all."""
    rounds: list[dict[str, object]] = []
    played = [(number, each) for number, each in enumerate(game.rounds, 1) if each.played]
    for index, (number, each) in enumerate(played):
        score = each.score.totals or each.score.points
        rounds.append({"round": index, "number": number, "values": each.values, "score": score})
    for number, each in enumerate(game.rounds, 1):
        if not each.played:
            rounds.insert(number - 1, {"round": None, "number": number, "values": scoring.blank(rules)})
            break
    return rounds


class Corrections(BoxHandler, Actions):
    async def correct(self, command: CorrectRound | CorrectPlayer | LeaveOut, match_id: str) -> None:
        async with self.settings.setdefault("correcting", asyncio.Lock()):
            if self.seen.states:
                await self._check_match(int(self.path_args[0]))
            is_over = await self.change(CorrectFromAfar(command, match_id, self.box.snapshot.in_menu))
        self.write({"is_over": is_over})

    async def _check_match(self, number: int) -> None:
        roster = (await self.ask(LookAtBox())).roster
        result = (await _recorded_match(self, self.box.data_dir, number)).result
        shown = roster.shown_result(result)
        sides = (f"{shown.setup.side_name(side)} {whole_if_possible(shown.score[side])}" for side in Side)
        now = f"The match is now {', '.join(sides)}."
        self.seen.check("rounds", _rounds_revision(result), now)
        for seat in result.setup.rules.used_seats:
            self.seen.check(f"seat {seat}", seat_as_json(result.setup, seat, roster)["player"], now)

    async def do_round(
        self, number: str, *, id: str, game: int, round: int | None, values: tuple[int, ...]
    ) -> None:
        command = CorrectRound(game, round, values, int(number))
        match = await _recorded_match(self, self.box.data_dir, int(number))
        if command.game not in range(len(match.result.games)):
            raise Refusal("That match has no such game. Reload the page.")
        _check_values(match.result.setup.rules, values)
        await self.correct(command, id)

    async def do_seat(self, number: str, *, id: str, seat: int, player: str) -> None:
        roster = (await self.ask(LookAtBox())).roster
        if player and not roster.named(roster.shown(player)):
            raise Refusal("There is no such player. Add them on the Players page first.")
        await self.correct(CorrectPlayer(seat, player, int(number)), id)

    async def do_left_out(self, number: str, *, id: str, left_out: bool) -> None:
        await self.correct(LeaveOut(int(number), left_out), id)


def _check_values(rules: Rules, values: scoring.Values) -> None:
    """The knob can't dial an impossible round, but a keyboard can."""
    fields = scoring.fields(rules)
    if len(values) != len(fields):
        raise Refusal(f"A round of this game has {len(fields)} numbers. Reload the page.")
    for index, field in enumerate(fields):
        allowed = scoring.allowed_values(rules, values, index)
        if values[index] not in allowed:
            lowest = 0 if field.kind == "result" else allowed[0]
            steps = ", in fives" if allowed.step == 5 else ""
            limits = f"With these discs, the {field.kind} can be from {lowest} to {allowed[-1]}{steps}."
            raise Refusal(f"{abs(values[index])} can't be right. {limits}")
