"""What was chosen on the box, over what the settings file says.

Each choice is kept with the file's value at the time. If the file says something else now, the file was
changed later, and it wins. That needs no dates, which a Pi may not know.
"""

from collections.abc import Callable, Container, Mapping
from typing import Any, Generic, TypeVar

from crokiclock import Refusal
from crokiclock.store.choices_file import Stored

T = TypeVar("T", str, int, bool)


class Choices:
    """The contents of choices.json. `save` is handed all of them after each change."""

    def __init__(self, stored: Stored, save: Callable[[Stored], None]) -> None:
        self._save = save
        self._found = stored
        self.stored: Stored = {}  # those that still hold
        self._defined: dict[str, Choice[Any]] = {}
        self._families: dict[str, Callable[[Any], bool]] = {}

    def define(self, key: str, default: T, allowed: Container[T]) -> "Choice[T]":
        """Takes up what was stored under this key, if it is still allowed and the file has not changed."""
        found = self._found.get(key, {})
        if _still_holds(found, default, allowed):
            self.stored = {**self.stored, key: found}
        choice = self._defined[key] = Choice(self, key, default, allowed)
        return choice

    def define_family(self, key_start: str, is_allowed: Callable[[Any], bool]) -> None:
        """For choices whose keys can't be known beforehand. Use `stored` and `store` for them."""
        self._families[key_start] = is_allowed
        self.stored = {
            **self.stored,
            **{key: each for key, each in self._found.items() if self._is_of_a_family(key, each)},
        }

    def _is_of_a_family(self, key: str, found: Mapping[str, Any]) -> bool:
        families = self._families.items()
        return any(key.startswith(start) and is_allowed(found["value"]) for start, is_allowed in families)

    def take_in(self, stored: Stored) -> None:
        """Another box's choices, as far as they would hold on this one."""
        for key, found in stored.items():
            choice = self._defined.get(key)
            if choice and _still_holds(found, choice.default, choice.allowed):
                choice.keep(found["value"])
            elif self._is_of_a_family(key, found):
                self.store(key, found["value"], default=None)

    def forget(self, key_start: str) -> None:
        for key in [key for key in self._defined if key.startswith(key_start)]:
            choice = self._defined.pop(key)
            choice.keep_default()

    def drop_the_rest(self) -> None:
        """Once all are defined. A choice that the file has overruled must not come back later."""
        if self.stored != self._found:
            self._save(self.stored)
        self._found = {}

    def store(self, key: str, value: Any, default: Any) -> None:
        stored = {other: choice for other, choice in self.stored.items() if other != key}
        if value != default:
            stored[key] = {"value": value, "over": default}
        if stored != self.stored:
            self.stored = stored
            self._save(stored)


def _still_holds(found: Mapping[str, Any], default: T, allowed: Container[T]) -> bool:
    value = found.get("value")
    return type(value) is type(default) and found.get("over") == default and value in allowed


class Anything:
    def __contains__(self, value: object) -> bool:
        return True


class Among:
    """What is allowed, where that changes while the box runs."""

    def __init__(self, names: Callable[[], Container[str]]) -> None:
        self._names = names

    def __contains__(self, name: object) -> bool:
        return name in self._names()


class Choice(Generic[T]):
    """One thing that can be chosen, such as the brightness. Only a command changes it."""

    def __init__(self, choices: Choices, key: str, default: T, allowed: Container[T]) -> None:
        self._choices, self._key = choices, key
        self.default: T = default
        self.allowed: Container[T] = allowed
        self.value: T = choices.stored[key]["value"] if key in choices.stored else default

    def try_out(self, value: T) -> None:
        """Chooses without keeping: for flags, and for a preset that no match has started with."""
        if type(value) is not type(self.default) or value not in self.allowed:
            raise Refusal(f"{value!r} is no choice for {self._key}; choose one of those on offer")
        self.value = value

    def keep(self, value: T) -> None:
        self.try_out(value)
        self._choices.store(self._key, value, self.default)

    def keep_default(self) -> None:
        self.value = self.default
        self._choices.store(self._key, self.default, self.default)
