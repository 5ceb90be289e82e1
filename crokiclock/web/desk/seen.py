"""The things at a desk that a page's change may rest on, by the names that its `seen` gives them."""

import re

from crokiclock.desk.service import Desk
from crokiclock.tournament import views
from crokiclock.tournament.cards import card_text
from crokiclock.tournament.state import Tournament
from crokiclock.tournament.words import game_name, pairing_name, stage_title
from crokiclock.web.desk import shapes
from crokiclock.web.safe_changes import Seen, revision

Things = dict[str, tuple[object, str]]  # each one's state, and that in words

_CLOCK_IN_WORDS = {
    "ready": "The clock has not been started.",
    "running": "The clock has been started.",
    "stopped": "The clock has been stopped.",
    "called": "Time has been called.",
    "lost": "The clock was lost in a power cut.",
}


def states(desk: Desk) -> dict[str, object]:
    """For a page to send back. A card's state is in its fixture, as `revision`."""
    return {thing: state for thing, (state, _) in _things(desk).items()}


def check_desk(seen: Seen, desk: Desk) -> None:
    for thing, (state, in_words) in _things(desk).items():
        seen.check(thing, state, in_words)


def check_cards(seen: Seen, tournament: Tournament) -> None:
    """On the desk's thread, since a player's phone or a box may send a card at any moment."""
    for thing in seen.states:
        named = re.fullmatch("card ([0-9]{1,9})", thing)
        if named and (pairing := tournament.pairings.get(int(named[1]))):
            found = views.fixture(tournament, pairing)
            cards = [card_text(card) for card in (found.card, *(each.card for each in found.rivals)) if card]
            now = f"The card of {pairing_name(tournament, pairing)} is now {' or '.join(cards) or 'empty'}."
            seen.check(thing, shapes.card_revision(found), now)


def _things(desk: Desk) -> Things:
    snapshot = desk.snapshot
    night, clock = snapshot.night, snapshot.clock
    if night is None or clock is None:
        return {"open night": (None, "No night is open now.")}
    entrants = len(night.tournament.entrants)
    return {
        "open night": (night.origin.id, f"{shapes.title(night)} is open now, with {entrants} entrants."),
        "codes": (revision(desk.card_key.secret), "The boards have new codes, which may have been printed."),
        "clock": (clock.status, _CLOCK_IN_WORDS[clock.status]),
        "added time": (clock.added_ms, f"The time added is now {clock.added_ms / 60_000:g} min."),
    } | _of_the_night(night.tournament)


def _of_the_night(tournament: Tournament) -> Things:
    stage, ranking = tournament.stage, tournament.stage.pools[0].plan.ranking
    progress = (
        "The night is finished." if tournament.finished else f"{stage_title(stage.name)} is being played."
    )
    order = ", then ".join([ranking.by, *ranking.ties])
    return {
        "stage": ([stage.name, tournament.finished], progress),
        "game": (
            tournament.game,
            f"The room is now at {game_name(tournament, stage.name, tournament.game)}.",
        ),
        "ranking": (revision(ranking), f"The ranking is now by {order}."),
        "shoot-outs": (revision(tournament.shoot_outs), "Another shoot-out has been entered or undone."),
    }
