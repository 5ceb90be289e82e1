"""Reads a result from the two ends of a finished journal, with no replay. `summary` says what is there."""

import json
from dataclasses import replace

from crokiclock.engine import scoring
from crokiclock.engine.card import Round
from crokiclock.engine.events import MatchStarted
from crokiclock.engine.result import GameResult, MatchResult, Sums, result_of
from crokiclock.engine.rules import Rules
from crokiclock.engine.setup import MatchSetup, Origin
from crokiclock.engine.sides import SEATS
from crokiclock.store import codec, records
from crokiclock.store.journal import fold
from crokiclock.store.records import FORMAT, NONSENSE, Record
from crokiclock.store.summary import Detail, Summary
from crokiclock.store.upgrades import upgrade

OPENING_BYTES = 320  # always enough for `read_id`, in a journal that a box wrote


def result_in(data: bytes, with_rounds: bool) -> MatchResult | None:
    """None for a journal with no whole record. Raises Unreadable."""
    result = read_result(data, with_rounds=with_rounds)
    if result is None:
        contents = fold(data)
        if contents is None:
            return None
        result = result_of(contents.timeline.match)
    if not records.is_a_date(result.origin.date):
        raise records.Unreadable(
            "its date or times make no sense; restore the file from a copy, or remove it"
        )
    return result


def read_id(opening: bytes) -> bytes:
    """The match's id as it is spelt in a journal's first bytes, or nothing. Its copies all have the same."""
    _, _, from_id = opening.partition(b'"origin":{"id":"')
    match_id, _, _ = from_id.partition(b'"')
    return match_id


def says_dismissed(journal: bytes) -> bool:
    """Whether a journal's end shows that its final card was put away. This needs no cattrs."""
    if not records.is_whole(journal):
        return False
    try:
        *_, before_last, last, _ = journal.rsplit(b"\n", 3)
        record = _parse(last)
        if "format" not in record:  # in format 1, the summary comes straight after its event
            return "summary" in record and _parse(before_last)["event"] == "Dismissed"
        return record["format"] <= FORMAT and record["summary"]["dismissed"] is True
    except NONSENSE:
        return False


def read_result(journal: bytes, *, with_rounds: bool) -> MatchResult | None:
    """None if the journal's ends won't do, and it must be replayed."""
    if not records.is_whole(journal):  # the last checksum vouches for every byte before it
        return None
    try:
        last_line_start = journal.rindex(b"\n", 0, -1) + 1
        last = _parse(journal[last_line_start:])
        first = _parse(journal[: journal.index(b"\n")])
        if first["event"] != "MatchStarted" or max(first["format"], last.get("format", 1)) > FORMAT:
            return None
        start = codec.from_plain(MatchStarted, upgrade(first, first["format"]))
        result = _summarised_result(start.origin, start.setup, codec.from_plain(Summary, last["summary"]))
        if with_rounds:
            _, _, detail_line = journal[: last_line_start - 1].rpartition(b"\n")
            return _with_detail(result, codec.from_plain(Detail, _parse(detail_line)["detail"]))
        return result
    except NONSENSE:
        return None


def _parse(text: bytes) -> Record:
    record: Record = json.loads(text.decode())  # text that ends in a brace can only be an object
    return record


def _summarised_result(origin: Origin, setup: MatchSetup, summary: Summary) -> MatchResult:
    if summary.players != setup.players:
        setup = replace(setup, players=summary.players)
    if summary.head_start and summary.head_start != setup.head_start:
        setup = replace(setup, head_start=summary.head_start)
    if summary.clock and summary.clock != setup.clock:
        setup = replace(setup, clock=summary.clock)
    *earlier_points, last_points = summary.games
    games = [GameResult(points, finished=True) for points in earlier_points]
    games.append(GameResult(last_points, finished=summary.winner is not None))
    (started_by_a, a_without, b_with), (started_by_b, a_with, b_without) = summary.started
    rounds_started = (started_by_a, started_by_b)
    return MatchResult(
        origin=origin,
        setup=setup,
        status="abandoned" if summary.winner is None else "finished",
        outcome=summary.winner,
        games=tuple(games),
        sums=Sums(rounds_started, (a_without, b_without), (a_with, b_with), summary.twenties, summary.turns),
        swapped=summary.swapped,
        left_out=summary.left_out,
    )


def _with_detail(result: MatchResult, detail: Detail) -> MatchResult:
    games = []
    for game, game_detail in zip(result.games, detail.games, strict=True):
        _check_rounds(game_detail.rounds, detail.setup.rules)
        games.append(game._replace(twenties=game_detail.twenties, rounds=game_detail.rounds))
    return result._replace(setup=detail.setup, games=tuple(games))


def _check_rounds(rounds: tuple[Round, ...], rules: Rules) -> None:
    field_count = len(scoring.fields(rules))
    for each in rounds:
        if each.values and len(each.values) != field_count:
            raise ValueError("these numbers were not dialled under these rules")
        if not all(shot.seat in SEATS for shot in each.shots):
            raise ValueError("there is no such seat")
