"""A tournament is a fold over its journal.

Undo is one more event: the journal is folded again without the step that it names. So whatever phones and
boxes have sent since that step is still there afterwards.
"""

from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from typing import assert_never

from crokiclock import Refusal
from crokiclock.tournament import events
from crokiclock.tournament.cards import Card
from crokiclock.tournament.claims import Claims
from crokiclock.tournament.events import Draw, Event, Pool, Stage
from crokiclock.tournament.memo import Memo
from crokiclock.tournament.plan import Plan
from crokiclock.tournament.schedule import Schedule
from crokiclock.tournament.sheet import Pairing, PoolKey, Row, ShootOut

_NO_CLAIMS = Claims()


def fold(journal: Iterable[Event]) -> "Tournament":
    """The tournament that a journal describes. Its first event must be `TournamentBegun`."""
    return Tournament(tuple(journal))


def _undone_in(journal: tuple[Event, ...]) -> frozenset[int]:
    """From the end, since an undo that has itself been undone takes nothing back."""
    undone: set[int] = set()
    for step, event in reversed(list(enumerate(journal))):
        if isinstance(event, events.StepUndone) and step not in undone:
            undone.add(event.step)
    return frozenset(undone)


class Tournament:
    """Never changes once made, so any thread may read it. `after` gives the next one."""

    def __init__(self, journal: tuple[Event, ...]) -> None:
        if not journal or not isinstance(journal[0], events.TournamentBegun):
            raise Refusal("this tournament's journal has lost its beginning; begin again from its sheet")
        self.journal, self.beginning = journal, journal[0]
        self.undone = _undone_in(journal)
        self.title = ""
        self.stages: tuple[Stage, ...] = ()
        self.pools: dict[PoolKey, Pool] = {}  # of all the stages, in their order
        self.game = 1  # the time slot that the room is on
        self.game_started = False
        self.finished = False
        self.entrants: tuple[str, ...] = ()  # everyone who has been here
        self.absent: frozenset[str] = frozenset()
        self.latecomers: frozenset[str] = frozenset()  # who missed some of this stage, and need not catch up
        self.shoot_outs: tuple[ShootOut, ...] = ()
        self.pairings: dict[int, Pairing] = {}
        self.ever_drawn: dict[int, Pairing] = {}  # a box that was out of reach may still play a dropped one
        self.schedule = Schedule(())
        self.memo = Memo()
        self.started_ids: frozenset[int] = frozenset()
        self.claims: dict[int, Claims] = {}
        self.match_revisions: dict[str, int] = {}
        self.match_pairings: dict[str, int] = {}
        for step, event in enumerate(journal):
            if step not in self.undone:
                self._apply(event)
            elif isinstance(event, events.DrawStep) and not isinstance(event, events.PairingCalledOff):
                self.ever_drawn = {pairing.id: pairing for pairing in event.draw.added} | self.ever_drawn

    def after(self, new_events: Iterable[Event]) -> "Tournament":
        added = tuple(new_events)
        if not added:
            return self
        if any(isinstance(event, events.StepUndone) for event in added):
            return Tournament(self.journal + added)
        later = copy(self)
        later.journal = self.journal + added
        later.memo = self.memo.copy()
        later.claims = self.claims.copy()
        later.match_revisions = self.match_revisions.copy()
        later.match_pairings = self.match_pairings.copy()
        for event in added:
            later._apply(event)
        return later

    @property
    def stage(self) -> Stage:
        return self.stages[-1]

    @property
    def next_id(self) -> int:
        return max(self.ever_drawn, default=0) + 1

    @property
    def divisions(self) -> list[str]:
        """Where there are none, the whole field is the one division ""."""
        return list(dict.fromkeys(key.division for key in self.pools))

    def division_of(self, entrant: str) -> str:
        return next((pool.division for pool in self.pools.values() if entrant in pool.entrants), "")

    def plan_of(self, pairing: Pairing) -> Plan:
        """Its pool's. Where partners change, the sides and not the preset say whether it is doubles."""
        plan = self.pools.get(pairing.pool_key, self.stage.pools[0]).plan
        has_partners = len(pairing.a) > 1 or len(pairing.b) > 1
        if has_partners and plan.rules.format != "doubles":
            return replace(plan, rules=replace(plan.rules, format="doubles"))
        if plan.pairing == "partners" and not has_partners:
            return replace(plan, rules=replace(plan.rules, format="singles"))
        return plan

    def pairings_in(self, pool: Pool) -> list[Pairing]:
        """In the order of play."""
        return self.schedule.by_pool.get(pool.key, [])

    def stage_pairings(self) -> list[Pairing]:
        name = self.stage.name
        return [pairing for pairing in self.pairings.values() if pairing.stage == name]

    def claims_on(self, pairing_id: int) -> Claims:
        return self.claims.get(pairing_id, _NO_CLAIMS)

    def card(self, pairing: Pairing) -> Card | None:
        return self.claims[pairing.id].card if pairing.id in self.claims else None

    def row(self, pairing: Pairing) -> Row:
        return Row(pairing, self.card(pairing))

    def is_open(self, pairing: Pairing) -> bool:
        """Whether it still needs a card."""
        return not pairing.is_bye and self.card(pairing) is None

    def is_touched(self, pairing: Pairing) -> bool:
        """Whether it has been played, or a box is playing it."""
        return not pairing.is_bye and (pairing.id in self.started_ids or self.card(pairing) is not None)

    def game_is_under_way(self) -> bool:
        now = self.schedule.by_game.get(self.game, [])
        return self.game_started or any(map(self.is_touched, now))

    def _apply(self, event: Event) -> None:
        match event:
            case events.TournamentBegun():
                self.title = event.title
                self._take_stages(event.stages, event.shoot_outs)
                self._call_game(event.game, event.draw)
            case events.EntrantArrived():
                self._admit(event)
            case events.EntrantLeft():
                self.absent |= {event.name}
                self._redraw(event.draw)
            case events.PairingCalledOff():
                self._redraw(Draw(dropped=(event.pairing_id,)))
            case events.RoomMovedOn():
                self._call_game(event.game, event.draw)
            case events.StageBegun():
                self._set_stages((*self.stages, replace(event.stage, excused=tuple(sorted(self.absent)))))
                self.latecomers = frozenset()
                self._call_game(event.game, event.draw)
            case events.DrawnAgain():
                self._set_stages((*self.stages[:-1], event.stage))
                self._redraw(event.draw)
            case events.SheetMended():
                self._mend(event)
            case events.TournamentFinished():
                self.finished = True
                self._redraw(event.draw)
            case events.CardEntered():
                self._claim(event.pairing_id, self.claims_on(event.pairing_id).with_entered(event.card))
            case events.CardCleared():
                self._claim(event.pairing_id, self.claims_on(event.pairing_id).cleared())
                self.started_ids -= {event.pairing_id}
            case events.CardMoved():
                self._exchange_cards(event)
            case events.ShootOutEntered():
                if any(stage.name == event.shoot_out.stage for stage in self.stages):  # or it was undone
                    self.shoot_outs += (event.shoot_out,)
            case events.RankingChanged():
                self._change_ranking(event)
            case events.GameStarted():
                self.game_started = self.game_started or event.game == self.game
            case events.PairingStarted():
                self.started_ids |= {event.pairing_id}
            case events.PhoneCardReceived():
                self._claim(event.pairing_id, self.claims_on(event.pairing_id).with_phone_card(event.card))
            case events.BoxCardReceived():
                self._take_box_card(event)
            case events.StepUndone():
                pass  # its step was left out of the fold
            case _:
                assert_never(event)

    def _claim(self, pairing_id: int, claims: Claims) -> None:
        self.claims[pairing_id] = claims
        if pairing_id in self.pairings:
            self.memo.forget(self.pairings[pairing_id])

    def _set_stages(self, stages: Iterable[Stage]) -> None:
        self.stages = tuple(stages)
        self.pools = {pool.key: pool for stage in self.stages for pool in stage.pools}
        self.memo = Memo()

    def _take_stages(self, stages: tuple[Stage, ...], shoot_outs: tuple[ShootOut, ...]) -> None:
        self._set_stages(stages)
        self.shoot_outs = shoot_outs
        self.entrants = tuple(dict.fromkeys(name for pool in self.pools.values() for name in pool.entrants))

    def _redraw(self, draw: Draw) -> None:
        """The pairings are replaced and never changed, since earlier tournaments share them."""
        if draw.added or draw.dropped:
            added = {pairing.id: pairing for pairing in draw.added}
            pairings = self.pairings.copy()
            for pairing_id in draw.dropped:
                pairings.pop(pairing_id, None)
            pairings.update(added)
            self.pairings, self.ever_drawn = pairings, self.ever_drawn | added
            self.schedule, self.memo = Schedule(pairings.values()), Memo()
        for entered in draw.cards:
            self._apply(entered)

    def _mend(self, event: events.SheetMended) -> None:
        self._take_stages(event.stages, event.shoot_outs)
        self.absent = frozenset(event.absent)
        for change in event.moved + event.cleared:
            self._apply(change)
        self._redraw(event.draw)
        if event.game != self.game:
            self._call_game(event.game, Draw())

    def _call_game(self, game: int, draw: Draw) -> None:
        self.game, self.game_started = game, False
        self._redraw(draw)

    def _admit(self, event: events.EntrantArrived) -> None:
        if event.name not in self.entrants:
            self.entrants += (event.name,)
        self.absent -= {event.name}
        if event.catches_up:
            self.latecomers -= {event.name}
        else:
            self.latecomers |= {event.name}
        if self.stage.pool_of(event.name) is None and event.pool is not None:
            joined = PoolKey(self.stage.name, event.division, event.pool)
            pools = tuple(
                replace(pool, entrants=(*pool.entrants, event.name)) if pool.key == joined else pool
                for pool in self.stage.pools
            )
            stage = replace(self.stage, pools=pools, excused=(*self.stage.excused, event.name))
            self._set_stages((*self.stages[:-1], stage))
        self._redraw(event.draw)

    def _change_ranking(self, event: events.RankingChanged) -> None:
        def changed(stage: Stage) -> Stage:
            pools = (replace(pool, plan=replace(pool.plan, ranking=event.ranking)) for pool in stage.pools)
            return replace(stage, pools=tuple(pools))

        self._set_stages(changed(stage) if stage.name == event.stage else stage for stage in self.stages)

    def _exchange_cards(self, event: events.CardMoved) -> None:
        moved = {event.to_id: self.claims_on(event.from_id), event.from_id: self.claims_on(event.to_id)}
        for pairing_id, claims in moved.items():
            self._claim(pairing_id, claims.turned() if event.turned else claims)
            self.match_pairings.update(
                (claim.match_id, pairing_id) for claim in claims.received if claim.match_id
            )
        self.started_ids -= set(moved)

    def _take_box_card(self, event: events.BoxCardReceived) -> None:
        pairing_id = self.match_pairings.setdefault(event.match_id, event.pairing_id)
        self.match_revisions[event.match_id] = event.revision
        claims = self.claims_on(pairing_id)
        self._claim(pairing_id, claims.with_box_card(event.match_id, event.card, event.turned))
