"""The panel's part in following the room: which pages give way to it, and the offer's place on the dial."""

from crokiclock.app.alarms import Alarms
from crokiclock.app.club.follower import Follower, OpenPage
from crokiclock.app.club.place import Club
from crokiclock.app.commands.club import WantFriendly
from crokiclock.app.commands.dial import ChoosePreset
from crokiclock.app.session import Session
from crokiclock.ui.menus.club import NightList
from crokiclock.ui.navigator import Navigator
from crokiclock.ui.pages import clamp
from crokiclock.ui.scenes import offer
from crokiclock.ui.views import View


class RoomFollower:
    def __init__(self, session: Session, club: Club, navigator: Navigator, alarms: Alarms) -> None:
        self._session, self._club, self._navigator, self._alarms = session, club, navigator, alarms
        self.follower = Follower(session, club)
        self._called_game: tuple[str, int] | None = None  # with its night's id
        self._offers_place = 0  # on the dial: it lies just before the preset with this place

    @property
    def has_offer(self) -> bool:
        """Whether or not it has been set aside."""
        return self._club.offer is not None

    def start_view(self, now: int) -> View:
        return offer.view(self._session, self._club, now)

    def follow(self, now: int) -> None:
        self._wake_for_a_new_game(now)
        followed = self.follower.follow(now, self._open_page())
        if followed.has_another_match:
            self._navigator.menus.clear()
            self._alarms.touch(self._session.now)
        if followed.notice:
            self._navigator.say(followed.notice)

    def _open_page(self) -> OpenPage:
        menus = self._navigator.menus
        if menus and isinstance(menus[-1], NightList):
            return "list"
        return "menu" if menus or self._navigator.practice_page else "none"

    def dial(self, detents: int) -> None:
        """On the start screen the offer lies among the presets, so a turn back finds it again."""
        session, presets = self._session, self._session.preferences.on_the_dial
        chosen, is_on_the_offer = session.preferences.preset.value, not self._club.friendly_wanted
        if is_on_the_offer:
            self._offers_place = presets.index(chosen)
        stops = [*presets[: self._offers_place], None, *presets[self._offers_place :]]  # None is the offer
        place = stops.index(None if is_on_the_offer else chosen)
        preset = stops[clamp(place + detents, len(stops))]
        if preset is None:
            session.do(WantFriendly(False))
        else:
            session.do(WantFriendly(True))
            session.do(ChoosePreset(preset))

    def set_offer_aside(self) -> None:
        presets = self._session.preferences.on_the_dial
        self._offers_place = presets.index(self._session.preferences.preset.value)
        self._session.do(WantFriendly(True))
        self.follower.touch(self._session.now)

    def _wake_for_a_new_game(self, now: int) -> None:
        """The code that paired the organiser's phone may still be on show, and would hide the offer."""
        room, code = self._club.room, self._session.pairing_code
        game = (room.night_id, room.game) if room else None
        if game not in (None, self._called_game):
            self._alarms.touch(now)
            page = self._navigator.page
            if code and code.phones_paired and page and page.shows_pairing_code:
                self._navigator.menus.clear()
        self._called_game = game
