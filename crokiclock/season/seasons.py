"""A season as its organiser set it up."""

from dataclasses import dataclass

from crokiclock.season.rule import Rule


@dataclass(frozen=True)
class Season:
    """With no id it is stored nowhere, and only stands for some dates and a rule."""

    id: str = ""
    revision: int = 0  # counts its changes, so that the later of two copies is known
    name: str = ""
    first: str = ""  # evenings such as 2026-01-31, both included; "" is no limit
    last: str = ""
    rule: Rule = Rule()
    left_out: tuple[str, ...] = ()  # the keys of nights
    club: str = ""
    cuts_surnames: bool = False  # in what is published
    is_deleted: bool = False  # it stays on record, or an old backup would bring it back

    def spans(self, date: str) -> bool:
        return self.first <= date <= (self.last or date)
