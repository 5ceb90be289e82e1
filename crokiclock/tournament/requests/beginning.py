"""Beginning a tournament, from names or from a sheet."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from crokiclock import Refusal
from crokiclock.tournament import drawing, from_sheet
from crokiclock.tournament.draws.variety import TimesMet, seated_for_variety
from crokiclock.tournament.entrants import checked_label, checked_name, checked_names
from crokiclock.tournament.events import CardEntered, Draw, Event, Pool, Stage, TournamentBegun
from crokiclock.tournament.limits import MAX_DIVISIONS, MAX_NAME_LENGTH
from crokiclock.tournament.plan import Plan
from crokiclock.tournament.sheet import Sheet
from crokiclock.tournament.state import fold


class Division(NamedTuple):
    name: str
    entrants: Sequence[str]
    plan: Plan


def begin(names: Sequence[str], plan: Plan, title: str = "") -> list[Event]:
    """Each name is a player, or a fixed team as in `Cy & Di`."""
    return begin_divisions([Division("", names, plan)], title)


def begin_divisions(
    divisions: Sequence[Division], title: str = "", stage_name: str = "", times_met: TimesMet | None = None
) -> list[Event]:
    """With `times_met`, a part of a round robin prefers the pairs who have met least."""
    checked_names([name for division in divisions for name in division.entrants])
    labels = [checked_label(division.name, "division") for division in divisions]
    if not 0 < len({label.casefold() for label in labels}) == len(labels) <= MAX_DIVISIONS:
        raise Refusal(f"an event has up to {MAX_DIVISIONS} divisions, each with its own name; check the list")
    if len(labels) > 1 and "" in labels:
        raise Refusal(f"{divisions[labels.index('')].entrants[0]} is in no division; give everyone one")
    stage_name = checked_label(stage_name, "stage") or "1"
    pools: list[Pool] = []
    for label, (_, names, plan) in zip(labels, divisions, strict=True):
        entrants = [checked_name(name) for name in names]
        if plan.seed is not None:
            entrants = Random(plan.seed).sample(entrants, len(entrants))
        pools += drawing.new_pools(stage_name, label, entrants, plan, graded=False)
    stage = Stage(stage_name, tuple(pools))
    drawing.check_size(stage, earlier_pairings=0)
    if times_met:
        stage = replace(stage, pools=tuple(_seated_for_variety(pool, times_met) for pool in pools))
    draft = drawing.Draft(first_id=1)
    drawing.draw_stage(draft, stage, game=1, origins={})
    return [TournamentBegun(_checked_title(title), (stage,), 1, draft.finished())]


def _seated_for_variety(pool: Pool, times_met: TimesMet) -> Pool:
    if pool.plan.pairing != "round-robin" or pool.plan.games is None:
        return pool
    return replace(pool, entrants=tuple(seated_for_variety(pool.entrants, pool.plan.games, times_met)))


def begin_from_sheet(sheet: Sheet, plan: Plan, title: str = "") -> list[TournamentBegun]:
    """Takes up a sheet at its first game with a card missing, or its last game if none is.

    The plan gives the preset and the ranking. The sheet gives the rest, unless the plan is Swiss.
    """
    stages, rows = from_sheet.laid_out(sheet, plan)
    draw = Draw(
        added=tuple(row.pairing for row in rows),
        cards=tuple(CardEntered(row.pairing.id, row.card) for row in rows if row.card),
    )
    game = from_sheet.game_to_take_up(stages, rows)
    begun = TournamentBegun(_checked_title(title), stages, game, draw, sheet.shoot_outs)
    if len(stages) > 1:
        begun = replace(begun, stages=from_sheet.with_cuts_as_made(fold([begun]), stages))
    return [begun]


def _checked_title(title: str) -> str:
    if len(title) > MAX_NAME_LENGTH:
        raise Refusal(f"the title is longer than {MAX_NAME_LENGTH} characters; shorten it")
    return " ".join(title.split())
