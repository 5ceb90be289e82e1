"""What looks wrong on a sheet, though it can be read."""

import unicodedata
from collections import Counter

from crokiclock import Refusal
from crokiclock.sheets.cells import heading
from crokiclock.tournament.cards import Card
from crokiclock.tournament.entrants import check_people
from crokiclock.tournament.plan import USUAL_GAME_POINTS
from crokiclock.tournament.sheet import Row


def doubts(rows: dict[int, Row]) -> tuple[str, ...]:
    """`rows` are by line."""
    return (*_rows_of_zeros(rows), *_slips_in_adding(rows), *_look_alike_names(rows), *_shared_people(rows))


def _is_all_zeros(row: Row) -> bool:
    card = row.card
    if card is None or card.forfeit or card.winner or row.pairing.is_bye:
        return False
    return not any((card.a_points, card.b_points, card.a_twenties, card.b_twenties))


def _rows_of_zeros(rows: dict[int, Row]) -> list[str]:
    return [
        f"line {line}: 0-0 is counted as a draw; if the game was not played, leave its points empty"
        for line, row in rows.items()
        if _is_all_zeros(row)
    ]


def _shared_people(rows: dict[int, Row]) -> list[str]:
    try:
        check_people(dict.fromkeys(name for row in rows.values() for name in row.pairing.entrants))
    except Refusal as refusal:
        return [f"{refusal}, or write partners for one game with +"]
    return []


def _look_alike_names(rows: dict[int, Row]) -> list[str]:
    """Names that differ only in an accent or a full stop are two entrants, and that is seldom meant."""
    first_lines: dict[str, int] = {}
    for line, row in rows.items():
        for name in row.pairing.entrants:
            first_lines.setdefault(name, line)
    by_letters: dict[str, str] = {}
    warnings = []
    for name, line in first_lines.items():
        letters = heading(unicodedata.normalize("NFKD", name)) or name
        earlier = by_letters.setdefault(letters, name)
        if earlier != name:
            warnings.append(
                f"line {line}: {name!r} is counted apart from {earlier!r}; if they are one, spell them alike"
            )
    return warnings


def _slips_in_adding(rows: dict[int, Row]) -> list[str]:
    """A sheet names no rules, so each card is held against the total that most of its stage's cards have."""
    stages: dict[tuple[str, str], dict[int, Card]] = {}
    for line, row in rows.items():
        is_ordinary = not (row.pairing.is_bye or row.pairing.round_of or _is_all_zeros(row))
        if row.card and not row.card.forfeit and is_ordinary:
            stages.setdefault((row.pairing.stage, row.pairing.division), {})[line] = row.card
    warnings = []
    for cards in stages.values():
        totals = {line: card.a_points + card.b_points for line, card in cards.items()}
        [(usual, times)] = Counter(totals.values()).most_common(1)
        if times < 3 or 2 * times <= len(totals):
            if any(max(card.a_points, card.b_points) > USUAL_GAME_POINTS for card in cards.values()):
                continue  # games to a target have no usual total
            usual = USUAL_GAME_POINTS
        warnings += [
            f"line {line}: the points add up to {total}, not {usual}; they are counted as written"
            for line, total in totals.items()
            if total != usual
        ]
    return warnings
