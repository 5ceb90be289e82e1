"""Writes a sheet, and standings, as CSV."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from crokiclock.results import cell_text
from crokiclock.results.spreadsheet import as_csv
from crokiclock.tournament.entrants import lineup_name
from crokiclock.tournament.places import Places
from crokiclock.tournament.plan import Ranking
from crokiclock.tournament.sheet import PoolKey, Row, Sheet, ShootOut, distinct
from crokiclock.tournament.standings import Table
from crokiclock.tournament.words import round_name

Cells = dict[str, object]
as_text = lru_cache(maxsize=1024)(cell_text.as_text)  # a long sheet has few names

_SHEET_COLUMNS = ("game", "board", "a", "b", "a_points", "b_points", "a_twenties", "b_twenties")
_SHEET_COLUMNS_WHERE_USED = (
    *("stage", "pool", "knock_out", "winner", "forfeit", "shoot_out"),
    *("division", "graded", "ranking", "date", "night"),
)
_STANDINGS_COLUMNS = (
    *("rank", "player", "games", "points", "twenties", "average", "wins", "draws", "losses"),
    *("byes", "forfeits", "walkovers", "tie", "stage", "pool"),
)
_PLACES_COLUMNS = ("rank", "player", "division", "grade", "games", "points", "twenties", "stage")


def write_sheet(sheet: Sheet, night: str = "", date: str = "") -> str:
    """The first eight columns are always there, and the others only where they are used."""
    has_stages = any(key.stage != "1" for key in sheet.pools)
    terms = _terms(sheet)
    rows = [
        _cells(row, has_stages)
        | terms[row.pairing.pool_key]
        | {"date": row.pairing.date or date, "night": as_text(night), "shoot_out": _order(shoot_out)}
        for row, shoot_out in _with_shoot_outs(sheet)
    ]
    used = [column for column in _SHEET_COLUMNS_WHERE_USED if any(cells.get(column) for cells in rows)]
    return _csv([*_SHEET_COLUMNS, *used], rows)


def _terms(sheet: Sheet) -> dict[PoolKey, Cells]:
    """What a reader would not take for granted about each pool."""
    pool_counts = Counter(key[:2] for key in sheet.pools)
    unusual = {
        key.stage
        for key in sheet.pools
        if pool_counts[key[:2]] > 1 and sheet.is_graded(key) != sheet.is_usually_graded(key)
    }
    terms: dict[PoolKey, Cells] = {key: {} for key in sheet.pools}
    has_own_ranking = any(ranking != Ranking() for ranking in sheet.rankings.values())
    for key, cells in terms.items():
        if key.stage in unusual:
            cells["graded"] = "yes" if sheet.is_graded(key) else "no"
        if has_own_ranking:
            ranking = sheet.rankings.get(key, Ranking())
            cells["ranking"] = " then ".join([ranking.by, *ranking.ties])
    return terms


def _with_shoot_outs(sheet: Sheet) -> Iterator[tuple[Row, ShootOut | None]]:
    """Each goes on a row of its stage. If there are too few, rows are added that only list an entrant."""
    waiting: dict[str, deque[ShootOut]] = defaultdict(deque)
    for shoot_out in distinct(sheet.shoot_outs):
        waiting[shoot_out.stage].append(shoot_out)
    last_rows = {}
    for row in sheet.rows:
        stage = row.pairing.stage
        last_rows[stage] = row
        yield row, waiting[stage].popleft() if waiting[stage] else None
    for stage, row in last_rows.items():
        listing = Row(replace(row.pairing, board=None, b=(), round_of=None))
        yield from ((listing, shoot_out) for shoot_out in waiting[stage])


def _order(shoot_out: ShootOut | None) -> str:
    """A > in a name is doubled, so that it is not taken for the one between two names."""
    return as_text(" > ".join(name.replace(">", ">>") for name in shoot_out.order)) if shoot_out else ""


def _cells(row: Row, has_stages: bool) -> Cells:
    pairing = row.pairing
    cells: Cells = {
        "game": pairing.game,
        "board": pairing.board,
        "a": as_text(lineup_name(pairing.a)),
        "b": as_text(lineup_name(pairing.b)),
        "stage": _label(pairing.stage) if has_stages else None,
        "pool": _label(pairing.pool),
        "division": _label(pairing.division),
        "knock_out": round_name(pairing.round_of) if pairing.round_of else None,
    }
    return cells | vars(row.card) if row.card else cells  # a card's fields are named as its columns are


def _label(name: str) -> str:
    return name if name.isdigit() else as_text(name)


def write_standings(tables: Sequence[Table]) -> str:
    rows = [
        vars(standing)
        | {
            "player": as_text(standing.player),
            "average": f"{standing.average:.3f}",
            "stage": _label(table.stage),
            "pool": _label(table.pool),
            "division": _label(table.division),
        }
        for table in tables
        for standing in table.standings
    ]
    has_divisions = any(table.division for table in tables)
    return _csv((*_STANDINGS_COLUMNS, "division") if has_divisions else _STANDINGS_COLUMNS, rows)


def write_places(divisions: Sequence[Places]) -> str:
    rows = [
        vars(place)
        | {
            "player": as_text(place.player),
            "division": _label(places.division),
            "grade": _label(place.grade),
            "stage": _label(place.table.stage),
        }
        for places in divisions
        for place in places.places
    ]
    return _csv(_PLACES_COLUMNS, rows)


def _csv(columns: Sequence[str], rows: Sequence[Mapping[str, object]]) -> str:
    return as_csv([columns, *([row.get(column) for column in columns] for row in rows)])
