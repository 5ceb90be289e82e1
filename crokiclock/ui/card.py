"""The final card: the winner and the score, then any games, then the rounds, laid out as on paper."""

from collections.abc import Callable
from typing import NamedTuple

from crokiclock.engine.result import GameResult, MatchResult
from crokiclock.engine.sides import Outcome, Pair, Side, add
from crokiclock.ui import handicap_words, words
from crokiclock.ui.pages import Page, clamp
from crokiclock.ui.views import CardRow, CardView, Header, View, WinnerView

ROWS = 4


class _Table(NamedTuple):
    rows: list[CardRow]
    total: CardRow


class FinalCard(Page):
    """The dial turns its pages. What a click and a hold do is up to whoever shows it."""

    def __init__(self, result: Callable[[], MatchResult], click_hint: str, hold_hint: str) -> None:
        self._result, self._click_hint, self._hold_hint = result, click_hint, hold_hint
        self._page = 0

    def turn(self, detents: int) -> None:
        page_count = 1 + len(_table_pages(self._result()))
        self._page = clamp(clamp(self._page, page_count) + detents, page_count)

    def view(self) -> View:
        result = self._result()
        tables = _table_pages(result)
        page = clamp(self._page, 1 + len(tables))  # a correction may have shortened the card
        is_last = page == len(tables)
        hint = f"{self._click_hint}  {self._hold_hint}" if is_last else f"Dial: more  {self._click_hint}"
        return _winner_view(result, hint) if page == 0 else _table_view(result, tables[page - 1], hint)


def _winner_view(result: MatchResult, hint: str) -> View:
    left, right = result.left_to_right
    winner = _winners_half(result)
    return WinnerView(
        Header(left=handicap_words.side(result, left), right=handicap_words.side(result, right)),
        hint,
        winner,
        headline=_verdict(result)
        if winner is None
        else f"{words.side(result, result.left_to_right[winner])} won",
        score=words.score(result.score, result),
        unit="games" if len(result.games) > 1 else "",
    )


def _table_view(result: MatchResult, table: _Table, hint: str) -> View:
    left, right = result.left_to_right
    header = Header(_heading(result, left), _verdict(result), _heading(result, right))
    winner, total = _winners_half(result), table.total
    if (
        winner is not None
        and total.label == "Final"
        and words.is_a_pair(result, result.left_to_right[winner])
    ):
        total = total._replace(label=("◀ won", "won ▶")[winner])
    return CardView(header, hint, tuple(table.rows), total, winner)


def _winners_half(result: MatchResult) -> int | None:
    winner = _winner(result)
    return None if winner is None else result.left_to_right.index(winner)


def _winner(result: MatchResult) -> Side | None:
    return result.outcome.side if result.outcome and not result.overruled else None


def _heading(result: MatchResult, side: Side) -> str:
    """Two names leave no room for "won", so theirs is in the last row."""
    name, has_won = handicap_words.side(result, side), _winner(result) is side
    return f"{name} won" if has_won and not words.is_a_pair(result, side) else name


def _verdict(result: MatchResult) -> str:
    """What goes between the names when neither has won."""
    if result.overruled:
        return "Overruled"
    if result.outcome is None:
        return "Ended"
    return "Draw" if result.outcome is Outcome.DRAW else ""


def _table_pages(result: MatchResult) -> list[_Table]:
    """A long table goes on over several pages, each with the total."""
    return [
        _Table(table.rows[top : top + ROWS], table.total)
        for table in _tables(result)
        for top in range(0, len(table.rows) or 1, ROWS)
    ]


def _tables(result: MatchResult) -> list[_Table]:
    if len(result.games) == 1:
        return [_game_table(result, result.games[0], "Final")]
    games = [_game_table(result, game, f"G{number}") for number, game in enumerate(result.games, 1)]
    twenties = (0, 0)
    for game in result.games:
        twenties = add(twenties, game.twenties or (0, 0))
    won = _row(result, "Won", result.games_won, twenties)
    return [_Table([game.total for game in games], won), *games]


def _game_table(result: MatchResult, game: GameResult, total_label: str) -> _Table:
    rows = []
    if any(result.setup.head_start):
        rows.append(_row(result, "Start", result.setup.head_start, None))
    for number, each in enumerate(game.rounds, 1):
        row = _row(result, f"R{number}", each.score.points, each.score.twenties)
        if not each.played:
            row = row._replace(points=(f"({row.points[0]})", f"({row.points[1]})"))
        rows.append(row)
    return _Table(rows, _row(result, total_label, game.points, game.twenties))


def _row(result: MatchResult, label: str, points: Pair[float], twenties: Pair[int] | None) -> CardRow:
    left, right = result.left_to_right
    counted = twenties if result.setup.rules.counts_twenties else None
    return CardRow(
        label,
        (f"{points[left]:g}", f"{points[right]:g}"),
        (counted[left], counted[right]) if counted else None,
    )
