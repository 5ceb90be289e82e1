"""What the commands for past results share: which matches to read, and what to say on standard error."""

import logging
import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from crokiclock import Refusal
from crokiclock.archive.evenings import Evening, evening_of
from crokiclock.archive.questions import Archive, StoredMatch
from crokiclock.archive.selection import EVERYTHING, Selection, in_evenings
from crokiclock.results.dates import parse_dates, undated_note
from crokiclock.results.terminal import printable
from crokiclock.store import folder

log = logging.getLogger(__name__)
PROGRESS_EVERY_S = 0.25


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--evening", metavar="WHICH", help="only one evening: last, its date, or the number of a match in it"
    )
    add_dates_and_folders(parser)


def add_dates_and_folders(parser: ArgumentParser) -> None:
    parser.add_argument("--from", dest="first", metavar="DATE", help="only from this evening: 2026-01-31")
    parser.add_argument("--to", dest="last", metavar="DATE", help="only up to this evening, and including it")
    parser.add_argument(
        "--data-dir",
        type=Path,
        action="append",
        dest="data_dirs",
        default=[],
        metavar="DIR",
        help="where matches are kept; give it again to read several boxes' matches together",
    )
    parser.add_argument("--config", metavar="FILE", help="not read, since each match holds its own rules")


@contextmanager
def open_archive(options: Namespace) -> Iterator[Archive]:
    for given in options.data_dirs:
        if not os.path.isdir(given):  # noqa: PTH112 (Path.is_dir may raise)
            raise Refusal(
                f"there is no folder {given.absolute()} to read; give --data-dir the box's data folder"
            )
    path, *others = [given.absolute() for given in options.data_dirs] or [folder.find(None, to_read=True)]
    with Archive(path, other_folders=others) as archive, _reporting_problems(archive):
        if archive.is_empty:
            log.warning("there are no matches in %s; play one, or give another --data-dir", path)
        yield archive


@contextmanager
def _reporting_problems(archive: Archive) -> Iterator[None]:
    """Damaged files are named last, where a long list can't scroll them out of sight."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:  # as under `| head`, which is no fault
        raise
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or it would fail again at exit
        raise Refusal(f"the output is cut short: {error.strerror}; send it somewhere else") from None
    finally:
        for problem in archive.problems:
            log.warning("%s", printable(problem))


class Chosen(NamedTuple):
    """The matches that the flags ask for."""

    title: str
    games: Selection


def chosen(archive: Archive, options: Namespace) -> Chosen:
    dates = parse_dates(options.first, options.last)
    if dates and options.evening is not None:
        raise Refusal("give --evening, or --from and --to, not both")
    if dates:
        if note := undated_note(archive):
            log.warning("%s", note)
        return Chosen(dates.title, dates.games)
    evening = None if options.evening is None else _evening_named(archive, options.evening)
    if evening is None:
        return Chosen("All time", EVERYTHING)
    return Chosen(f"The evening of {printable(evening.title)}", in_evenings(evening))


def _evening_named(archive: Archive, name: str) -> Evening | None:
    """None for the last, if there has been none."""
    if re.fullmatch("[0-9]{1,18}", name):
        return evening_of(archive.match(int(name)).result.origin)
    if name == "last":
        return next(iter(archive.evenings(1)), None)
    if not re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", name):
        raise Refusal(
            f"--evening {name[:40]!r} won't do; give last, a date like 2026-01-31, or a match's number"
        )
    evening = Evening(date=name, power_on="")
    if not archive.count(in_evenings(evening)):
        raise Refusal(
            f"no evening began on {name}; find a match with `crokiclock history` and give its number"
        )
    return evening


def with_progress(archive: Archive, games: Selection, *, with_rounds: bool = False) -> Iterable[StoredMatch]:
    """On a terminal, a long run counts the matches as it goes."""
    matches = archive.matches(games, with_rounds=with_rounds)
    if not sys.stderr.isatty():
        return matches
    from tqdm import tqdm

    return tqdm(
        matches,
        total=archive.count(games),
        bar_format="{n:,} of {total:,} matches",
        delay=PROGRESS_EVERY_S,
        mininterval=PROGRESS_EVERY_S,
        leave=False,
    )
