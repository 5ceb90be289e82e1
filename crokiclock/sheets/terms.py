"""The columns that speak of a whole pool, stage or night, and so need be filled in on one row only."""

import re
from collections.abc import Mapping
from typing import get_args

from crokiclock import Refusal
from crokiclock.sheets.cells import Line, Mistakes, heading
from crokiclock.tournament.plan import RankBy, Ranking, TieBreak
from crokiclock.tournament.sheet import PoolKey, Row

_NIGHT_ID = re.compile("'?([0-9a-f]{32})")
_ANSWERS = {
    "yes": True,
    "y": True,
    "true": True,
    "1": True,
    "no": False,
    "n": False,
    "false": False,
    "0": False,
}
_RANKINGS = {
    heading(" then ".join((by, *ties))): Ranking(by, ties)
    for by in get_args(RankBy)
    for ties in ((), *((tie,) for tie in get_args(TieBreak)), get_args(TieBreak), get_args(TieBreak)[::-1])
}


class Terms:
    """Anything under `night` or `ranking` that the desk would not have written is someone's own note."""

    def __init__(self) -> None:
        self.nights: list[str] = []
        self._dates: list[str] = []
        self._graded: dict[int, bool] = {}  # these two are by line
        self._rankings: dict[int, Ranking] = {}

    def read(self, line: Line, cells: Mapping[str, str]) -> None:
        if answer := heading(cells["graded"]):
            if answer not in _ANSWERS:
                raise Refusal(f"graded is {cells['graded'][:20]!r}; write yes or no, or leave it empty")
            self._graded[line.number] = _ANSWERS[answer]
        if ranking := _RANKINGS.get(heading(cells["ranking"])):
            self._rankings[line.number] = ranking
        night = _NIGHT_ID.fullmatch(cells["night"].lower())
        if night and night[1] not in self.nights and len(self.nights) < 2:  # two are enough to refuse
            self.nights.append(night[1])
        date_above = self._dates[-1] if self._dates else ""
        self._dates.append(date_above if cells["date"] in ("", date_above) else cells["date"])

    def dates(self) -> tuple[str, ...]:
        """Empty if no row has one. Rows above the first date have that one."""
        first = next(filter(None, self._dates), "")
        return tuple(date or first for date in self._dates) if first else ()

    def graded(self, rows: Mapping[int, Row], mistakes: Mistakes) -> dict[PoolKey, bool]:
        """A division that says nothing goes by the rest of its stage."""
        by_division: dict[tuple[str, str], bool] = {}
        by_stage: dict[str, bool] = {}
        for line, is_graded in self._graded.items():
            pairing = rows[line].pairing
            by_stage.setdefault(pairing.stage, is_graded)
            if by_division.setdefault((pairing.stage, pairing.division), is_graded) != is_graded:
                mistakes.add(
                    Line(line, []), "graded differs from an earlier row of this stage; make them agree"
                )
        keys = dict.fromkeys(row.pairing.pool_key for row in rows.values() if row.pairing.stage in by_stage)
        return {key: by_division.get((key.stage, key.division), by_stage[key.stage]) for key in keys}

    def rankings(self, rows: Mapping[int, Row]) -> dict[PoolKey, Ranking]:
        return {rows[line].pairing.pool_key: ranking for line, ranking in self._rankings.items()}
