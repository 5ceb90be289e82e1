"""Reconciles the box with the room: never in a game that people are playing, nor under their hands."""

from typing import Literal, NamedTuple

from crokiclock import Refusal
from crokiclock.app.club.place import Club
from crokiclock.app.club.results import has_a_played_round
from crokiclock.app.commands.clocks import Pause, StopAllClocks
from crokiclock.app.commands.club import LeaveGame, WantFriendly, booking_in_play
from crokiclock.app.commands.lifecycle import PutMatchAway
from crokiclock.app.commands.room_clock import FollowRoomClock, JoinRoomGame
from crokiclock.app.session import Session
from crokiclock.engine.setup import Booking

READING_MS = 10_000  # a final card or a list is left for this long after the last touch
WORKING_MS = 60_000  # and a menu, a score, a practice, or a friendly game that is being dialled
DESERTED_MS = 300_000  # longer than any round, which may be played without a touch

OpenPage = Literal["none", "list", "menu"]  # a list is only read


class Followed(NamedTuple):
    has_another_match: bool  # or none, so that an open menu is about the wrong one
    notice: str


class Follower:
    """Compares the box with what the desk last said, and runs the commands that bring it into line."""

    def __init__(self, session: Session, club: Club) -> None:
        self._session, self._club = session, club
        self._now = session.now  # never goes back, though a gesture's stamp may
        self._journal = session.journal  # as it was last seen
        self._touched_at: int | None = None
        self._open_page: OpenPage = "none"
        self._joined: tuple[str, int] | None = None  # a start's id, and the pairing that was played to it
        self._unattended_id = ""  # of a match that the room began, until someone touches the box
        self._carded: Booking | None = None  # remembered, since the next night's state can't say so
        self._told_of_start = ""  # the id of the last start that a notice has announced
        self._has_obeyed_stop = False

    def touch(self, at: int) -> None:
        self._touched_at, self._unattended_id = at, ""

    def due(self) -> int | None:
        """When `follow` may next have something to do."""
        moments = []
        if clock := self._club.time.clock:
            moments += [at for at in (clock.since_ms, clock.horn_at_ms) if at is not None]
        if self._touched_at is not None and self._club.state:
            moments += [self._touched_at + wait_ms for wait_ms in (READING_MS, WORKING_MS, DESERTED_MS)]
        return min((at for at in moments if at > self._now), default=None)

    def follow(self, now: int, open_page: OpenPage) -> Followed:
        """After anything that has happened, and at each turn of the loop."""
        session = self._session
        session.now = self._now = max(self._now, now)
        self._open_page = open_page
        self._club.outbox.catch_up(session.journal)
        left = self._leave_a_game_that_is_done_with()
        joined = self._join_the_room()
        self._bring_the_offer_back()
        session.do(FollowRoomClock())
        stopped = self._obey_stop()
        self._club.is_late = self._is_late()
        before, self._journal = self._journal, session.journal
        return Followed(session.journal is not before, stopped or left or joined)

    def _leave_a_game_that_is_done_with(self) -> str:
        session, booking = self._session, booking_in_play(self._session)
        if booking and self._club.is_tonights(booking):
            self._carded = booking if self._club.needs_no_card(booking) else None
        if booking is None or not self._is_done_with(booking):
            return ""
        had_rounds = has_a_played_round(session.match)
        session.do(LeaveGame())
        return f"Game {booking.game} was put away" if had_rounds else ""

    def _is_done_with(self, booking: Booking) -> bool:
        club, match = self._club, self._session.match
        has_card, has_moved_on = booking == self._carded, club.has_moved_on_from(booking)
        if match.origin.id == self._unattended_id:
            clock = club.time.clock_of(booking)
            was_false_start = clock is not None and clock.status == "ready"
            return has_card or has_moved_on or was_false_start
        if not has_moved_on:
            return False
        if has_card:
            is_in_use = self._open_page == "menu" or match.phase == "entry"
            return self._is_left_alone(WORKING_MS if is_in_use else READING_MS)
        is_blank = not has_a_played_round(match) and not match.play.shots
        return (is_blank or not club.is_tonights(booking)) and self._is_left_alone(DESERTED_MS)

    def _join_the_room(self) -> str:
        """Each start begins a pairing once, so that it can be undone or ended like any other match."""
        session, room_time, offer = self._session, self._club.time, self._club.offer
        on_the_box = session.match.booking if session.journal else None
        if on_the_box and (clock := room_time.clock_of(on_the_box)):
            self._joined = (clock.start_id, on_the_box.pairing_id)
        clock = room_time.clock_of(offer.booking) if offer else None
        if offer is None or clock is None or self._joined == (clock.start_id, offer.booking.pairing_id):
            return ""
        if clock.since_ms is None or self._now < clock.since_ms or not clock.is_running(self._now):
            return ""
        if not self._is_free(started_at=clock.since_ms):
            is_news, self._told_of_start = self._told_of_start != clock.start_id, clock.start_id
            return f"Game {clock.game} has started" if is_news else ""
        if session.journal:
            session.do(PutMatchAway())
        self._joined = (clock.start_id, offer.booking.pairing_id)
        try:
            session.run(JoinRoomGame(offer, room_started_at=clock.since_ms - clock.used_ms))
        except Refusal as refusal:
            return str(refusal)
        self._unattended_id = session.match.origin.id
        return ""

    def _is_free(self, started_at: int) -> bool:
        """Something that is only being read gives way to the start itself, but not to joining late."""
        stage = self._session.stage
        if stage not in ("start", "over"):
            return False
        if self._open_page == "menu":
            return self._is_left_alone(WORKING_MS)
        if self._open_page == "none" and stage == "start":
            return True
        return self._touched_at is None or self._touched_at <= started_at or self._is_left_alone(READING_MS)

    def _bring_the_offer_back(self) -> None:
        """The next players should find their names, and not the last game's card."""
        session, club = self._session, self._club
        if self._open_page != "none" or club.offer is None:
            return
        if club.friendly_wanted and self._is_left_alone(WORKING_MS):
            session.do(WantFriendly(False))
        if session.stage == "over" and self._is_left_alone(READING_MS) and (played := session.match.booking):
            offered = club.offer.booking
            if offered != played and club.is_called(offered):
                session.do(PutMatchAway())

    def _obey_stop(self) -> str:
        """The room's game is held for as long as the stop lasts. Any other is stopped once."""
        session, clock = self._session, self._club.time.clock
        if clock is None or clock.status != "stopped":
            self._has_obeyed_stop = False
            return ""
        is_new, self._has_obeyed_stop = not self._has_obeyed_stop, True
        if is_new:
            session.do(StopAllClocks())
        elif session.journal and self._club.time.holds(session.match):
            session.do(Pause())
        return "The room has stopped" if is_new and session.stage not in ("start", "over") else ""

    def _is_late(self) -> bool:
        session, offer = self._session, self._club.offer
        clock = self._club.time.clock_of(offer.booking) if offer else None
        if offer is None or clock is None or clock.status == "ready" or self._now < (clock.since_ms or 0):
            return False
        if session.journal and not session.match.over:
            return session.match.booking != offer.booking
        return clock.is_running(self._now)

    def _is_left_alone(self, for_ms: int) -> bool:
        return self._touched_at is None or self._now >= self._touched_at + for_ms
