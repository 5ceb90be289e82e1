"""A board's link, as in `/card#3-5f0c2a91d47be608`, fills in that board's open games and does nothing else.

The links are given only to the organiser, unless the organiser chooses to show them on the public pages.
"""

import asyncio
import io
import re
from collections.abc import Sequence

from crokiclock import Refusal
from crokiclock.tournament import requests, views
from crokiclock.tournament.events import Event
from crokiclock.tournament.limits import MAX_BOARDS
from crokiclock.tournament.state import Tournament
from crokiclock.web.desk import shapes
from crokiclock.web.desk.base import DeskHandler, card_from
from crokiclock.web.desk.seen import check_cards
from crokiclock.web.fields import with_fields
from crokiclock.web.guarded import Guarded, OwnSiteOnly
from crokiclock.web.handlers import MEDIA_TYPES, Refused

THIS_COMPUTER = ("localhost", "127.0.0.1", "[::1]")


class BoardCard(OwnSiteOnly, DeskHandler):
    def get(self) -> None:
        board, night = self._board_of(self.get_query_argument("link", "")), self.night()
        tournament = night.tournament
        games = [shapes.fixture(tournament, found) for found in _games_to_fill(tournament, board)]
        self.write({"board": board, "night": night.origin.id, "game": tournament.game, "games": games})

    @with_fields
    async def post(self, *, link: str = "") -> None:
        await self._take_card(self._board_of(link))

    @with_fields
    async def _take_card(self, board: int, *, night: str, pairing: int) -> None:
        card = card_from(self.json)

        def fill(tournament: Tournament) -> Sequence[Event]:
            allowed = {found.pairing.id for found in _games_to_fill(tournament, board, pairing)}
            if pairing not in allowed:
                raise Refusal("that game is not open at this board; reload the page, or see the organiser")
            if card != tournament.claims_on(pairing).card:
                check_cards(self.seen, tournament)
            return requests.phone_card(tournament, pairing, card, self.anyway)

        await asyncio.wrap_future(self.desk.ask(fill, night))
        counted = self.night().tournament.claims_on(pairing).card
        self.write({"counts": counted == card, "card": shapes.card(counted)})

    def _board_of(self, link: str) -> int:
        found = re.fullmatch("([0-9]{1,3})-(.*)", link)
        if not found or not self.desk.card_key.accepts(int(found[1]), found[2]):
            raise Refused(
                403, "This link is not a board's, or is an old one. Ask the organiser for the code."
            )
        return int(found[1])


def _games_to_fill(tournament: Tournament, board: int, sent_id: int | None = None) -> list[views.Fixture]:
    """The board's present game, and its earlier ones in this stage that have no card.

    A card may also be sent for the game before, which another phone may have filled a moment ago.
    """
    pairings = (
        pairing
        for pairing in tournament.stage_pairings()
        if pairing.board == board and pairing.game <= tournament.game and not pairing.is_bye
    )
    wanted = [
        pairing
        for pairing in pairings
        if pairing.game == tournament.game
        or tournament.is_open(pairing)
        or (pairing.id == sent_id and pairing.game == tournament.game - 1)
    ]
    wanted.sort(key=lambda pairing: pairing.game)
    return [] if tournament.finished else [views.fixture(tournament, pairing) for pairing in wanted]


class _Codes(DeskHandler):
    def room_address(self) -> str:
        """A page that is open on the desk's own computer must not send phones to their own."""
        if self.request.host_name in THIS_COMPUTER and (host := self.settings.get("room_host")):
            _, port = self.connection.socket.getsockname()
            return f"http://{host}:{port}"
        return f"http://{self.request.host}"

    async def board_path(self) -> str:
        board = self.number_in_query("board") or 0
        if not 1 <= board <= MAX_BOARDS:
            raise Refusal(f"Boards are numbered from 1 to {MAX_BOARDS}.")
        code = await self.on_desk(lambda: self.desk.card_key.code_for(board))
        return f"/card#{board}-{code}"

    async def write_code(self, path: str) -> None:
        link = self.room_address() + path
        picture = await self.on_desk(lambda: _qr_code(link))
        self.set_header("Content-Type", MEDIA_TYPES[".svg"])
        self.write(picture)


def _qr_code(link: str) -> bytes:
    import segno  # only those who show a code pay for it

    picture = io.BytesIO()
    segno.make_qr(link, error="m").save(picture, kind="svg", light="white", border=3, omitsize=True)
    return picture.getvalue()


class RoomCode(_Codes):
    """The picture that leads to the players' page, or with `?as=text` its address."""

    async def get(self) -> None:
        if self.get_query_argument("as", "") == "text":
            self.write({"address": self.room_address()})
        else:
            await self.write_code("/me")


class _BoardCode(_Codes):
    """A board's code as a picture, or with `?as=link` a way straight to its page."""

    async def get(self) -> None:
        if self.get_query_argument("as", "") == "link":
            self.redirect(await self.board_path())
        else:
            await self.write_code(await self.board_path())


class OrganisersBoardCode(Guarded, _BoardCode):
    pass


class ShownBoardCode(_BoardCode):
    async def get(self) -> None:
        if not self.desk.snapshot.shows_codes:
            raise Refused(403, "The organiser is not showing the boards' codes. Scan the one at your board.")
        await super().get()
