"""The box's state, from one start-up to the next stop. Only the loop's thread may touch it.

Anyone on that thread may read it, but it changes only through `run`. The methods that change it are the
commands' own tools.
"""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from crokiclock import Refusal
from crokiclock.app.choices import Choice
from crokiclock.app.command import Command, Result
from crokiclock.app.hotspot import HotspotState
from crokiclock.app.live import BoxPhase, PracticeState, Snapshot
from crokiclock.app.pairing import PairingCode
from crokiclock.app.preferences import Preferences
from crokiclock.app.scorebook import Scorebook
from crokiclock.engine import events
from crokiclock.engine.match import Match
from crokiclock.engine.setup import MatchSetup, Origin
from crokiclock.engine.sides import Side
from crokiclock.engine.transitions import apply, begin
from crokiclock.players.roster import Roster
from crokiclock.settings.own_games import OwnGames
from crokiclock.settings.values import Settings
from crokiclock.store import dates_file, phones_file
from crokiclock.store.disk import Disk
from crokiclock.store.journal import Journal
from crokiclock.store.practice_recorder import PracticeRecorder
from crokiclock.store.recorder import Recorder
from crokiclock.store.small_files import HeldFile

if TYPE_CHECKING:
    from crokiclock.app.club.place import Club
    from crokiclock.protocol.board_state import GameOffer

log = logging.getLogger(__name__)


class Link(NamedTuple):
    """Where the scoreboard is, or why it is nowhere."""

    url: str = ""
    problem: str = ""


class Note(NamedTuple):
    """Something that must not go unseen. It stays on the panel until a click or a slap."""

    title: str
    text: str


class News(NamedTuple):
    """Something that has just happened, for the panel and the buzzer to pass on."""

    kind: Literal[
        "time short",
        "time out",
        "shot lost",
        "last minute",
        "horn",
        "timing given up",
        "room start",
        "room horn",
        "overruled",
    ]
    at: int
    name: str = ""  # whom it happened to


class ClockStart(NamedTuple):
    """When a player's clock last started, and whether that was after a pause."""

    at: int
    resumed: bool = False


class _ShownMatch(NamedTuple):
    """A match under today's names, remembered because one turn of the loop asks for it dozens of times."""

    recorded: Match
    roster: Roster
    shown: Match

    def is_of(self, recorded: Match, roster: Roster) -> bool:
        return recorded is self.recorded and roster is self.roster


