"""When the room may change what is on the box: never during a game, nor under someone's hands."""

from crokiclock.app.alarms import Alarms
from crokiclock.app.club.place import Club
from crokiclock.app.commands.club import CatchUpOutbox, WantFriendly
from crokiclock.app.commands.corrections import Undo
from crokiclock.app.commands.lifecycle import PutMatchAway
from crokiclock.app.commands.next_match import ChoosePreset
from crokiclock.app.commands.room_clock import FollowRoomClock, JoinRoomGame
from crokiclock.app.session import Session
from crokiclock.engine.events import MatchStarted
from crokiclock.tournament.room_clock import RoomClock
from crokiclock.ui.menus.club import NightList
from crokiclock.ui.navigator import Navigator
from crokiclock.ui.pages import clamp

READING_MS = 10_000  # a final card or a list is left for this long after the last touch
WORKING_MS = 60_000  # and a menu, a practice, or a friendly game that is being dialled


class RoomFollower:
    """Compares the box with what the desk last said, and runs the commands that bring it into line."""

    def __init__(self, session: Session, club: Club, navigator: Navigator, alarms: Alarms) -> None:
        self._session, self._club, self._navigator, self._alarms = session, club, navigator, alarms
        self._now = session.now  # never goes back, though a gesture's stamp may
        self._touched_at: int | None = None
        self._joined: tuple[str, int] | None = None  # a start's id, and the pairing that was played to it
        self._unattended_id = ""  # of a match that the room began, until someone touches the box
        self._told_of_start = ""  # the id of the last start that a notice has announced
        self._called_game: tuple[str, int] | None = None  # with its night's id
        self._offers_place = 0  # on the dial: it lies just before the preset with this place

    @property
    def has_offer(self) -> bool:
        """Whether or not it has been set aside."""
        return self._club.offer is not None

    def touch(self, at: int) -> None:
        self._touched_at, self._unattended_id = at, ""

    def due(self) -> int | None:
        """When `follow` may next have something to do."""
        moments = []
        if (clock := self._club.time.clock) and clock.since_ms is not None:
            moments.append(clock.since_ms)
        if self._touched_at is not None and self._club.room:
            moments += [self._touched_at + READING_MS, self._touched_at + WORKING_MS]
        return min((at for at in moments if at > self._now), default=None)

    def follow(self, now: int) -> None:
        """After anything that has happened, and at each turn of the loop."""
        session = self._session
        session.now = self._now = max(self._now, now)
        session.run(CatchUpOutbox())
        self._wake_for_a_new_game()
        self._drop_unattended_match()
        self._join_the_room()
        self._bring_the_offer_back()
        session.run(FollowRoomClock())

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
            session.run(WantFriendly(False))
        else:
            session.run(WantFriendly(True))
            session.run(ChoosePreset(preset))

    def set_offer_aside(self) -> None:
        presets = self._session.preferences.on_the_dial
        self._offers_place = presets.index(self._session.preferences.preset.value)
        self._session.run(WantFriendly(True))
        self.touch(self._session.now)

    def _wake_for_a_new_game(self) -> None:
        """The code that paired the organiser's phone may still be on show, and would hide the offer."""
        room, code = self._club.room, self._session.phones.code
        game = (room.night_id, room.game) if room else None
        if game not in (None, self._called_game):
            self._alarms.touch(self._now)
            page = self._navigator.page
            if code and code.phones_paired and page and page.shows_pairing_code:
                self._navigator.menus.clear()
        self._called_game = game

    def _drop_unattended_match(self) -> None:
        """Nobody came to it, and it was a false start or has had a paper card. It must not block the next."""
        session = self._session
        if session.journal is None or session.match.origin.id != self._unattended_id:
            return
        booking, clock = session.match.booking, self._club.time.clock_of(session.match.booking)
        is_blank = isinstance(session.journal.timeline.last_undoable, MatchStarted)
        was_false_start = clock is not None and clock.status == "ready"
        if is_blank and booking and (was_false_start or self._club.needs_no_card(booking)):
            session.run(Undo())

    def _join_the_room(self) -> None:
        """Each start begins a pairing once, so that it can be undone or ended like any other match."""
        session, room_time, offer = self._session, self._club.time, self._club.offer
        on_the_box = session.match.booking if session.journal else None
        if on_the_box and (clock := room_time.clock_of(on_the_box)):
            self._joined = (clock.start_id, on_the_box.pairing_id)
        clock = room_time.clock_of(offer.booking) if offer else None
        if offer is None or clock is None or self._joined == (clock.start_id, offer.booking.pairing_id):
            return
        if clock.since_ms is None or self._now < clock.since_ms or not clock.is_running(self._now):
            return
        if not self._is_free(started_at=clock.since_ms):
            self._tell_of_start(clock)
            return
        self._navigator.menus.clear()
        if session.journal:
            session.run(PutMatchAway())
        self._joined = (clock.start_id, offer.booking.pairing_id)
        if refusal := session.run(JoinRoomGame(offer, room_started_at=clock.since_ms - clock.used_ms)):
            self._navigator.say(str(refusal))
            return
        self._unattended_id = session.match.origin.id
        self._alarms.touch(self._now)

    def _is_free(self, started_at: int) -> bool:
        """Something that is only being read gives way to the start itself, but not to joining late."""
        session, navigator = self._session, self._navigator
        if session.stage not in ("start", "over"):
            return False
        page = navigator.menus[-1] if navigator.menus else navigator.practice_page
        if page is not None and not isinstance(page, NightList):
            return self._is_left_alone(WORKING_MS)
        if page is None and session.stage == "start":
            return True
        return self._touched_at is None or self._touched_at <= started_at or self._is_left_alone(READING_MS)

    def _tell_of_start(self, clock: RoomClock) -> None:
        if self._told_of_start != clock.start_id:
            self._told_of_start = clock.start_id
            self._navigator.say(f"Game {clock.game} has started")

    def _bring_the_offer_back(self) -> None:
        """The next players should find their names, and not the last game's card."""
        session, club = self._session, self._club
        if self._navigator.menus or club.offer is None:
            return
        if club.friendly_wanted and self._is_left_alone(WORKING_MS):
            session.run(WantFriendly(False))
        if session.stage == "over" and self._is_left_alone(READING_MS) and (played := session.match.booking):
            offered = club.offer.booking
            if offered.game != played.game and club.is_called(offered):
                session.run(PutMatchAway())

    def _is_left_alone(self, for_ms: int) -> bool:
        return self._touched_at is None or self._now >= self._touched_at + for_ms
