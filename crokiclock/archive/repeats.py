"""Finds games that count in two nights, because one was begun from the other's sheet.

Only a night of format 1 can be such a copy. Its sheet did not say where it came from, so this goes by the
rows. A sheet now names its night, and beginning from it mends that night.
"""

import json
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from crokiclock.archive.reading import NightCopy
from crokiclock.tournament.cards import Card
from crokiclock.tournament.sheet import Pairing


class _Rows(NamedTuple):
    now: set[int]
    on_its_sheet: set[int]


def sheet_rows(night: NightCopy) -> str:
    """For each card: its pairing, a hash of its row, and one of that row as it came on a sheet, or null."""
    tournament, begun = night.tournament, night.tournament.beginning
    as_they_came = {each.pairing_id: each.card for each in begun.draw.cards if night.first_format == 1}
    rows = [
        (
            pairing.id,
            _row(pairing, card),
            _row(pairing, came) if (came := as_they_came.get(pairing.id)) else None,
        )
        for pairing in tournament.pairings.values()
        if (card := tournament.card(pairing)) and not card.forfeit and not night.left_out
    ]
    return json.dumps({"from_sheet": bool(as_they_came), "rows": rows})


def _row(pairing: Pairing, card: Card) -> int:
    return zlib.crc32(
        repr((pairing.game, pairing.board, pairing.a, pairing.b, card.a_points, card.b_points)).encode()
    )


def repeated_games(nights: Iterable[tuple[int, str]]) -> Iterator[tuple[int, int]]:
    """From each night's file and `sheet_rows`, oldest first: the file and the pairing of each repeat."""
    earlier_nights: list[_Rows] = []
    for file, packed in nights:
        cards = json.loads(packed)["rows"]
        rows = _Rows({now for _, now, _ in cards}, {came for _, _, came in cards if came is not None})
        repeated = _take_repeated(rows, earlier_nights)
        earlier_nights.append(rows)
        yield from ((file, pairing_id) for pairing_id, now, came in cards if repeated & {now, came})


def _take_repeated(night: _Rows, earlier_nights: list[_Rows]) -> set[int]:
    """The night's games that have been counted already. Dates may not say which night began from which.

    A sheet's row stands for one game. So it is struck off once that game is found, and a third night that
    happens to have the same row still counts.
    """
    repeated: set[int] = set()
    for earlier in earlier_nights:
        copied = _copied_rows(night.on_its_sheet, source=earlier.now)
        if not copied:
            copied = _copied_rows(earlier.on_its_sheet, source=night.now - night.on_its_sheet)
            earlier.on_its_sheet.difference_update(copied)
        repeated |= copied
    night.on_its_sheet.difference_update(repeated)
    return repeated


def _copied_rows(sheet: set[int], source: set[int]) -> set[int]:
    """One equal row may be chance. So the sheet must have all of the source's cards, or else no others."""
    return sheet & source if source <= sheet or sheet <= source else set()