class Session:
    """The match on the box, the choices for the next one, and whatever else a command may change."""

    def __init__(
        self,
        preferences: Preferences,
        recorder: Recorder,
        disk: Disk,
        own_games: HeldFile[OwnGames],
        power_off: Callable[[], None] | None,
        now: int,
    ) -> None:
        self.preferences, self.recorder, self.disk, self.own_games = preferences, recorder, disk, own_games
        self.dates = HeldFile(disk, dates_file.FILE, dates_file.to_bytes)
        self.scorebook = Scorebook(disk, self.dated_origin)
        self.power_off = power_off  # begins it without waiting; None where there is no real box
        self.now = now  # the time of whatever is being handled
        self.journal: Journal | None = None  # of the match on the box
        self.is_practising = False
        self.club: Club | None = None  # until the box has to do with a desk
        self.link = Link()
        self.hotspot = HotspotState("no radio")  # until a service that has one reports
        self.key_hashes = HeldFile(disk, phones_file.FILE, phones_file.to_bytes, private=True)
        self.pairing_code: PairingCode | None = None
        self.notes: list[Note] = []
        self.news: list[News] = []
        self.tossed: Side | None = None  # who starts the next match, if a coin was tossed
        self.game_clock_has_run = False  # since start-up
        self.turn_clock_start = ClockStart(now)
        self._last_shown: _ShownMatch | None = None

    def run(self, command: Command[Result]) -> Result:
        """Raises Refusal, and has then changed nothing."""
        return command.carry_out(self)

    def do(self, command: Command[object]) -> None:
        """For a command that is not expected to be refused. If it is, that is logged."""
        try:
            self.run(command)
        except Refusal as refusal:
            log.warning("%s was refused: %s", type(command).__name__, refusal)

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def stage(self) -> BoxPhase:
        """The phase of the match on the box, or "start" if there is none."""
        return self.match.phase if self.journal else "start"

    @property
    def open_journal(self) -> Journal:
        if self.journal is None:
            raise Refusal("No match has started")
        return self.journal

    @property
    def match(self) -> Match:
        """The match on the box, under the names that are shown. Its journal has those that are recorded."""
        return self.shown(self.open_journal.timeline.match)

    @property
    def roster(self) -> Roster:
        return self.preferences.player_list.roster

    def dated_origin(self) -> Origin:
        """That of a match begun now, with its date put right if a phone has told it."""
        return self.dates.contents.dated(self.recorder.origin())

    def shown(self, recorded: Match) -> Match:
        """The match with its players as they are called today."""
        if self._last_shown is None or not self._last_shown.is_of(recorded, self.roster):
            setup = self.roster.shown_setup(recorded.setup)
            shown = recorded if setup is recorded.setup else replace(recorded, setup=setup)
            self._last_shown = _ShownMatch(recorded, self.roster, shown)
        return self._last_shown.shown

    @cached_property
    def practice(self) -> PracticeRecorder:
        return PracticeRecorder(self.disk)

    def join_club(self) -> "Club":
        """The box's side of a club night, which is made when it is first needed."""
        if self.club is None:
            from crokiclock.app.club.place import Club  # the first frame does without it

            self.club = Club(self.preferences.board, self.disk, self.recorder)
        return self.club

    @property
    def offer(self) -> "GameOffer | None":
        """The club night's game that is on the start screen, and that a slap would begin."""
        if self.club is None or self.club.friendly_wanted or self.journal or self.is_practising:
            return None
        return self.club.offer

    @property
    def room_keeps_time(self) -> bool:
        """Whether the match on the box has the room's clock for its game clock."""
        return self.club is not None and self.journal is not None and self.club.time.keeps_time_of(self.match)

    @property
    def offers_test(self) -> bool:
        """A box that has neither played nor passed its hardware test is newly built."""
        return self.recorder.is_empty and not self.preferences.tested.value

    @property
    def sound(self) -> Choice[str]:
        """The choice that holds for the match on the box, or else for the game on the dial."""
        preset = self.match.setup.preset if self.journal else self.preferences.preset.value
        return self.preferences.sound_for(preset)

    def journal_of(self, number: int | None) -> Journal:
        """A stored match by its number, or with None the match on the box."""
        if number is None or (self.journal and self.journal.number == number):
            return self.open_journal
        found = self.recorder.numbered(number)
        if found is None:
            raise Refusal(f"There is no match {number}")
        return found

    def record(self, event: events.Event, journal: Journal | None = None) -> None:
        """Adds an event to a match: the one on the box, unless another is given."""
        journal = journal or self.open_journal
        if journal.timeline.match.booking:
            self.join_club().outbox.hold(journal)
        before = journal.timeline.match
        try:
            journal.record(event)
        except ValueError as impossible:
            raise Refusal(f"That can't be done: {impossible}") from None
        self.scorebook.follow(before, journal.timeline.match)
        if self.journal:
            self._note_started_clocks(resumed=isinstance(event, events.Resumed))

    def _note_started_clocks(self, resumed: bool) -> None:
        if self.match.game_watch.running:
            self.game_clock_has_run = True
        since = self.match.play.watch.since
        if since is not None and since != self.turn_clock_start.at:
            self.turn_clock_start = ClockStart(since, resumed)

    def snapshot(self, in_menu: bool) -> Snapshot:
        if offer := self.offer:
            match = _unstarted(offer.setup)
        else:
            match = self.match if self.journal else self.next_match()
        return Snapshot(
            match=match,
            started=self.journal is not None,
            in_menu=in_menu,
            web_wanted=self.preferences.web.value,
            hotspot_wanted=self.preferences.hotspot.value,
            settings=self.settings,
            roster=self.roster,
            phone_key_hashes=self.key_hashes.contents,
            practice=self._practice_state(),
            report=self.club.report(self.journal) if self.club else None,
        )

    def _practice_state(self) -> PracticeState | None:
        if journal := self.practice.journal:
            return PracticeState(self.roster.shown(journal.start.player), journal.practice.tally)
        return None

    def next_match(self) -> Match:
        """The match that has been set up on the box."""
        return self.shown(_unstarted(self.preferences.next_setup()))


@lru_cache(maxsize=1)  # the start screen asks several times in each turn of the loop
def _unstarted(setup: MatchSetup) -> Match:
    """With its clocks full and still."""
    no_origin = Origin(id="", date="", date_synced=False, power_on="")
    return apply(begin(events.MatchStarted(0, no_origin, setup)), events.Halted(0))
