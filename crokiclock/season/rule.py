"""What a night is worth to a player, and how many nights count."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, get_args

from crokiclock import Refusal
from crokiclock.season.nights import NightLine
from crokiclock.tournament.plan import check_number

Score = Literal["points", "average", "places"]
MAX_PLACES = 1000
MAX_BEST = 1000
_RANGE = re.compile(r"([0-9]{1,5})(?:-([0-9]{1,5}))?")


@dataclass(frozen=True)
class Rule:
    score: Score = "points"
    places: tuple[int, ...] = ()  # what each place pays; the last goes for all lower places too
    pool_bonus: tuple[int, ...] = ()  # for the first few in each grade below the top one
    best: int | None = None  # None counts every night
    doubles_apart: bool = False

    def check(self) -> None:
        if self.score not in get_args(Score):
            raise Refusal(f"a night can't be worth {self.score!r}; choose points, average or places")
        if self.score == "places" and not self.places:
            raise Refusal("say what each place pays, such as 10,8,6-1")
        check_number("the number of nights that count", self.best, 1, MAX_BEST)

    def can_value(self, line: NightLine) -> bool:
        """Whether the line has the figures that this rule needs."""
        if self.score == "places":
            return True
        return line.points is not None and (self.score == "points" or bool(line.games))

    def worth(self, line: NightLine) -> Fraction:
        """Of a line that it can value."""
        has_bonus = 0 < line.rank_in_lower_grade <= len(self.pool_bonus)
        bonus = self.pool_bonus[line.rank_in_lower_grade - 1] if has_bonus else 0
        if self.score == "places":
            return Fraction(self.places[min(line.rank, len(self.places)) - 1] + bonus)
        points = Fraction(str(line.points))  # by way of text, so that 0.1 is a tenth
        return (points / (line.games or 1) if self.score == "average" else points) + bonus


def read_pay(text: str) -> tuple[int, ...]:
    """`50,47,45-43` is 50, 47, 45, 44 and 43."""
    pay: list[int] = []
    for part in re.sub(r"\s*(?:[-–]|to)\s*", "-", text).replace(",", " ").replace(";", " ").split():
        found = _RANGE.fullmatch(part)
        if not found:
            raise Refusal(f"{part[:20]!r} is not what a place pays; write whole numbers, such as 10,8,6-1")
        first, last = int(found[1]), int(found[2] or found[1])
        if first < last:
            raise Refusal(f"{part} counts up; begin with the higher number, as in {last}-{first}")
        pay += range(first, last - 1, -1)
        if len(pay) > MAX_PLACES:
            raise Refusal(f"that pays more than {MAX_PLACES} places; the last number goes for all the rest")
    return tuple(pay)


def pay_as_text(pay: Sequence[int], dash: str = "-") -> str:
    """The reverse of `read_pay`."""
    runs: list[list[int]] = []
    for each in pay:
        if runs and runs[-1][-1] == each + 1:
            runs[-1].append(each)
        else:
            runs.append([each])
    return ", ".join(f"{run[0]}{dash}{run[-1]}" if len(run) > 3 else ", ".join(map(str, run)) for run in runs)
