"""CSV with a row for each round, game, player or rivalry.

A score is two cells, since 2-1 may pass for a date. So may 1.5 where the decimal mark is a comma, and 1.500
for fifteen hundred, so the one mean that is written has four decimals.
None is an empty cell: what was not counted must not be averaged as a zero.
"""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from crokiclock.archive.evenings import evening_of
from crokiclock.archive.questions import StoredMatch
from crokiclock.engine.card import Round
from crokiclock.engine.sides import Side, side_of
from crokiclock.results.cell_text import as_text
from crokiclock.results.figures import Figures, FiguresTable
from crokiclock.results.head_to_head import Rivalry

Row = dict[str, object]  # by column

COLUMNS = (
    *("match", "id", "date_utc", "date_synced", "evening", "status", "preset", "format", "scoring_mode"),
    *("game", "round", "played", "corrected", "starter", "hammer"),
    *("a_name", "b_name", "a_points", "b_points", "a_total", "b_total", "a_twenties", "b_twenties"),
    *("a_timed_shots", "b_timed_shots", "a_time_ms", "b_time_ms", "a_expiries", "b_expiries"),
    *("round_winner", "game_winner", "match_winner"),
    *("left_out", "a_head_start", "b_head_start"),
)
PLAYER_COLUMNS = (
    "scoring",
    "player",
    "games",
    "wins",
    "draws",
    "points",
    "twenties",
    "losses",
    "points_a_game",
)
_GAME_COLUMNS_ALWAYS = ("date", "a", "b", "a_points", "b_points")
GAME_COLUMNS = (
    *_GAME_COLUMNS_ALWAYS,
    "a_twenties",
    "b_twenties",
    "a_head_start",
    "b_head_start",
    "winner",
    "match",
)
RIVALRY_COLUMNS = ("side", "opponent", "games", "wins", "draws", "losses")
BOM = "\ufeff"  # without this mark, Excel takes UTF-8 for its own code page


def rounds(matches: Iterable[StoredMatch]) -> Iterator[str]:
    yield _header(COLUMNS)
    for match in matches:
        yield _lines(COLUMNS, _round_rows(match))


def games(matches: Iterable[StoredMatch], columns: Sequence[str]) -> Iterator[str]:
    yield _header(columns)
    for match in matches:
        yield _lines(columns, ({column: row[column] for column in columns} for row in _game_rows(match)))


def game_columns(matches: Iterable[StoredMatch]) -> list[str]:
    """Those that would have something in them."""
    used = set(_GAME_COLUMNS_ALWAYS)
    for match in matches:
        used.update(column for row in _game_rows(match) for column, cell in row.items() if cell is not None)
    return [column for column in GAME_COLUMNS if column in used]


def standings(tables: Iterable[FiguresTable]) -> Iterator[str]:
    yield _header(PLAYER_COLUMNS)
    for table in tables:
        yield _lines(PLAYER_COLUMNS, (_player_row(table, figures) for figures in table.rows))


def head_to_head(rivalries: Iterable[Rivalry]) -> Iterator[str]:
    yield _header(RIVALRY_COLUMNS)
    yield _lines(RIVALRY_COLUMNS, map(_rivalry_row, rivalries))


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    lines = io.StringIO()
    csv.writer(lines, lineterminator="\n").writerows(rows)
    text = lines.getvalue()
    return text if text.isascii() else BOM + text  # the mark is for Excel, and trips up simple scripts


def _header(columns: Sequence[str]) -> str:
    return BOM + ",".join(columns) + "\r\n"


def _lines(columns: Sequence[str], rows: Iterable[Row]) -> str:
    lines = io.StringIO()
    csv.DictWriter(lines, columns).writerows(rows)
    return lines.getvalue()


