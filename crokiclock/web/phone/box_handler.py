"""How a route reaches the running box: by commands, which its loop carries out between gestures."""

import asyncio
from functools import partial

from crokiclock.app.command import Command, Result
from crokiclock.app.commands.phones import PhoneChange
from crokiclock.app.session import Session
from crokiclock.runtime.port import Port
from crokiclock.web.guarded import Guarded
from crokiclock.web.handlers import Refused
from crokiclock.web.safe_changes import Seen

NOT_SAVED = "The box has made the change, but can't save it: its card is full or read-only. It keeps trying."


async def ask(box: Port, command: Command[Result]) -> Result:
    return await asyncio.wrap_future(box.ask(command))


async def until_saved(box: Port) -> None:
    if not await asyncio.wrap_future(box.saved()):
        raise Refused(507, NOT_SAVED)


class BoxHandler(Guarded):
    """Its route gives it the box: url(path, Handler, {"box": box})."""

    box: Port

    async def ask(self, command: Command[Result]) -> Result:
        return await ask(self.box, command)

    async def change(self, command: Command[Result]) -> Result:
        """Returns once the change is on the disk, so that what a page calls saved outlives the plug."""
        result = await self.ask(PhoneChange(command, check=partial(self.check_seen, self.seen)))
        await until_saved(self.box)
        return result

    def check_seen(self, seen: Seen, session: Session) -> None:
        """Checks all that this route's changes may rest on. It runs on the loop, just before the change."""
