"""Making a tournament agree with its sheet, after someone has corrected that."""

import hashlib
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from itertools import count

from crokiclock.tournament import from_sheet
from crokiclock.tournament.cards import Card
from crokiclock.tournament.events import (
    CardCleared,
    CardEntered,
    CardMoved,
    Draw,
    Pool,
    SheetMended,
    Stage,
)
from crokiclock.tournament.plan import Plan
from crokiclock.tournament.sheet import Pairing, Row, Sheet, ShootOut, distinct
from crokiclock.tournament.state import Tournament


def mend_from_sheet(tournament: Tournament, sheet: Sheet, plan: Plan, digest: str = "") -> list[SheetMended]:
    """A row that is one of the tournament's pairings stays that pairing, with whatever boxes said of it.

    `plan` is for any pool that the sheet adds.
    """
    stages, rows = from_sheet.laid_out(sheet, plan)
    respelt = _respellings(tournament, rows, set(sheet.entrants))
    new_stages = [stage for stage in stages if all(stage.name != old.name for old in tournament.stages)]
    stages = tuple(_stage(tournament, stage, sheet, respelt) for stage in stages)
    draw, moved, cleared = _changes(tournament, rows, _same_pairings(tournament, rows, respelt))
    same_shoot_outs = _by_stage(distinct(tournament.shoot_outs)) == _by_stage(distinct(sheet.shoot_outs))
    if draw == Draw() and not cleared and stages == tournament.stages and same_shoot_outs:
        return []
    is_on_the_same_stage = stages[-1].name == tournament.stage.name
    last_stage_games = [row.pairing.game for row in rows if row.pairing.stage == stages[-1].name]
    stays = is_on_the_same_stage and min(last_stage_games, default=0) <= tournament.game
    absent = {respelt.get(name, name) for name in tournament.absent}.intersection(sheet.entrants)
    mended = SheetMended(
        digest=digest,
        stages=stages,
        game=tournament.game if stays else from_sheet.game_to_take_up(stages, rows),
        draw=draw,
        moved=moved,
        cleared=cleared,
        shoot_outs=sheet.shoot_outs,
        absent=tuple(sorted(absent)),
    )
    if new_stages:
        mended = replace(mended, stages=from_sheet.with_cuts_as_made(tournament.after([mended]), new_stages))
    return [mended]


def digest_of(sheet: Sheet) -> str:
    """The same for one sheet however it was saved."""
    return hashlib.sha256(repr(sheet).encode()).hexdigest()


def _by_stage(shoot_outs: Sequence[ShootOut]) -> list[ShootOut]:
    return sorted(shoot_outs, key=lambda shoot_out: shoot_out.stage)


def _respellings(tournament: Tournament, rows: Sequence[Row], names: set[str]) -> dict[str, str]:
    """For each name that the sheet has lost, the one that has its seat."""
    seats = {
        (pairing.game, pairing.board): pairing for pairing in tournament.pairings.values() if pairing.board
    }
    found: dict[str, str] = {}
    for row in rows:
        old = seats.get((row.pairing.game, row.pairing.board or 0))
        if old and len(old.entrants) == len(row.pairing.entrants):
            for before, after in zip(old.entrants, row.pairing.entrants, strict=True):
                if before not in names and after not in old.entrants:
                    found.setdefault(before, after)
    return found


def _respelt(pairing: Pairing, respelt: Mapping[str, str]) -> Pairing:
    if not any(name in respelt for name in pairing.entrants):
        return pairing
    a, b = (tuple(respelt.get(name, name) for name in side) for side in (pairing.a, pairing.b))
    return replace(pairing, a=a, b=b)


def _same_pairings(
    tournament: Tournament, rows: Sequence[Row], respelt: Mapping[str, str]
) -> dict[int, Pairing]:
    """By a row's id, the pairing that it is: the same sides in the same game, or failing that in any."""
    unmatched = {pairing.id: _respelt(pairing, respelt) for pairing in tournament.schedule.in_order}
    likenesses: list[Callable[[Pairing], Hashable]] = [
        lambda pairing: (pairing.sides, pairing.game),
        lambda pairing: (pairing.sides, pairing.stage),
    ]
    found: dict[int, Pairing] = {}
    for likeness in likenesses:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for pairing in unmatched.values():
            waiting[likeness(pairing)].append(pairing.id)
        for row in rows:
            if row.pairing.id not in found and (alike := waiting.get(likeness(row.pairing))):
                found[row.pairing.id] = unmatched.pop(alike.popleft())
    return found