def _player_row(table: FiguresTable, figures: Figures) -> Row:
    return {
        "scoring": table.title,
        "player": as_text(figures.name),
        "games": figures.games,
        "wins": figures.wins,
        "draws": figures.draws,
        "points": figures.points,
        "twenties": figures.twenties,
        "losses": figures.losses,
        "points_a_game": f"{figures.points_a_game:.4f}",
    }


def _rivalry_row(rivalry: Rivalry) -> Row:
    return {
        "side": as_text(rivalry.names[Side.A]),
        "opponent": as_text(rivalry.names[Side.B]),
        "games": rivalry.games,
        "wins": rivalry.wins[Side.A],
        "draws": rivalry.draws,
        "losses": rivalry.wins[Side.B],
    }


def _game_rows(match: StoredMatch) -> Iterator[Row]:
    """Only those that count. The match must have been read with its rounds, for each game's 20s."""
    result, setup = match.result, match.result.setup
    evening = evening_of(result.origin)
    for game, winner in result.games_and_winners:
        row: Row = {"date": evening.date or as_text(evening.title), "match": match.number}
        row["winner"] = "draw" if winner is None else winner.letter
        for side in Side:
            row[side.letter] = as_text(setup.side_name(side))
            row[f"{side.letter}_points"] = game.points[side]
            row[f"{side.letter}_twenties"] = game.twenties[side] if game.twenties else None
            row[f"{side.letter}_head_start"] = setup.head_start[side] if any(setup.head_start) else None
        yield row


def _round_rows(match: StoredMatch) -> Iterator[Row]:
    match_cells = _match_cells(match)
    for game_number, game in enumerate(match.result.games, 1):
        game_cells: Row = {"game": game_number, "game_winner": game.outcome}
        for round_number, scored in enumerate(game.rounds, 1):
            yield match_cells | game_cells | _round_cells(round_number, scored)


def _match_cells(match: StoredMatch) -> Row:
    origin, setup = match.result.origin, match.result.setup
    evening = evening_of(origin)
    return {
        "match": match.number,
        "id": as_text(origin.id),
        "date_utc": origin.date.replace("T", " ").removesuffix("Z"),
        "date_synced": _yes_or_no(origin.date_synced),
        "evening": evening.date or as_text(evening.title),
        "status": match.result.status,
        "preset": as_text(setup.preset),
        "format": setup.rules.format,
        "scoring_mode": setup.rules.scoring_mode,
        "a_name": as_text(setup.side_name(Side.A)),
        "b_name": as_text(setup.side_name(Side.B)),
        "match_winner": match.result.outcome,
        "left_out": _yes_or_no(match.result.left_out or match.result.overruled),
        "a_head_start": setup.head_start[Side.A],
        "b_head_start": setup.head_start[Side.B],
    }


def _round_cells(number: int, scored: Round) -> Row:
    starter, winner = scored.starter, scored.score.winner
    cells: Row = {
        "round": number,
        "played": _yes_or_no(scored.played),
        "corrected": _yes_or_no(scored.corrected),
        "starter": None if starter is None else starter.letter,
        "hammer": None if starter is None else starter.other.letter,
        "round_winner": "draw" if winner is None else winner.letter,
    }
    return cells | _side_cells(scored, Side.A) | _side_cells(scored, Side.B)


def _side_cells(scored: Round, side: Side) -> Row:
    score, letter = scored.score, side.letter
    timed = [shot for shot in scored.shots if shot.ms is not None and side_of(shot.seat) is side]
    expired = [shot for shot in timed if shot.expired]
    return {
        f"{letter}_points": score.points[side],
        f"{letter}_total": None if score.totals is None else score.totals[side],
        f"{letter}_twenties": None if score.twenties is None else score.twenties[side],
        f"{letter}_timed_shots": len(timed),
        f"{letter}_time_ms": sum(shot.ms or 0 for shot in timed) if timed else None,
        f"{letter}_expiries": len(expired) if timed else None,
    }


def _yes_or_no(is_true: bool) -> str:
    return "yes" if is_true else "no"
