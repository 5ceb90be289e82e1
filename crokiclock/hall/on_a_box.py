"""A box may run a night on its own desk, open a hall for that desk, or join another desk's hall."""

from crokiclock.hall import notes
from crokiclock.hall.hosting import Hosting
from crokiclock.hall.membership import Membership
from crokiclock.runtime.assemble import Parts
from crokiclock.runtime.own_desk import OwnDesk
from crokiclock.runtime.port import Port
from crokiclock.runtime.service import Service
from crokiclock.settings import hall_address
from crokiclock.settings.values import LOOPBACK


class BoxHall:
    """A broker of the box's own listens on `host`. `flag` is --hall, which goes over what is remembered."""

    def __init__(self, box: Port, parts: Parts, host: str = LOOPBACK, flag: str | None = None) -> None:
        remembered = notes.hall_to_join(box.data_dir, box.snapshot.settings.hall)
        self.desk = OwnDesk(box, parts)
        self.membership = Membership(box, self.desk, remembered if flag is None else hall_address.read(flag))
        self.hosting = Hosting(self.desk.open, box.data_dir, host, box.right_of_way)
        self.services: list[Service] = [self.desk, self.membership, self.hosting]
