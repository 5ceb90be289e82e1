"""Commands of a club night. A link to a desk, in this process or over a network, needs the first three."""

from dataclasses import dataclass

from crokiclock import Refusal
from crokiclock.app.club.results import has_a_played_round
from crokiclock.app.command import Command
from crokiclock.app.commands.lifecycle import AbandonMatch, PutMatchAway
from crokiclock.app.commands.undo import Undo
from crokiclock.app.preferences import NO_BOARD
from crokiclock.app.session import News, Note, Session
from crokiclock.engine.setup import Booking
from crokiclock.protocol.board_state import BoardState, Receipt, Ruling
from crokiclock.store.rulings_file import Rulings, save_rulings


@dataclass(frozen=True)
class HearDesk(Command[None]):
    """The state's moments must be on the box's clock. One that has been overtaken is passed over."""

    state: BoardState
    is_own_desk: bool = False

    def carry_out(self, session: Session) -> None:
        club, state = session.join_club(), self.state
        before = club.state
        if state.run_id in club.ended_runs:
            return
        if before and before.run_id == state.run_id:
            if state.serial < before.serial:
                return
            if state.serial > before.serial:
                club.just_delivered.clear()
            if _night_id(before) != _night_id(state):
                club.not_for_this_desk.clear()
        else:  # the desk is new to this box, or has been restarted
            if before:
                club.ended_runs.add(before.run_id)
            club.just_delivered.clear()
            club.not_for_this_desk.clear()
        if before and before.board == state.board and set(state.overrulings) - set(before.overrulings):
            session.news.append(News("overruled", session.now))
        is_new = before is None or _rulings(state) != _rulings(before)
        if state.room and is_new and not self.is_own_desk:  # its own desk has the night itself
            save_rulings(session.disk, _rulings(state))
            session.scorebook.forget()
        club.state, club.is_own_desk = state, self.is_own_desk

        if state.room is None:
            club.time.forget()
        elif state.clock:
            club.time.hear(state.room.night_id, state.clock, session.now)


def _rulings(state: BoardState) -> Rulings:
    """An earlier release's desk tells only this board's."""
    of_this_board = tuple(Ruling(each.match_id, each.card) for each in state.overrulings)
    return Rulings(_night_id(state), state.rulings or of_this_board)


def _night_id(state: BoardState) -> str:
    return state.room.night_id if state.room else ""


@dataclass(frozen=True)
class TakeReceipt(Command[None]):
    receipt: Receipt

    def carry_out(self, session: Session) -> None:
        club, receipt = session.join_club(), self.receipt
        result = next((each for each in club.outbox.undelivered if each.match_id == receipt.match_id), None)
        if result is None or result.revision != receipt.revision:
            return
        if receipt.refusal and not club.is_tonights(result.booking):
            club.not_for_this_desk.add(result.match_id)  # it is kept for the desk that has its night
            return
        if receipt.refusal:
            session.notes.append(Note("Card not taken", f"Game {result.booking.game}: {receipt.refusal}"))
        club.outbox.take_receipt(receipt)
        if result.card:
            club.just_delivered.add(result.booking)


@dataclass(frozen=True)
class ReportDeskProblem(Command[None]):
    """Why the desk can't be heard, as a sentence. An empty one says that it can."""

    problem: str

    def carry_out(self, session: Session) -> None:
        club = session.join_club()
        club.link_problem = self.problem
        clock = club.time.clock
        if self.problem and clock and clock.status in ("ready", "stopped"):
            club.time.forget()  # no start can be heard, so a slap must be able to start the game clock


class ForgetDesk(Command[None]):
    """As the box joins or leaves a hall. A game goes on, and results are kept for their own desk."""

    def carry_out(self, session: Session) -> None:
        club = session.join_club()
        club.state, club.is_own_desk, club.link_problem = None, False, ""
        club.ended_runs.clear()
        club.time.forget()


class DoubtLeaving(Command[str]):
    """What someone should be asked before the box leaves its hall, or ""."""

    def carry_out(self, session: Session) -> str:
        club = session.join_club()
        games = [result.booking.game for result in club.outbox.undelivered if result.card]
        if booking := booking_in_play(session):
            games.append(booking.game)
        if not games:
            return ""
        listed = ", ".join(map(str, sorted(set(games))))
        return (
            f"The desk has not had this box's card for game {listed}. "
            "If the box leaves now, take the score to the organiser yourself."
        )


@dataclass(frozen=True)
class DoubtBoard(Command[str]):
    """What someone should be asked before `ChooseBoard`, or ""."""

    board: int | None

    def carry_out(self, session: Session) -> str:
        club = session.join_club()
        doubts = [f"{doubt}."] if (doubt := club.doubt_about(self.board)) else []
        if self.board != club.board and (booking := booking_in_play(session)):
            doubts.append(f"Game {booking.game} is still on the box, and would end with no card.")
        return " ".join(doubts)


@dataclass(frozen=True)
class ChooseBoard(Command[None]):
    """A box that is moved leaves its game with the board where it stood."""

    board: int | None

    def carry_out(self, session: Session) -> None:
        club, choice = session.join_club(), session.preferences.board
        if self.board is not None and (self.board < 1 or self.board not in choice.allowed):
            raise Refusal(f"There is no board {self.board}")
        if self.board != club.board and booking_in_play(session):
            LeaveGame().carry_out(session)
        choice.keep(NO_BOARD if self.board is None else self.board)
        club.friendly_wanted = False


def booking_in_play(session: Session) -> Booking | None:
    return session.match.booking if session.journal and not session.match.over else None


class LeaveGame(Command[None]):
    """Takes an unfinished game off the box. Rounds that were dialled are kept, as a match with no winner."""

    def carry_out(self, session: Session) -> None:
        if has_a_played_round(session.match):
            AbandonMatch().carry_out(session)
            PutMatchAway().carry_out(session)
        while session.journal:
            Undo().carry_out(session)


@dataclass(frozen=True)
class WantFriendly(Command[None]):
    """Sets the offer aside for the ordinary start screen, or brings it back."""

    wanted: bool

    def carry_out(self, session: Session) -> None:
        session.join_club().friendly_wanted = self.wanted
