"""What a desk's handlers share."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from crokiclock import Refusal
from crokiclock.desk.service import NO_NIGHT, Desk
from crokiclock.desk.snapshot import NightView
from crokiclock.questions import Question, Questions
from crokiclock.store.card_key import CardKey
from crokiclock.tournament.cards import Card, Query
from crokiclock.web.desk.feed import Feed
from crokiclock.web.desk.shapes import CARD_NUMBERS, Json
from crokiclock.web.handlers import Handler, Refused
from crokiclock.worker import TryAgain

Result = TypeVar("Result")


class Served:
    """The desk that the routes serve. It is opened by the first request that needs it."""

    def __init__(self, open_desk: Callable[[], Desk]) -> None:
        self.feed = Feed()
        self.organisers_turn = asyncio.Lock()  # from checking what one of them saw until the change is made
        self.answers: dict[str, tuple[object, Future[bytes]]] = {}  # by path, with what each was made from
        self._open_desk = open_desk
        self._opened: tuple[Desk, CardKey] | None = None

    async def opened(self) -> tuple[Desk, CardKey]:
        if self._opened is None:
            desk = await asyncio.to_thread(self._open_desk)
            await asyncio.wrap_future(desk.opened)
            await asyncio.wrap_future(desk.work(lambda: self._join(desk)))
        assert self._opened
        return self._opened

    def _join(self, desk: Desk) -> None:
        """On the desk's thread, so that two first requests can't both do it."""
        if self._opened is None:
            self.feed.follow(desk)
            self._opened = desk, CardKey(desk.data_dir)


class DeskHandler(Handler):
    served: Served

    async def prepare(self) -> None:
        self.desk, self.card_key = await self.served.opened()

    async def on_desk(self, job: Callable[[], Result]) -> Result:
        return await asyncio.wrap_future(self.desk.work(job))

    def in_the_pages_words(self, error: BaseException | None) -> BaseException | None:
        """A refusal becomes a sentence. A query becomes the question `anyway`."""
        if isinstance(error, Query):
            _, _, way_on = str(error).rpartition(", or ")  # as in "check the card, or keep it as written"
            return Questions([Question("anyway", sentence(str(error)), _capitalised(way_on))])
        if isinstance(error, Refusal) and not isinstance(error, Questions):
            return Refused(503 if isinstance(error, TryAgain) else 400, sentence(str(error)))
        return error

    def night(self) -> NightView:
        night = self.desk.snapshot.night
        if night is None:
            raise Refused(404, sentence(NO_NIGHT))
        return night

    def number_in_query(self, name: str) -> int:
        text = self.get_query_argument(name, "")
        if not (text.isascii() and text.isdigit() and len(text) < 10):
            raise Refusal(f"Say which {name} by its number, such as {name}=1.")
        return int(text)


def card_from(fields: Json) -> Card:
    """Whatever is given it is checked by the request that takes the card."""
    numbers: Json = {name: fields.get(name) for name in CARD_NUMBERS}
    return Card(**numbers, winner=fields.get("winner"), forfeit=fields.get("forfeit"))


def sentence(text: str) -> str:
    return "\n".join(f"{_capitalised(line).rstrip('.')}." for line in text.splitlines())


def _capitalised(text: str) -> str:
    """`str.capitalize` would lower the capitals of any names."""
    return text[:1].upper() + text[1:]
