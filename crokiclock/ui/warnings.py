"""What is wrong with the box just now: a few words for the header's corner, and the reason behind them."""

from collections.abc import Sequence
from typing import NamedTuple

from crokiclock.app.session import Session
from crokiclock.controls.gestures import Input

SWITCH_NAMES: dict[Input, str] = {"a": "Left button", "b": "Right button", "knob": "Knob switch"}
STUCK = "It is held down, or its wires touch. Free it, or check its lead. It works again once it is let go."
NOT_SAVING = (
    "The memory card is full or failing. Play goes on, but a power cut would lose it. Keep the box on."
)


class Trouble(NamedTuple):
    label: str
    reason: str  # the cause, and the cure


def most_urgent(session: Session, stuck: Sequence[Input]) -> Trouble | None:
    """The corner has room for one."""
    if stuck:
        return Trouble(f"{SWITCH_NAMES[stuck[0]]} stuck", STUCK)
    if session.disk.failing:
        return Trouble("Not saving", NOT_SAVING)
    if session.club and (label := session.club.warning):
        return Trouble(label, session.club.link_problem or _two_boxes(session.club.board))
    return None


def _two_boxes(board: int | None) -> str:
    return f"Two boxes say that they are at board {board}. Choose another on one of them."
