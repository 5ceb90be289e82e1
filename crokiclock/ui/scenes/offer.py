"""The start screen of a club night: who is due at this board."""

from dataclasses import replace

from crokiclock.app.club.place import Club
from crokiclock.app.session import Session
from crokiclock.engine.sides import A, B
from crokiclock.protocol.board_state import GameOffer
from crokiclock.ui import words
from crokiclock.ui.scenes import start
from crokiclock.ui.views import Header, OfferView, View


def view(session: Session, club: Club, now: int) -> View:
    if session.offer:
        return _offer_view(club, session.offer, now)
    friendly = start.view(session)
    if club.offer:
        return replace(friendly, hint="Friendly: not in the table")
    if club.needs_a_board:
        return replace(friendly, hint="Click: choose this board")
    if club.room:
        return replace(friendly, hint="Click: standings and menu")
    return friendly


def _offer_view(club: Club, offer: GameOffer, now: int) -> View:
    setup, game = offer.setup, offer.booking.game
    time_limit = words.countdown(setup.rules.game_time_ms) if setup.rules.game_time_ms else ""
    return OfferView(
        Header(
            f"Board {club.board}", f"Game {game}", time_limit if club.is_called(offer.booking) else "next"
        ),
        "Dial: friendly  Click: menu",
        names=(words.name(setup.side_name(A)), words.name(setup.side_name(B))),
        rules=words.title(setup.preset),
        prompt=_prompt(club, offer, now),
    )


def _prompt(club: Club, offer: GameOffer, now: int) -> str:
    starter = words.name(offer.setup.seat_name(offer.setup.starter))
    if wait_ms := club.until_start_ms(now):
        return f"{starter} starts in {words.seconds_left(wait_ms)}"
    return f"{starter} starts. Slap to go"
