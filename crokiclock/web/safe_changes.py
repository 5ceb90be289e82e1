"""What makes a change safe to send from an old page, or twice.

A page's change names each thing that it rests on, with the state that the page showed:

    {"seen": {"game": "home", "discs": 8}, "name": "discs", "number": 10}

It also has an `Idempotency-Key` header, which stays the same however often it has to be sent.
A script may leave both out, and its request is then carried out as it stands.
"""

import asyncio
import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from crokiclock.questions import Answers, Question, require_answers

REPLIES_KEPT = 1000


def revision(state: object) -> str:
    """Stands for a state that is too long to send back and forth."""
    return hashlib.sha256(repr(state).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Seen:
    """What a request's sender saw. Any thread may check it: the one that makes the change should."""

    states: Mapping[str, object]
    answers: Answers

    def check(self, thing: str, now: object, now_in_words: str) -> None:
        """Asks the sender, if they named this thing and saw it otherwise. `now` is JSON data."""
        now = json.loads(json.dumps(now))
        if self.states.get(thing, now) != now:
            text = f"This has changed since your page showed it. {now_in_words}"
            key = f"stale {thing} {revision(now)}"  # so a further change is a further question
            require_answers([Question(key, text, yes="Make my change anyway")], self.answers)

    def edits_over(self, thing: str, now: Mapping[str, Any], sent: Mapping[str, Any]) -> dict[str, Any]:
        """A form's fields as sent, but those that its sender left alone are as they are now."""
        shown = self.states.get(thing)
        if not isinstance(shown, Mapping):
            return dict(sent)
        return {
            name: now.get(name, value) if shown.get(name) == value else value for name, value in sent.items()
        }


class Reply(NamedTuple):
    status: int
    body: Any


class Replies:
    """The replies to the latest changes, by their keys. Only the server's thread uses it."""

    def __init__(self) -> None:
        self._by_key: dict[str, asyncio.Future[Reply | None]] = {}

    async def to_first(self, key: str) -> Reply | None:
        """Waits for the first request with this key. None makes the caller the first, who must `keep`."""
        while first := self._by_key.get(key):
            if reply := await first:
                return reply
        self._by_key[key] = asyncio.Future()
        if len(self._by_key) > REPLIES_KEPT:
            del self._by_key[next(old for old, reply in self._by_key.items() if reply.done())]
        return None

    def keep(self, key: str, reply: Reply | None) -> None:
        """None says that nothing was changed, so the request may be tried again."""
        self._by_key[key].set_result(reply)
        if reply is None:
            del self._by_key[key]
