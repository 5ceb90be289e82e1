"""Cards, from a player's phone, from a box and from the organiser."""

from crokiclock import Refusal
from crokiclock.tournament import events, views
from crokiclock.tournament.cards import Card, Forfeiter, Query, as_it_counts, forfeit_card
from crokiclock.tournament.events import Event
from crokiclock.tournament.limits import MAX_CARDS_FROM_PHONES, MAX_NAME_LENGTH
from crokiclock.tournament.requests.checks import check_not_finished, drawn_pairing
from crokiclock.tournament.sheet import Pairing
from crokiclock.tournament.state import Tournament
from crokiclock.tournament.words import game_name, pairing_name


def pairing_at(tournament: Tournament, game: int, board: int) -> Pairing:
    for pairing in tournament.schedule.by_game.get(game, []):
        if pairing.board == board and not pairing.is_bye:
            return pairing
    raise Refusal(f"nobody is drawn at board {board} in game {game}; check both numbers against the sheet")


def phone_card(tournament: Tournament, pairing_id: int, card: Card, anyway: bool = False) -> list[Event]:
    """Fills an open game. A different card for a filled one is kept beside it, and changes no standings."""
    card.check()
    pairing = drawn_pairing(tournament, pairing_id)
    claims = tournament.claims_on(pairing_id)
    if card == claims.card or any(claim.card == card for claim in claims.live):
        return []
    check_not_finished(tournament)
    if pairing.game > tournament.game:
        game = game_name(tournament, pairing.stage, pairing.game)
        raise Refusal(f"{game} has not been called yet; send its card when it has")
    if claims.entered or pairing.stage != tournament.stage.name:
        raise Refusal(f"{pairing_name(tournament, pairing)} is closed; ask the organiser to change its card")
    if card.forfeit:
        raise Refusal("only the organiser can mark a forfeit; ask them to")
    if card.winner and card.a_points != card.b_points and tournament.plan_of(pairing).rules.game_count == 1:
        raise Refusal("the points already say who won; name a winner only for a drawn game")
    if sum(claim.source == "phone" for claim in claims.live) >= MAX_CARDS_FROM_PHONES:
        raise Refusal(
            f"{pairing_name(tournament, pairing)} has several different cards already; see the organiser"
        )
    _query_card(tournament, pairing, card, anyway)
    return [events.PhoneCardReceived(pairing_id, card)]


def box_card(
    tournament: Tournament, pairing_id: int, match_id: str, revision: int, card: Card | None
) -> list[Event]:
    """A box's result, with its sides as in the pairing that it was given. None withdraws the result.

    Only a higher revision than the last is news. A pairing that was drawn again while the box played it is
    no reason to lose a result: the card goes to the same sides' open pairing, or else among the strays.
    """
    if not 0 < len(match_id) <= MAX_NAME_LENGTH or type(revision) is not int or revision < 0:
        raise Refusal("a box's card needs its match's id and a revision from 0 up; update the box")
    if card:
        card.check()
    if revision <= tournament.match_revisions.get(match_id, -1):
        return []
    played = tournament.ever_drawn.get(pairing_id)
    if played is None or played.is_bye:
        raise Refusal("this tournament never drew that pairing; enter the card by hand if it belongs here")
    target = played if pairing_id in tournament.pairings else _redrawn_as(tournament, played)
    return [events.BoxCardReceived(target.id, match_id, revision, card, turned=played.is_reverse_of(target))]


def _redrawn_as(tournament: Tournament, dropped: Pairing) -> Pairing:
    same_sides = (
        pairing
        for pairing in tournament.pairings.values()
        if pairing.stage == dropped.stage and pairing.sides == dropped.sides and tournament.is_open(pairing)
    )
    return min(same_sides, key=lambda pairing: pairing.game, default=dropped)


def enter_card(tournament: Tournament, pairing_id: int, card: Card, anyway: bool = False) -> list[Event]:
    """The organiser enters or corrects any card. To choose between two cards, enter the one chosen."""
    card.check()
    pairing = drawn_pairing(tournament, pairing_id)
    card = as_it_counts(card, tournament.plan_of(pairing).rules)
    claims = tournament.claims_on(pairing_id)
    if card == claims.entered and not claims.rivals:
        return []
    _query_card(tournament, pairing, card, anyway)
    return [events.CardEntered(pairing_id, card)]


def _query_card(tournament: Tournament, pairing: Pairing, card: Card, anyway: bool) -> None:
    doubt = views.doubt(tournament, pairing, card)
    if doubt and not anyway:
        raise Query(f"{doubt}; check the card, or keep it as written")


def forfeit(tournament: Tournament, pairing_id: int, by: Forfeiter) -> list[Event]:
    """`by` is the side that did not play. The other gets the plan's points for a forfeit, and no 20s."""
    pairing = drawn_pairing(tournament, pairing_id)
    if by == "both" and pairing.round_of:
        raise Refusal("a knock-out game needs a winner; mark a forfeit by one side")
    points = tournament.plan_of(pairing).walkover_points
    return enter_card(tournament, pairing_id, forfeit_card(by, points))


def clear_card(tournament: Tournament, pairing_id: int) -> list[Event]:
    """Opens a pairing again, or throws away a stray card. What a box sends for that match stays out."""
    pairing = _pairing_or_stray(tournament, pairing_id)
    return [events.CardCleared(pairing_id)] if tournament.card(pairing) else []


def move_card(tournament: Tournament, from_id: int, to_id: int) -> list[Event]:
    """For a card under the wrong pairing. If the other has one too they change places.

    A side that is in both pairings keeps its own score.
    """
    source = _pairing_or_stray(tournament, from_id)
    target = drawn_pairing(tournament, to_id)
    if tournament.card(source) is None:
        raise Refusal(f"{pairing_name(tournament, source)} has no card to move; pick one that has")
    if from_id not in tournament.pairings and tournament.card(target):
        raise Refusal(f"{pairing_name(tournament, target)} already has a card; clear that one first")
    return [] if from_id == to_id else [events.CardMoved(from_id, to_id, source.is_reverse_of(target))]


def _pairing_or_stray(tournament: Tournament, pairing_id: int) -> Pairing:
    is_stray = pairing_id in tournament.claims and pairing_id not in tournament.pairings
    return tournament.ever_drawn[pairing_id] if is_stray else drawn_pairing(tournament, pairing_id)


def call_off(tournament: Tournament, pairing_id: int) -> list[Event]:
    """Takes out a pairing that will never be played, so that its card is no longer missing."""
    pairing = drawn_pairing(tournament, pairing_id)
    if pairing.round_of:
        raise Refusal("a knock-out game needs a winner; mark a forfeit instead")
    if tournament.card(pairing):
        raise Refusal(f"{pairing_name(tournament, pairing)} has a card; clear that first")
    return [events.PairingCalledOff(pairing_id)]
