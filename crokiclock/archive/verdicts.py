"""What a desk has decided about each pairing: from the night's journal, or else from the rulings it sent."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from crokiclock.archive.reading import MatchCopy, NightCopy, RulingsCopy
from crokiclock.archive.sources import Source
from crokiclock.engine.clock import Clock
from crokiclock.engine.setup import MatchSetup, Origin
from crokiclock.engine.sides import A
from crokiclock.store.night_file import origin_of
from crokiclock.tournament.cards import Card
from crokiclock.tournament.claims import Claim
from crokiclock.tournament.seating import seats

_NO_CLOCK = Clock(off=True)


class Verdict(NamedTuple):
    """Sides are as they were drawn."""

    source: Source
    origin: Origin  # of the game that the card stands for
    pairing_id: int
    game: int
    setup: MatchSetup
    card: Card | None
    claims: dict[str, Claim]  # by match id: the boxes' cards that the desk has seen
    is_void: bool = False  # it was called off, or its night is left out

    @property
    def played_card(self) -> Card | None:
        """A forfeit is no game."""
        return None if self.is_void or self.card is None or self.card.forfeit else self.card


def verdicts_of_night(night: NightCopy) -> list[Verdict]:
    """In the order in which their cards came in, so that a later card leaves the numbers alone."""
    tournament, verdicts = night.tournament, []
    for pairing_id in dict.fromkeys([*tournament.claims, *tournament.ever_drawn]):
        pairing = tournament.pairings.get(pairing_id) or tournament.ever_drawn.get(pairing_id)
        if pairing is None or pairing.is_bye:
            continue
        plan, claims = tournament.plan_of(pairing), tournament.claims_on(pairing_id)
        players = seats(pairing, plan.rules)
        verdict = Verdict(
            source=night.source,
            origin=replace(origin_of(night.origin, pairing), id=f"{night.origin.id}-{pairing_id}"),
            pairing_id=pairing_id,
            game=pairing.game,
            setup=MatchSetup(plan.preset, plan.rules, "off", _NO_CLOCK, ("Left", "Right"), players, A),
            card=claims.card,
            claims={claim.match_id: claim for claim in claims.received if claim.match_id},
            is_void=night.left_out or pairing_id not in tournament.pairings,
        )
        verdicts.append(verdict)
    return verdicts


def verdicts_of_rulings(copies: Sequence[RulingsCopy], matches: Sequence[MatchCopy]) -> list[Verdict]:
    """All else that is known of a pairing is in the first line of a match that was played for it."""
    rulings = {
        ruling.match_id: (copy.source, ruling.card) for copy in copies for ruling in copy.rulings.rulings
    }
    verdicts: dict[int, Verdict] = {}
    for start in (match.start for match in matches):
        if start is None or start.booking is None or start.origin.id not in rulings:
            continue
        (source, card), booking = rulings[start.origin.id], start.booking
        earlier = verdicts.get(booking.pairing_id)
        claim = Claim(None, start.origin.id, status="overruled" if card else "struck")
        verdicts[booking.pairing_id] = Verdict(
            source=source,
            origin=replace(start.origin, id=f"{booking.night_id}-{booking.pairing_id}"),
            pairing_id=booking.pairing_id,
            game=booking.game,
            setup=replace(start.setup, clock_name="off", clock=_NO_CLOCK),
            card=card,
            claims={**(earlier.claims if earlier else {}), start.origin.id: claim},
        )
    return list(verdicts.values())
