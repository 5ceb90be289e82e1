"""A menu that is made from a table of ids, and from the items that are on offer."""

from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from functools import partial

from crokiclock.app.session import Session
from crokiclock.ui.menus.arrangements import ARRANGEMENTS, Arrangement, Group
from crokiclock.ui.pages import Item, Menu, opens

OnOffer = Callable[[], Sequence[Item]]


def arrangement(session: Session) -> Arrangement:
    return ARRANGEMENTS[session.preferences.menus]


class GroupMenu(Menu):
    def __init__(self, group: Group, on_offer: OnOffer) -> None:
        self.group, self._on_offer = group, on_offer
        ids = [item.id for item in self._arranged()]
        start_at = next((wanted for wanted in group.start_at if wanted in ids), "")
        super().__init__(group.title, self._arranged, start_at)

    def _arranged(self) -> list[Item]:
        on_offer, items = self._on_offer(), []
        for row in self.group.rows:
            if isinstance(row, Group):
                items.append(opens(row.id, row.title, partial(self._menu_of, row)))
            else:
                items += [item for item in on_offer if fnmatchcase(item.id, row)]
        return items

    def _menu_of(self, inner: Group) -> "GroupMenu":
        return GroupMenu(inner, self._on_offer)
