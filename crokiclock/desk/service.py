"""The desk's service. Every method is safe from any thread, a box's loop included, and never waits.

    desk.begin(lambda: requests.begin(["Ann", "Bo"], Plan())).result()
    desk.ask(lambda tournament: requests.leave(tournament, "Bo")).result()
    desk.snapshot.night.boards

Each gives a `Future`. It is done once the change is on the disk and in `snapshot`, or else it holds a
`Refusal`. Only a `TryAgain` is worth sending again.
"""

import logging
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial, wraps
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from crokiclock import Refusal
from crokiclock.archive.evenings import evening_of
from crokiclock.desk.intake import Held, Intake, Shelf, Upload, take_in
from crokiclock.desk.night import Night
from crokiclock.desk.snapshot import DeskSnapshot, NightView, view_of
from crokiclock.engine.setup import Origin
from crokiclock.players.roster import Roster
from crokiclock.protocol.box_report import BoxStatus, LiveGame
from crokiclock.settings.values import Settings
from crokiclock.store import nights
from crokiclock.store.card_key import CardKey
from crokiclock.store.dates_file import read_dates
from crokiclock.store.night_file import on_evening
from crokiclock.tournament import requests
from crokiclock.tournament.cards import Card
from crokiclock.tournament.events import Event
from crokiclock.tournament.room_clock import RoomClock
from crokiclock.tournament.state import Tournament
from crokiclock.worker import TryAgain, Worker, monotonic_ms

log = logging.getLogger(__name__)
Result = TypeVar("Result")
Given = ParamSpec("Given")

CLOCK_NOTE_MS = 10_000  # a running clock is stored this often, so a power cut leaves about the right time
NIGHTS_COMPARED = 100  # with a sheet that names none, since each must be read
NO_NIGHT = "no tournament is open; the organiser can begin one at /desk"


def _saving(job: Callable[[], Result]) -> Result:
    try:
        return job()
    except OSError as error:
        cure = "check the disk and its space, and try again"
        raise TryAgain(f"that was not saved: {error.strerror}; {cure}") from None


def _job(
    method: Callable[Concatenate["Desk", Given], Result],
) -> Callable[Concatenate["Desk", Given], Future[Result]]:
    """The method is run on the desk's thread, and its caller is given the future."""

    @wraps(method)
    def submit(desk: "Desk", /, *arguments: Given.args, **named: Given.kwargs) -> Future[Result]:
        return desk.work(partial(method, desk, *arguments, **named))

    return submit


@dataclass(frozen=True)
class Host:
    """What the desk needs to know of the machine that it runs on."""

    power_on: str
    date_is_synced: Callable[[], bool] = lambda: True
    now_ms: Callable[[], int] = monotonic_ms