def _changes(
    tournament: Tournament, rows: Sequence[Row], same: Mapping[int, Pairing]
) -> tuple[Draw, tuple[CardMoved, ...], tuple[CardCleared, ...]]:
    """A box may be playing a pairing as it was. So one whose sides are turned moves to a new id."""
    new_ids = count(tournament.next_id)
    pairings: list[Pairing] = []
    moved, cleared, cards = [], [], []
    for row in rows:
        old = same.get(row.pairing.id)
        is_turned = old is not None and row.pairing.is_reverse_of(old)
        pairing = replace(row.pairing, id=old.id if old and not is_turned else next(new_ids))
        pairings.append(pairing)
        card = tournament.card(old) if old else None
        if old and is_turned:
            moved.append(CardMoved(old.id, pairing.id, turned=True))
            card = card.turned() if card else None
        if row.card and not _is_same_result(row.card, card):
            cards.append(CardEntered(pairing.id, row.card))
        elif card and not row.card:
            cleared.append(CardCleared(pairing.id))
    accounted_for = {pairing.id for pairing in same.values()}
    lost = [pairing for pairing in tournament.pairings.values() if pairing.id not in accounted_for]
    cleared += [CardCleared(pairing.id) for pairing in lost if tournament.card(pairing)]
    return _draw(tournament, pairings, cards), tuple(moved), tuple(cleared)


def _is_same_result(card: Card, other: Card | None) -> bool:
    return other is not None and card.plain() == other.plain()


def _draw(tournament: Tournament, pairings: Sequence[Pairing], cards: Sequence[CardEntered]) -> Draw:
    """Only what differs, but all of a knock-out that differs at all, so that its bracket keeps its order."""
    changed = {pairing.id: pairing for pairing in pairings if tournament.pairings.get(pairing.id) != pairing}
    knock_outs = {pairing.pool_key for pairing in changed.values() if pairing.round_of}
    added = [pairing for pairing in pairings if pairing.id in changed or pairing.pool_key in knock_outs]
    untouched = {pairing.id for pairing in pairings} - {pairing.id for pairing in added}
    return Draw(tuple(added), tuple(sorted(tournament.pairings.keys() - untouched)), tuple(cards))


def _stage(tournament: Tournament, read: Stage, sheet: Sheet, respelt: Mapping[str, str]) -> Stage:
    """What a sheet can't say, such as the preset and the seeds, stays as it was."""
    old = next((stage for stage in tournament.stages if stage.name == read.name), None)
    if old is None:
        return read
    order = [pool.key for pool in old.pools]
    pools = [_pool(tournament, pool, sheet, respelt) for pool in read.pools]
    if all(pool.key in order for pool in pools):
        pools.sort(key=lambda pool: order.index(pool.key))
    excused = tuple(respelt.get(name, name) for name in old.excused)
    known_ties = tuple(tuple(respelt.get(name, name) for name in tied) for tied in old.known_ties)
    return Stage(read.name, tuple(pools), excused, known_ties)


def _pool(tournament: Tournament, read: Pool, sheet: Sheet, respelt: Mapping[str, str]) -> Pool:
    old = tournament.pools.get(read.key)
    if old is None or (old.plan.pairing == "knock-out") != (read.plan.pairing == "knock-out"):
        return read
    seeds = [respelt.get(name, name) for name in old.entrants]
    entrants = tuple(name for name in dict.fromkeys([*seeds, *read.entrants]) if name in read.entrants)
    plan = replace(old.plan, ranking=sheet.rankings.get(read.key, old.plan.ranking))
    graded = read.graded if read.plan.pools > 1 else old.graded
    return replace(old, entrants=entrants, plan=plan, graded=graded)
