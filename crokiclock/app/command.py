"""The one way to change the box's state.

A command is a frozen value that names what is wanted, and holds the rule for doing it. The knob's menus hand
one to `Session.run`; another thread hands one to `Box.ask`, which runs it on the loop.
"""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from crokiclock.app.session import Session

Result = TypeVar("Result", covariant=True)


class Command(ABC, Generic[Result]):
    """Something that the box can be asked to do. One that holds values is a frozen dataclass."""

    @abstractmethod
    def carry_out(self, session: "Session") -> Result:
        """Runs on the loop, so it must not wait. To say no, it raises Refusal before it changes anything."""
