"""Fills in what a sheet leaves unsaid, where its other rows leave no doubt. Rows are by line."""

from collections import defaultdict
from dataclasses import replace

from crokiclock.tournament.sheet import FINAL, SEMI_FINAL, THIRD_PLACE, Pairing, PoolKey, Row


def filled_in(rows: dict[int, Row]) -> tuple[dict[int, Row], list[str]]:
    """The rows, and a warning for each thing that was taken to be so."""
    rows = _with_divisions(rows)
    warnings: list[str] = []
    pools: dict[PoolKey, dict[int, Row]] = defaultdict(dict)
    for line, row in rows.items():
        pools[row.pairing.pool_key][line] = row
    for pool in pools.values():
        if any(row.pairing.round_of for row in pool.values()):
            rows |= _with_last_games_named(pool, warnings)
    return _with_playoffs_apart(rows, warnings), warnings


def _with_divisions(rows: dict[int, Row]) -> dict[int, Row]:
    """An entrant's division need be given only once."""
    known = {
        name: row.pairing.division
        for row in rows.values()
        if row.pairing.division
        for name in row.pairing.entrants
    }
    blank = [line for line, row in rows.items() if known and not row.pairing.division]
    rows = rows.copy()
    for line in blank + blank:  # the second time, with what the first has shown
        pairing = rows[line].pairing
        if division := next((known[name] for name in pairing.entrants if name in known), ""):
            rows[line] = Row(replace(pairing, division=division), rows[line].card)
            known = dict.fromkeys(pairing.entrants, division) | known
    return rows


def _with_last_games_named(pool: dict[int, Row], warnings: list[str]) -> dict[int, Row]:
    """A game between the semi-finals' winners is the final, and one between their losers is for third."""
    semi_finals = [row for row in pool.values() if row.pairing.round_of == SEMI_FINAL]
    rounds = {
        frozenset(name for row in semi_finals for name in row.winner or ()): (FINAL, "the final"),
        frozenset(name for row in semi_finals for name in row.losers): (THIRD_PLACE, "the game for third"),
    }
    named = {}
    for line, row in pool.items():
        is_later = all(row.pairing.game > semi_final.pairing.game for semi_final in semi_finals)
        found = rounds.get(frozenset(row.pairing.entrants))
        if found and is_later and not row.pairing.round_of:
            round_of, name = found
            named[line] = Row(replace(row.pairing, round_of=round_of), row.card)
            warnings.append(f"line {line}: knock_out is empty; this is taken for {name}")
    return named


def _with_playoffs_apart(rows: dict[int, Row], warnings: list[str]) -> dict[int, Row]:
    """A knock-out that follows its entrants' pool games is a stage of its own."""
    last_pool_games: dict[tuple[str, str], int] = {}  # by stage and entrant
    knock_outs: dict[tuple[str, str], dict[int, Pairing]] = defaultdict(dict)  # by stage and division
    for line, row in rows.items():
        pairing = row.pairing
        if pairing.round_of:
            knock_outs[pairing.stage, pairing.division][line] = pairing
        elif not row.only_lists:
            for name in pairing.entrants:
                key = pairing.stage, name
                last_pool_games[key] = max(last_pool_games.get(key, 0), pairing.game)
    for (stage, _), pairings in knock_outs.items():
        follows = [
            last_pool_games[stage, name] < pairing.game
            for pairing in pairings.values()
            for name in pairing.entrants
            if (stage, name) in last_pool_games
        ]
        if follows and all(follows):
            name = "Playoffs" if stage == "1" else f"{stage[:70]} playoffs"
            rows |= {line: Row(replace(each, stage=name), rows[line].card) for line, each in pairings.items()}
        elif follows:
            warnings.append(
                f"line {min(pairings)}: this knock-out has other games among it, which change no place"
            )
    return rows
