"""Dialling a round's score, field by field: for the round just played, or to correct an earlier one."""

from collections.abc import Callable

from crokiclock.engine import scoring
from crokiclock.engine.match import Match
from crokiclock.engine.scoring import Field, Score, Values
from crokiclock.engine.sides import A, Side
from crokiclock.ui import words
from crokiclock.ui.pages import USE_THE_KNOB, Back, Move, Page, Stay
from crokiclock.ui.views import Header, ScoreView, View


class Entry(Page):
    """`finish` is handed the values after the last click. The match is asked for anew, for its names."""

    def __init__(
        self, match: Callable[[], Match], round_number: int, values: Values, finish: Callable[[Values], Move]
    ) -> None:
        self._match, self._values, self._finish = match, values, finish
        self.round_number = round_number
        self._rules = match().rules
        self._fields = scoring.fields(self._rules)
        self._fields_done = 0
        # The result comes first, then the left side's numbers, whichever side sits there.
        self._left, right = match().left_to_right
        self._asked = [
            field for side in (None, self._left, right) for field in self._fields if field.side is side
        ]

    @property
    def _field(self) -> Field:
        """The one being dialled."""
        return self._asked[self._fields_done]

    def turn(self, detents: int) -> None:
        if self._field.kind == "result" and self._left is not A:
            detents = -detents  # anticlockwise is for the left, but below zero is always for a
        self._values = scoring.dial(self._rules, self._values, self._fields.index(self._field), detents)

    def click(self) -> Move:
        if self._fields_done + 1 == len(self._fields):
            return self._finish(self._values)
        self._fields_done += 1
        return Stay()

    def hold(self) -> Move:
        if self._fields_done == 0:
            return self.leave()
        self._fields_done -= 1
        return Stay()

    def slap(self, button: int) -> Move | None:
        return USE_THE_KNOB

    def leave(self) -> Move:
        """Takes a hold on the first field."""
        return Back()

    def view(self) -> View:
        match, field = self._match(), self._field
        left, right = match.left_to_right
        score = scoring.score(self._rules, self._values)
        if field.side is None:
            between, lit_side = "Pts", score.winner
        else:
            between, lit_side = field.kind.capitalize(), field.side
        has_partners = any(words.is_a_pair(match, side) for side in Side)
        title = f"R{self.round_number}" if has_partners else f"Round {self.round_number}"
        return ScoreView(
            Header(words.side(match, left), title, words.side(match, right)),
            _instruction(match, field),
            numbers=(self._number(left, score), self._number(right, score)),
            between=between,
            lines=(
                Header(self._under_number(left, score), "", self._under_number(right, score)),
                Header(centre=f"Result: {words.pays(score, match)}"),
            ),
            selected=None if lit_side is None else match.left_to_right.index(lit_side),
        )

    def _number(self, side: Side, score: Score) -> str:
        """What this side has in the field being dialled."""
        if self._field.kind == "result":
            return str(score.points[side])
        return str(self._values[self._fields.index(Field(self._field.kind, side))])

    def _under_number(self, side: Side, score: Score) -> str:
        if self._field.kind == "result":
            return "↶ won" if side is self._left else "↷ won"
        if self._field.kind == "total":
            return f"{score.twenties[side]}×20" if score.twenties else ""
        return f"Total {score.totals[side]}" if score.totals else ""


def _instruction(match: Match, field: Field) -> str:
    if field.side is None:
        return "Dial who won, then click"
    name = words.side(match, field.side)
    if words.is_a_pair(match, field.side):  # two names leave less room, and the kind is on show already
        return f"{name}: dial, click"
    return f"Dial {name}'s {field.kind}, then click"
