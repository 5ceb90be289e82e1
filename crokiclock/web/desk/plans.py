"""A form's fields as a `Plan`. `Plan.check` refuses those of the wrong kind or size."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from crokiclock import Refusal
from crokiclock.engine.rules import LONGEST_MS
from crokiclock.settings import spelling
from crokiclock.settings.values import Settings
from crokiclock.tournament.cuts import Cut
from crokiclock.tournament.limits import MAX_POOLS
from crokiclock.tournament.plan import Plan, Ranking, check_number
from crokiclock.tournament.requests import Division
from crokiclock.tournament.state import Tournament
from crokiclock.web.desk.shapes import Json

MINUTE_MS = 60_000
Form = Mapping[str, Any]  # a whole one, or the fields in which a part differs from the whole
_NUMBERS = ("games", "laps", "boards", "pools", "top", "bye_points", "bye_twenties", "forfeit_points")


def plan_from(fields: Form, settings: Settings) -> Plan:
    """A field that is missing or null has its usual value."""
    preset = spelling.one_of(str(fields.get("preset") or settings.preset), settings.presets, "preset")
    rules = settings.presets[preset].rules
    if (minutes := fields.get("minutes")) is not None:
        check_number("a game's minutes", minutes, 0, LONGEST_MS // MINUTE_MS)
        rules = replace(rules, game_time_ms=minutes * MINUTE_MS or None)
    if problem := rules.problem():
        raise Refusal(problem)
    chosen: Json = {name: fields[name] for name in ("pairing", *_NUMBERS) if fields.get(name) is not None}
    seed = secrets.randbelow(1_000_000) if fields.get("shuffle") else None
    third_place = bool(fields.get("third_place"))
    plan = Plan(
        **chosen, third_place=third_place, seed=seed, ranking=ranking_from(fields), preset=preset, rules=rules
    )
    plan.check()
    return plan


def divisions_from(
    fields: Form,
    own_fields: Mapping[str, Form],
    rest: str,
    listed: Mapping[str, list[str]],
    settings: Settings,
) -> list[Division]:
    """`rest` is the division of those whom the list puts in none."""
    groups = dict(listed)
    if rest and rest in groups:
        groups[rest] = groups.pop("", []) + groups[rest]
    return [
        Division(name, entrants, plan_from({**fields, **own_fields.get(name, {})}, settings))
        for name, entrants in groups.items()
    ]


def cuts_from(
    fields: Form, cuts: Sequence[Form] | None, tournament: Tournament, settings: Settings
) -> list[Cut]:
    """Without any `cuts`, all divisions go on."""
    if cuts is None:
        cuts = [{"division": division} for division in tournament.divisions]
    check_number("the number of cuts", len(cuts), 0, MAX_POOLS)
    return [
        Cut(
            plan=plan_from(own, settings),
            division=str(own.get("division") or ""),
            grade=str(own["grade"]) if own.get("grade") else None,
            graded=not own.get("level"),
        )
        for own in ({**fields, **each} for each in cuts)
    ]


def ranking_from(fields: Form) -> Ranking:
    """`ties` is text, as in `twenties,head-to-head`."""
    chosen: Json = {}
    if by := fields.get("by"):
        chosen["by"] = str(by)
    if ties := fields.get("ties"):
        chosen["ties"] = tuple(str(ties).split(","))
    return Ranking(**chosen)


def plan_as_fields(plan: Plan, settings: Settings) -> Json:
    preset = settings.presets.get(plan.preset)
    has_own_time = preset is None or preset.rules.game_time_ms != plan.rules.game_time_ms
    return {name: getattr(plan, name) for name in ("pairing", "preset", *_NUMBERS)} | {
        "third_place": "yes" if plan.third_place else "",
        "minutes": (plan.rules.game_time_ms or 0) // MINUTE_MS if has_own_time else None,
        "by": plan.ranking.by,
        "ties": ",".join(plan.ranking.ties),
    }