class Desk:
    """`watchers` are called on the desk's thread with each new snapshot. `opened` is done with the first."""

    def __init__(self, data_dir: Path, settings: Settings, roster: Roster, host: Host) -> None:
        self.data_dir = data_dir
        self.settings = settings
        self.roster = roster
        self.now_ms = host.now_ms
        self.card_key = CardKey(data_dir)
        self.snapshot = DeskSnapshot(run_id=uuid.uuid4().hex)
        self.watchers: list[Callable[[DeskSnapshot], None]] = []
        self.on_cards_changed: Callable[[], object] = lambda: None  # so players' records may have changed
        self.interrupted_id = ""  # of a night that was still being played when an earlier one was opened
        self._host = host
        self._night: Night | None = None
        self._problem = ""
        self._live: dict[int, LiveGame] = {}
        self._boxes: dict[str, BoxStatus] = {}
        self._clock_noted_ms = 0
        self._clock_was_running = False
        self._worker = Worker("desk", tend=self._publish)
        self.opened = self.work(self._open_stored_night)

    def close(self) -> None:
        self._worker.close()

    def work(self, job: Callable[[], Result]) -> Future[Result]:
        """Runs anything slow about a tournament, such as writing its sheet, where it holds up no slap."""
        return self._worker.submit(lambda: _saving(job))

    def origin(self, night_id: str = "") -> Origin:
        """For a night that begins now."""
        date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        return Origin(night_id or uuid.uuid4().hex, date, self._host.date_is_synced(), self._host.power_on)

    # The organiser

    @_job
    def begin(self, request: Callable[[], Sequence[Event]]) -> None:
        """Opens a new night, with `requests.begin` or the like. The one that was open is kept."""
        self._open(Night.begin(self.data_dir, self.origin(), request(), self.roster))
        self.on_cards_changed()

    @_job
    def weigh_sheet(self, upload: Upload) -> Intake:
        """What `take_sheet` would do."""
        return take_in(upload, self._shelf())

    @_job
    def take_sheet(self, upload: Upload) -> Intake:
        """Opens the night that a sheet begins or mends. Its future may hold `Questions`."""
        intake = take_in(upload, self._shelf())
        if night := intake.night:
            night.add(intake.events)
        else:
            origin = self.origin(intake.new_id)
            origin = on_evening(origin, intake.evening) if intake.evening else origin
            night = Night.begin(self.data_dir, origin, intake.events, self.roster)
        if night is not self._night:
            self._open(night)
        self.on_cards_changed()
        return intake

    @_job
    def reopen(self, night_id: str) -> None:
        in_play_id = self._night.origin.id if self._night and not self._night.tournament.finished else ""
        to_go_back_to = self.interrupted_id or in_play_id
        self._open(self._read(night_id))
        self.interrupted_id = "" if to_go_back_to == night_id else to_go_back_to

    @_job
    def put_away(self) -> None:
        """Leaves no night open. It stays in the data folder and in the records."""
        self._open(None)

    @_job
    def ask(self, request: Callable[[Tournament], Sequence[Event]], night_id: str = "") -> None:
        """Any of `tournament.requests`, made of the open night, which must be `night_id` if that is given."""
        night = self._open_night()
        if night_id not in ("", night.origin.id):
            raise Refusal("another tournament has been opened since; reload the page")
        before = night.tournament
        night.add(request(before))
        if night.tournament.claims != before.claims or night.tournament.pairings is not before.pairings:
            self.on_cards_changed()

    @_job
    def leave_out(self, night_id: str, left_out: bool) -> None:
        self._read(night_id).leave_out(left_out)
        self.on_cards_changed()

    @_job
    def show_codes(self, shown: bool) -> None:
        self._open_night().show_codes(shown)

    @_job
    def set_roster(self, roster: Roster) -> None:
        self.show_names_of(roster)

    @_job
    def replace_night(self, night_id: str, write: Callable[[], None]) -> None:
        """`write` puts a newer copy in place of its journal. If it is open, it goes on from that."""
        write()
        if self._night and self._night.origin.id == night_id:
            self._night = None
            self._night = self._read(night_id)

    # The room's clock

    def start_clock(self) -> Future[None]:
        """Starts the present game, or goes on with it after a stop."""

        def start(clock: RoomClock, now_ms: int) -> RoomClock:
            night = self._open_night()
            night.add(requests.start_game(night.tournament))
            return clock.started(now_ms, uuid.uuid4().hex)

        return self._change_clock(start)

    def stop_clock(self) -> Future[None]:
        return self._change_clock(RoomClock.stopped)

    def reset_clock(self) -> Future[None]:
        return self._change_clock(lambda clock, _: clock.reset())

    def add_time(self, more_ms: int) -> Future[None]:
        return self._change_clock(lambda clock, now_ms: clock.with_time_added(now_ms, more_ms))

    def call_time(self) -> Future[None]:
        return self._change_clock(lambda clock, now_ms: clock.called(now_ms, uuid.uuid4().hex))

    def recover_clock(self, start_id: str, used_ms: int) -> Future[None]:
        """For a box that knows how much of the game has gone, while the desk's clock is `lost`."""
        return self._change_clock(lambda clock, now_ms: clock.recovered(now_ms, start_id, used_ms))

    # A box

    @_job
    def begin_pairing(self, night_id: str, pairing_id: int) -> None:
        """From now on no redraw touches it."""
        if self._night and self._night.origin.id == night_id:
            self._night.add(requests.start_pairing(self._night.tournament, pairing_id))

    @_job
    def report_rounds(self, night_id: str, pairing_id: int, game: LiveGame | None) -> None:
        """For the TV only. None says that the box is no longer playing it."""
        night = self._night
        if night and night.origin.id == night_id and pairing_id in night.tournament.pairings:
            self._live = {key: value for key, value in self._live.items() if key != pairing_id}
            if game:
                self._live[pairing_id] = game

    @_job
    def hand_in(
        self, night_id: str, pairing_id: int, match_id: str, revision: int, card: Card | None
    ) -> None:
        """A higher revision revises, and None withdraws. A night that was put away still takes it."""
        night = self._read(night_id)
        events = requests.box_card(night.tournament, pairing_id, match_id, revision, card)
        night.add(events)
        if events:
            self.on_cards_changed()

    @_job
    def report_box(self, status: BoxStatus) -> None:
        self._boxes[status.box_id] = status

    @_job
    def forget_box(self, box_id: str) -> None:
        self._boxes.pop(box_id, None)

    # All that follows runs on the desk's thread.

    def show_names_of(self, roster: Roster) -> None:
        """Only for a job that was given to `work`."""
        self.roster = roster
        if self._night:
            self._night.show_names_of(roster)

    def view(self, night_id: str) -> NightView:
        """Any night in the data folder. Only for a job that was given to `work`."""
        return self._view(self._read(night_id), self.snapshot.night)

    def _shelf(self) -> Shelf:
        dates = read_dates(self.data_dir)

        def held(night: Night) -> Held:
            return Held(night, evening_of(dates.dated(night.origin)).date)

        def find(night_id: str) -> Held | None:
            is_held = nights.path_of(self.data_dir, night_id).exists()
            return held(self._read(night_id)) if is_held else None

        def latest_first() -> Iterator[Held]:
            for night_id in nights.latest_first(self.data_dir)[:NIGHTS_COMPARED]:
                with suppress(Refusal):  # the list of nights says why
                    yield held(self._read(night_id))

        return Shelf(self.roster, held(self._night) if self._night else None, find, latest_first)

    def _open_stored_night(self) -> None:
        try:
            if night_id := nights.open_id(self.data_dir):
                self._night = self._read(night_id)
        except Refusal as refusal:
            self._problem = str(refusal)
            log.warning("%s", refusal)

    def _read(self, night_id: str) -> Night:
        if self._night and self._night.origin.id == night_id:
            return self._night
        night = Night.read(self.data_dir, night_id, self.roster)
        night.take_up_clock(self._host.power_on, self.now_ms())
        return night

    def _open(self, night: Night | None) -> None:
        nights.write_note(self.data_dir, nights.OPEN, night.origin.id if night else "")
        self._night, self._problem, self._live = night, "", {}
        self.interrupted_id = ""

    def _open_night(self) -> Night:
        if self._night is None:
            raise Refusal(self._problem or NO_NIGHT)
        return self._night

    @_job
    def _change_clock(self, change: Callable[[RoomClock, int], RoomClock]) -> None:
        night, now_ms = self._open_night(), self.now_ms()
        clock = change(night.clock, now_ms)
        if clock != night.clock:
            night.set_clock(clock, self._host.power_on, now_ms)
            self._clock_noted_ms = now_ms

    def _publish(self) -> float | None:
        """Cards that come together are ranked once. Returns how soon a running clock needs noting again."""
        night, last = self._night, self.snapshot
        self.snapshot = DeskSnapshot(
            run_id=last.run_id,
            night=self._view(night, last.night) if night else None,
            clock=night.clock if night else None,
            live=self._live,
            boxes=tuple(sorted(self._boxes.values(), key=lambda box: (box.board, box.box_id))),
            shows_codes=night is not None and night.shows_codes,
            problem=self._problem,
        )
        if self.snapshot != last:
            for watcher in list(self.watchers):
                watcher(self.snapshot)
        is_running = night is not None and _saving(lambda: self._note_running_clock(night))
        return CLOCK_NOTE_MS / 1000 if is_running else None

    def _view(self, night: Night, last: NightView | None) -> NightView:
        if last and last.tournament is night.tournament and last.left_out == night.left_out:
            return last
        return view_of(night, self.settings, read_dates(self.data_dir))

    def _note_running_clock(self, night: Night) -> bool:
        now_ms = self.now_ms()
        is_running = night.clock.is_running(now_ms)
        has_run_out = self._clock_was_running and night.clock.status == "running" and not is_running
        self._clock_was_running = is_running
        if has_run_out or (is_running and now_ms - self._clock_noted_ms >= CLOCK_NOTE_MS):
            self._clock_noted_ms = now_ms
            night.set_clock(night.clock, self._host.power_on, now_ms)
        return is_running
