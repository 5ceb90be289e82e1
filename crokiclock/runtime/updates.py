"""The clock's side of an update from the card, which systemd/from_card.py installs as root.

They share two files, both in memory. The clock keeps one for as long as a restart would interrupt someone.
The updater leaves its news in the other, for the panel.
"""

import json
import os
from contextlib import suppress
from pathlib import Path

from crokiclock.app.commands.box import Tell
from crokiclock.app.live import Snapshot
from crokiclock.runtime.port import Port
from crokiclock.runtime.service import Service

IN_USE = "run/crokiclock/in-use"
NEWS = "run/crokiclock-update.json"
ZIPS = "boot/firmware/[Cc]rokiclock*.[Zz][Ii][Pp]"  # the updater renames each when it has given its news
LOOK_AGAIN_S = 2.0


class Updates(Service):
    """Tests give it a `root` of their own."""

    def __init__(self, box: Port, root: Path = Path("/")) -> None:
        super().__init__("updates", box.right_of_way.give_way)
        self._box, self._root = box, root
        self._may_get_news = True
        self._told: Tell | None = None
        self.wake_on_change(box, _is_in_use)

    def keep_as_wanted(self) -> float | None:
        marker, snapshot = self._root / IN_USE, self._box.snapshot
        if not os.access(marker.parent, os.W_OK):
            return None  # this is not the installed service
        if _is_in_use(snapshot):
            marker.touch()
        else:
            marker.unlink(missing_ok=True)
        # A note covers the panel, so it waits for a moment when nobody is shooting or scoring.
        if self._may_get_news and (not snapshot.started or snapshot.match.phase == "paused"):
            self._may_get_news = any("backup" not in path.name for path in self._root.glob(ZIPS))
            self._pass_news_on()
        return LOOK_AGAIN_S if self._may_get_news else None

    def _pass_news_on(self) -> None:
        with suppress(FileNotFoundError):
            news = json.loads((self._root / NEWS).read_text())
            if (note := Tell(news["title"], news["text"])) != self._told:
                self._told = note
                self._box.ask(note)


def _is_in_use(snapshot: Snapshot) -> bool:
    """A practice counts as a menu."""
    return snapshot.started or snapshot.in_menu
