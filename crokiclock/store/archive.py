"""The one reader of the stored matches: for the box, the commands and the pages.

The box may be writing meanwhile. A journal only grows, and one caught in mid-write looks like one cut by a
power failure, so no lock is needed. One match is in memory at a time.
"""

import heapq
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from crokiclock import Refusal
from crokiclock.engine.result import MatchResult, result_of
from crokiclock.engine.setup import Origin
from crokiclock.players.roster import Roster
from crokiclock.store import journal, log_file, match_files, nights, summary_reader
from crokiclock.store.dates_file import Dates, read_dates
from crokiclock.store.match_files import Listing
from crokiclock.store.records import Unreadable, is_a_date
from crokiclock.store.shown_names import ShownNames

FIRST_CARD_NUMBER = 900_001  # a tournament's cards are numbered from here, or else after every file


class StoredMatch(NamedTuple):
    """A result, and the number by which people ask for it."""

    number: int
    result: MatchResult


def path_of(folder: Path, number: int) -> Path:
    """Of one of the box's own journals."""
    return folder / match_files.MATCHES / match_files.name_of(number)


class Archive:
    """The matches that the data folders held when this was made. Raises Refusal if they can't be listed.

    `between_files` is called before each file is read, so that a long read can give way to the box.
    Results come with the names that their players have now, by the folder's roster unless one is given.
    Their dates are put right, where a phone has told the box the date. Tournaments' cards are among them.
    """

    def __init__(
        self,
        folder: Path,
        between_files: Callable[[], None] = lambda: None,
        other_folders: Sequence[Path] = (),
        roster: Roster | None = None,
    ) -> None:
        listings = [_list(each) for each in (folder, *other_folders)]
        self.own_numbers = listings[0].numbers  # rising; the box plays on and corrects only these
        self.skipped: dict[int, str] = {}  # by number, each file that could not be read, and why
        self._folder = folder
        self._all_folders = (folder, *other_folders)
        self._card_problems: list[str] = []
        self._between_files = between_files
        self._dates_by_folder: dict[Path, Dates] = {}
        self._names = ShownNames(folder, roster)
        # Paths are text, because a Path for each file would add a fifth to the time of a long list.
        self._own_prefix = f"{folder / match_files.MATCHES}/"
        self._other_files = match_files.number_the_others(listings)
        self._last_file_number = max([0, *self.own_numbers[-1:], *self._other_files])

    @property
    def roster(self) -> Roster:
        return self._names.roster

    @property
    def problems(self) -> list[str]:
        """Each file that could not be read so far, and why."""
        skipped = (self.skipped[number] for number in sorted(self.skipped))
        return [*self._names.problems, *skipped, *self._card_problems]

    @property
    def is_empty(self) -> bool:
        return not self.own_numbers and not self._other_files and not self._cards

    @property
    def file_numbers(self) -> list[int]:
        """One for each file, the box's own first. No file is opened, so a match may have several."""
        return [*self.own_numbers, *self._other_files]

    def is_own(self, number: int) -> bool:
        return number not in self._other_files and number <= self._last_file_number

    def best_copy(self, numbers: list[int]) -> int | None:
        """Of files that hold one match, the one with the most play. Of equals, the first."""
        readable = [match.number for match in self.matches(numbers)]
        return max(readable, key=self._amount_of_play, default=None)

    @cached_property
    def numbers(self) -> list[int]:
        """One for each match, however many copies it has, oldest first. This looks into every file.

        The box's own keep their sequence, which is surer than their dates. Others go between, by date.
        """
        spare = self._spare_copies()
        own = [number for number in self.own_numbers if number not in spare]
        others = [number for number in self._other_files if number not in spare]
        others += self._cards
        if not others:
            return own
        dates = {number: origin.date for number, origin in self.origins([*own, *others])}

        def date_of(number: int) -> str:
            return dates.get(number, "")

        return list(heapq.merge(own, sorted(others, key=date_of), key=date_of))

    def numbers_before(self, number: int) -> list[int]:
        """The part of `numbers` that comes before this one, which may have gone since it was listed."""
        if number in self.numbers:
            return self.numbers[: self.numbers.index(number)]
        return [each for each in self.numbers if each < number]

    def matches(self, numbers: Iterable[int], *, with_rounds: bool = False) -> Iterator[StoredMatch]:
        """Those that can be read. The others go in `skipped`.

        Without `with_rounds` it is far quicker, but a result may then lack its rounds, its games' 20s and
        any change of clock, and one from format 1 may lack a swap of sides.
        """
        for number in numbers:
            self._between_files()
            if number > self._last_file_number and number in self._cards:
                folder, card = self._cards[number]
                yield StoredMatch(number, self._names.applied_to(card, folder))
                continue
            path = self._path(number)
            try:
                result = result_in(log_file.read_bytes(path), with_rounds)
            except Unreadable as why:
                if os.path.lexists(path):  # or else its first slap was undone a moment ago
                    self.skipped[number] = f"{path.removeprefix(self._own_prefix)} is skipped: {why}"
            else:
                if result is not None:
                    result = self._dates_for(number).dated_result(result)
                    yield StoredMatch(number, self._names.applied_to(result, self._folder_of(number)))

    def match(self, number: int) -> StoredMatch:
        """One match, with its rounds. Raises Refusal if it is missing or can't be read."""
        if number in self._other_files or number in self.own_numbers or number in self._cards:
            for found in self.matches([number], with_rounds=True):
                return found
        raise Refusal(self.skipped.pop(number, f"there is no match {number}; the history lists them all"))

    def origins(self, numbers: Iterable[int]) -> Iterator[tuple[int, Origin]]:
        """Each match's number and origin. Only its first bytes are read, so it may yet prove damaged."""
        for number in numbers:
            origin = summary_reader.read_origin(self._opening(number))
            if origin is not None and is_a_date(origin.date):
                yield number, self._dates_for(number).dated(origin)
            else:
                yield from ((number, match.result.origin) for match in self.matches([number]))

    def replay(self, number: int) -> journal.Contents | None:
        """One of the box's own, as it was recorded, to be written on. Raises Unreadable."""
        return journal.fold(log_file.read_bytes(self._own_path(number)))

    def says_dismissed(self, number: int) -> bool:
        """Whether the final card of one of the box's own is known, with no replay, to have been put away."""
        try:
            return summary_reader.says_dismissed(log_file.read_bytes(self._own_path(number)))
        except Unreadable:
            return False

    def cards_by_night(self, holds_match: Callable[[str], bool]) -> Iterator[tuple[Path, list[MatchResult]]]:
        """Each night's folder, and its cards but for those whose matches are held. Names are as recorded."""
        if not any(map(nights.ids_in, self._all_folders)):
            return
        from crokiclock.store.cards import Cards  # only a club pays for it

        cards = Cards(self._all_folders, holds_match)
        self._card_problems = cards.problems
        for folder, results in cards.by_night():
            self._between_files()
            yield folder, list(map(self._dates_in(folder).dated_result, results))

    @cached_property
    def _cards(self) -> dict[int, tuple[Path, MatchResult]]:
        by_night = self.cards_by_night(self._holds_finished_match)
        cards = ((folder, result) for folder, results in by_night for result in results)
        return dict(enumerate(cards, start=max(FIRST_CARD_NUMBER, self._last_file_number + 1)))

    def _holds_finished_match(self, match_id: str) -> bool:
        copies = self.matches(self._numbers_by_id.get(match_id.encode(), []))
        return any(copy.result.status == "finished" for copy in copies)

    @cached_property
    def _numbers_by_id(self) -> dict[bytes, list[int]]:
        numbers: dict[bytes, list[int]] = {}
        for number in self.file_numbers:
            numbers.setdefault(summary_reader.read_id(self._opening(number)), []).append(number)
        return numbers

    def _own_path(self, number: int) -> str:
        return self._own_prefix + match_files.name_of(number)

    def _path(self, number: int) -> str:
        other = self._other_files.get(number)
        return other.path if other else self._own_path(number)

    def _folder_of(self, number: int) -> Path:
        other = self._other_files.get(number)
        return other.data_folder if other else self._folder

    def _dates_for(self, number: int) -> Dates:
        return self._dates_in(self._folder_of(number))

    def _dates_in(self, folder: Path) -> Dates:
        if folder not in self._dates_by_folder:
            self._dates_by_folder[folder] = read_dates(folder)
        return self._dates_by_folder[folder]

    def _opening(self, number: int) -> bytes:
        self._between_files()
        return match_files.read_opening(self._path(number), summary_reader.OPENING_BYTES)

    def _spare_copies(self) -> set[int]:
        """Wherever several files hold one match, all but the best of them."""
        first_by_id: dict[bytes, int] = {}
        copies_by_id: dict[bytes, list[int]] = {}
        for number in self.file_numbers:
            if match_id := summary_reader.read_id(self._opening(number)):
                first = first_by_id.setdefault(match_id, number)
                if first != number:
                    copies_by_id.setdefault(match_id, [first]).append(number)
        spare = set()
        for copies in copies_by_id.values():
            spare |= set(copies) - {self.best_copy(copies)}
        return spare

    def _amount_of_play(self, number: int) -> int:
        try:
            return journal.count_actions(log_file.read_bytes(self._path(number)))
        except Unreadable:
            return 0


def _list(folder: Path) -> Listing:
    try:
        return match_files.list_folder(folder)
    except OSError as error:
        raise Refusal(f"{folder}: {error.strerror}; check the folder and its permissions") from None


def result_in(data: bytes, with_rounds: bool) -> MatchResult | None:
    """None for a journal with no whole record. Raises Unreadable."""
    result = summary_reader.read_result(data, with_rounds=with_rounds)
    if result is None:
        contents = journal.fold(data)
        if contents is None:
            return None
        result = result_of(contents.timeline.match)
    if not is_a_date(result.origin.date):
        raise Unreadable("its date or times make no sense; restore the file from a copy, or remove it")
    return result
