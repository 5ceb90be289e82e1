"""All that has been said about one pairing's result, and which card counts.

The organiser's card counts. Without one, the first card to arrive counts, and any other is kept beside it.
"""

from dataclasses import dataclass, replace
from typing import Literal

from crokiclock.tournament.cards import Card

Source = Literal["organiser", "box", "phone"]


@dataclass(frozen=True)
class Claim:
    """A card from a phone, or the latest revision of one from a box."""

    card: Card | None  # None once a box has withdrawn it
    match_id: str | None = None  # None from a phone
    turned: bool = False  # whether the box has the sides the other way round
    # Overruled: the organiser has since entered a card. Struck: the organiser cleared this one.
    status: Literal["live", "overruled", "struck"] = "live"

    @property
    def source(self) -> Source:
        return "phone" if self.match_id is None else "box"


@dataclass(frozen=True)
class Claims:
    entered: Card | None = None  # by the organiser
    received: tuple[Claim, ...] = ()

    @property
    def live(self) -> list[Claim]:
        return [claim for claim in self.received if claim.card and claim.status == "live"]

    @property
    def card(self) -> Card | None:
        return self.entered or next((claim.card for claim in self.live), None)

    @property
    def source(self) -> Source | None:
        return "organiser" if self.entered else next((claim.source for claim in self.live), None)

    @property
    def rivals(self) -> list[Claim]:
        """Cards that differ from the one that counts, and wait for the organiser to choose."""
        return [claim for claim in self.live if claim.card and not claim.card.bears_out(self.card)]

    @property
    def overruled(self) -> list[Claim]:
        """Boxes' cards that differ from what the organiser decided."""
        decided = (claim for claim in self.received if claim.status != "live")
        return [claim for claim in decided if claim.card and not claim.card.bears_out(self.card)]

    def with_entered(self, card: Card) -> "Claims":
        boxes = [claim for claim in self.received if claim.source == "box"]
        overruled = [
            replace(claim, status="overruled") if claim.status == "live" else claim for claim in boxes
        ]
        return Claims(card, tuple(overruled))

    def cleared(self) -> "Claims":
        return Claims(
            None, tuple(replace(claim, status="struck") for claim in self.received if claim.source == "box")
        )

    def with_phone_card(self, card: Card) -> "Claims":
        return replace(self, received=(*self.received, Claim(card)))

    def with_box_card(self, match_id: str, card: Card | None, turned: bool) -> "Claims":
        """A later revision takes the place of the earlier one. One that was cleared stays out.

        The organiser's own card still counts, but was entered without seeing a new score, which is a rival.
        """
        received = list(self.received)
        if not any(claim.match_id == match_id for claim in received):
            received.append(Claim(None, match_id, turned))
        for index, claim in enumerate(received):
            if claim.match_id == match_id:
                revised = _turned(card) if claim.turned else card
                is_reopened = claim.status == "overruled" and revised != claim.card
                received[index] = replace(claim, card=revised, status="live" if is_reopened else claim.status)
        return replace(self, received=tuple(received))

    def turned(self) -> "Claims":
        received = (
            replace(claim, card=_turned(claim.card), turned=not claim.turned) for claim in self.received
        )
        return Claims(_turned(self.entered), tuple(received))


def _turned(card: Card | None) -> Card | None:
    return card.turned() if card else None
