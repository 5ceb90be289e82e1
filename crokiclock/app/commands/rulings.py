"""Keeps what a desk elsewhere has decided about this box's matches, so that its own results agree."""

from dataclasses import dataclass

from crokiclock.app.command import Command
from crokiclock.app.session import Session
from crokiclock.protocol.board_state import BoardState
from crokiclock.store.rulings_file import Ruling, read_rulings, save_rulings


@dataclass(frozen=True)
class KeepRulings(Command[None]):
    """`before` is the last state that was heard. A box's own desk has the night itself, and needs none."""

    state: BoardState
    before: BoardState | None

    def carry_out(self, session: Session) -> None:
        room, board = self.state.room, self.state.board
        if room is None or board is None or (self.before and _said(self.before) == _said(self.state)):
            return
        stored = read_rulings(session.disk.folder, room.night_id)
        if stored is None:
            return
        told = tuple(Ruling(board, each.match_id, each.card) for each in self.state.overrulings)
        rulings = stored.for_board(board, told)
        may_be_unwritten = self.before is not None and self.before.overrulings
        if rulings != stored or may_be_unwritten:
            save_rulings(session.disk, rulings)
            session.scorebook.forget()


def _said(state: BoardState) -> object:
    return state.room and state.room.night_id, state.board, state.overrulings
