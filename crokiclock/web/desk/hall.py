"""The route behind the organiser's "Open the hall"."""

import asyncio
from dataclasses import replace

from crokiclock.hall.hosting import Hosting
from crokiclock.web import network
from crokiclock.web.fields import with_fields
from crokiclock.web.guarded import Guarded


class HostedHall(Guarded):
    """This is the one place that gives the password out."""

    hosting: Hosting

    def get(self) -> None:
        address, is_up, problem, has_moved = self.hosting.status
        if address:
            address = replace(address, host=network.reachable_as(address.host))
        self.write(
            {
                "open": address is not None,
                "up": is_up,
                "address": address and address.with_password(),
                "problem": problem,
                "moved": has_moved,
            }
        )

    @with_fields
    async def post(self, *, open: bool) -> None:
        await asyncio.wrap_future(self.hosting.open() if open else self.hosting.close_hall())
        self.get()
