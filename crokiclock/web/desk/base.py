"""What a desk's handlers share."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from crokiclock.desk.service import NO_NIGHT, Desk
from crokiclock.desk.snapshot import NightView
from crokiclock.tournament.cards import Card
from crokiclock.web.desk.feed import Feed
from crokiclock.web.desk.shapes import CARD_NUMBERS, Json
from crokiclock.web.handlers import Handler, Refused, sentence

Result = TypeVar("Result")


class Served:
    """The desk that the routes serve. It is opened by the first request that needs it."""

    def __init__(self, open_desk: Callable[[], Desk]) -> None:
        self.feed = Feed()
        self.organisers_turn = asyncio.Lock()  # from checking what one of them saw until the change is made
        self.answers: dict[str, tuple[object, Future[bytes]]] = {}  # by path, with what each was made from
        self._open_desk = open_desk

    async def opened(self) -> Desk:
        if desk := self.feed.desk:
            return desk
        desk = await asyncio.to_thread(self._open_desk)
        await asyncio.wrap_future(desk.opened)
        await asyncio.wrap_future(desk.work(lambda: self.feed.follow(desk)))
        return desk


class DeskHandler(Handler):
    served: Served

    async def prepare(self) -> None:
        self.desk = await self.served.opened()

    async def on_desk(self, job: Callable[[], Result]) -> Result:
        return await asyncio.wrap_future(self.desk.work(job))

    def night(self) -> NightView:
        night = self.desk.snapshot.night
        if night is None:
            raise Refused(404, sentence(NO_NIGHT))
        return night


def card_from(fields: Json) -> Card:
    """Whatever is given it is checked by the request that takes the card."""
    numbers: Json = {name: fields.get(name) for name in CARD_NUMBERS}
    return Card(**numbers, winner=fields.get("winner"), forfeit=fields.get("forfeit"))
