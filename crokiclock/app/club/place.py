"""The box's place in a club night: its board, what the desk last said, and the game on offer."""

from crokiclock.app.choices import Choice
from crokiclock.app.club.outbox import Outbox
from crokiclock.app.club.results import live_game
from crokiclock.app.club.room_time import RoomTime
from crokiclock.app.preferences import BOARD_NOT_CHOSEN, NO_BOARD
from crokiclock.engine.setup import Booking
from crokiclock.engine.timeline import Timeline
from crokiclock.protocol.board_state import BoardState, GameOffer, Room
from crokiclock.protocol.box_report import BoxReport, Playing
from crokiclock.store.disk import Disk
from crokiclock.store.journal import Journal
from crokiclock.store.recorder import Recorder


class Club:
    """Like the session that holds it, it changes only through commands."""

    def __init__(self, board_choice: Choice[int], disk: Disk, recorder: Recorder) -> None:
        self.outbox = Outbox(disk, recorder)
        self.time = RoomTime()
        self.state: BoardState | None = None
        self.is_own_desk = False
        self.link_problem = ""
        self.ended_runs: set[str] = set()  # of the desk: whatever still comes from them is stale
        self.friendly_wanted = False  # someone has dialled away from the offer
        self.just_delivered: set[Booking] = set()  # the state may still offer these, until the next one comes
        self.not_for_this_desk: set[str] = set()  # the ids of matches whose night it doesn't have
        self.is_late = False  # the room has started the board's game, and this box has not
        self._board_choice = board_choice

    @property
    def board(self) -> int | None:
        """A box that hosts the night is at board 1 unless it is told otherwise."""
        chosen = self._board_choice.value
        if chosen == BOARD_NOT_CHOSEN:
            return 1 if self.is_own_desk else None
        return None if chosen == NO_BOARD else chosen

    @property
    def needs_a_board(self) -> bool:
        return self._board_choice.value == BOARD_NOT_CHOSEN and not self.is_own_desk and self.room is not None

    @property
    def room(self) -> Room | None:
        return self.state.room if self.state else None

    @property
    def own_state(self) -> BoardState | None:
        """None while the desk has yet to hear of a change of board."""
        return self.state if self.state and self.state.board == self.board else None

    @property
    def offer(self) -> GameOffer | None:
        """The board's next game that this box has not played."""
        if self.own_state is None:
            return None
        played = self.just_delivered | {result.booking for result in self.outbox.undelivered if result.card}
        return next((offer for offer in self.own_state.offers if offer.booking not in played), None)

    def is_called(self, booking: Booking) -> bool:
        """False while the room is still on an earlier game."""
        return self.room is not None and booking.game <= self.room.game

    def until_start_ms(self, now_ms: int) -> int:
        """0 unless the room's start of the game on offer has been announced."""
        clock = self.time.clock_of(self.offer.booking) if self.offer else None
        if clock is None or clock.status != "running" or clock.since_ms is None:
            return 0
        return max(0, clock.since_ms - now_ms)

    @property
    def warning(self) -> str:
        """For the panel's corner."""
        if self.link_problem:
            return "No desk"
        return f"2 boxes at {self.board}" if self.own_state and self.own_state.is_contested else ""

    def is_tonights(self, booking: Booking) -> bool:
        return self.room is not None and self.room.night_id == booking.night_id

    def has_moved_on_from(self, booking: Booking) -> bool:
        """Whether the room is known to have left that game behind."""
        if self.room is None or not self.is_tonights(booking):
            return self.state is not None
        return self.room.finished or self.room.game > booking.game

    def needs_no_card(self, booking: Booking) -> bool:
        """Whether tonight's pairing has had one, or is no longer to be played here."""
        if any(result.booking == booking for result in self.outbox.undelivered):
            return False  # the box is taking its card back, and the desk has yet to hear
        state = self.own_state
        return (
            state is not None
            and self.is_tonights(booking)
            and booking.pairing_id not in state.open_pairing_ids
        )

    def doubt_about(self, board: int | None) -> str:
        """Why that may be the wrong board for this box, in few enough words for the panel, or ""."""
        if self.state is None or self.room is None or board is None or board == self.board:
            return ""
        if board > self.room.board_count:
            return f"Board {board} is not drawn"
        return f"Board {board} has a box" if board in self.state.taken_boards else ""

    def report(self, on_the_box: Journal | None) -> BoxReport:
        playing = _playing(on_the_box.timeline) if on_the_box else None
        results = (each for each in self.outbox.ready_to_send if each.match_id not in self.not_for_this_desk)
        return BoxReport(self.board, playing, tuple(results), self.time.reading, self.is_late)


def _playing(timeline: Timeline) -> Playing | None:
    """None for a friendly game, and for one that is over."""
    booking = timeline.match.booking
    if booking is None or timeline.match.over:
        return None
    return Playing(booking, live_game(timeline))
