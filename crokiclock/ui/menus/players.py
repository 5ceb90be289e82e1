"""Choosing who sits where: for the next match, the one on the box, or a past one."""

from collections.abc import Callable
from functools import partial

from crokiclock.app.command import Command
from crokiclock.app.session import Session
from crokiclock.engine.match import Match
from crokiclock.ui import words
from crokiclock.ui.menus.edit_players import edit_players
from crokiclock.ui.menus.group import GroupMenu, OnOffer, arrangement
from crokiclock.ui.menus.picker import finder, is_long, picker
from crokiclock.ui.pages import Back, Item, Move, Page, opens

SeatCommand = Callable[[int, str], Command[None]]  # from a seat and a name to record


def players_menu(
    session: Session, match: Callable[[], Match], command: SeatCommand, more: OnOffer = list
) -> Page:
    """`match` gives the match as it now is, and `command` makes what seats a player in it."""
    return _SeatsMenu(session, match, command, more)


class _SeatsMenu(GroupMenu):
    def __init__(
        self, session: Session, match: Callable[[], Match], command: SeatCommand, more: OnOffer
    ) -> None:
        self._session, self._match, self._command = session, match, command
        super().__init__(arrangement(session).players, lambda: [*self._all_items(), *more()])

    def _seats(self) -> tuple[int, ...]:
        """From left to right, as on the card."""
        match = self._match()
        left, right = match.left_to_right
        return match.rules.seats(left) + match.rules.seats(right)

    def _label(self, seat: int) -> str:
        match = self._match()
        return words.name(match.setup.as_seated(match.swapped).place_name(seat))

    def _all_items(self) -> list[Item]:
        players, items = self._match().setup.players, []
        for seat in self._seats():
            seated = words.name(players[seat] or "-")
            items.append(opens(f"seat-{seat}", self._label(seat), partial(self._picker, seat), seated))
        if is_long(self._session.roster.on_offer):
            for seat in self._seats():
                items.append(
                    opens(f"find-{seat}", f"Find for {self._label(seat)}", partial(self._finder, seat))
                )
        items.append(opens("edit", "Edit players", partial(edit_players, self._session)))
        return items

    def _places(self) -> dict[str, str]:
        players = self._match().setup.players
        return {players[seat]: self._label(seat) for seat in self._seats()}

    def _picker(self, seat: int) -> Page:
        seated = self._match().setup.players[seat]
        return picker(self._session, self._label(seat), partial(self._pick, seat), seated, self._places())

    def _finder(self, seat: int) -> Page:
        return finder(self._session, self._label(seat), partial(self._pick, seat), self._places())

    def _pick(self, seat: int, recorded_name: str) -> Move:
        self._session.run(self._command(seat, recorded_name))
        if seat != self._seats()[-1]:
            self.turn(1)  # on to the next seat
        return Back()
