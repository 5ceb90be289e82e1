"""A season as the fields of its form, which are all text, and back."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from crokiclock import Refusal
from crokiclock.results.dates import parse_dates
from crokiclock.season.rule import MAX_BEST, Rule, Score, pay_as_text, read_pay
from crokiclock.season.seasons import Season
from crokiclock.tournament.entrants import checked_label


def of(season: Season) -> dict[str, str]:
    rule = season.rule
    return {
        "name": season.name,
        "first": season.first,
        "last": season.last,
        "score": rule.score,
        "places": pay_as_text(rule.places),
        "pool_bonus": pay_as_text(rule.pool_bonus),
        "best": str(rule.best or ""),
        "doubles": "apart" if rule.doubles_apart else "together",
        "club": season.club,
        "surnames": "cut" if season.cuts_surnames else "whole",
    }


def applied(form: Mapping[str, str], season: Season) -> Season:
    """A field that is missing is empty. Raises Refusal."""
    typed = defaultdict(str, {name: text.strip() for name, text in form.items()})
    if not typed["name"] or not typed["first"]:
        raise Refusal("a season needs a name and a first date; fill in both")
    parse_dates(typed["first"], typed["last"])
    return replace(
        season,
        name=checked_label(typed["name"], "season's name"),
        first=typed["first"],
        last=typed["last"],
        rule=_rule(typed),
        club=checked_label(typed["club"], "club's name"),
        cuts_surnames=typed["surnames"] == "cut",
    )


def _rule(typed: Mapping[str, str]) -> Rule:
    best = typed["best"]
    if best and not best.isdecimal():
        raise Refusal(f"the number of nights that count must be from 1 to {MAX_BEST}, or empty for all")
    rule = Rule(
        score=cast(Score, typed["score"] or "points"),
        places=read_pay(typed["places"]),
        pool_bonus=read_pay(typed["pool_bonus"]),
        best=int(best) if best else None,
        doubles_apart=typed["doubles"] == "apart",
    )
    rule.check()
    return rule
