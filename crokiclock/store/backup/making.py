"""Writes a backup. The box may be playing meanwhile: a journal caught in mid-write only has a torn end."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from crokiclock import Refusal
from crokiclock.settings.values import Settings
from crokiclock.settings.writing import as_yaml
from crokiclock.store import dates_file, games_file, log_file, roster_file
from crokiclock.store.backup import layout
from crokiclock.store.backup.layout import JournalKind, Kept
from crokiclock.store.records import Unreadable

# Named one by one, so that a setting which holds a password is never copied.
_SETTINGS_COPIED = (
    *("preset", "offer", "names", "players", "presets", "clocks", "forgotten_slap_ms", "sound"),
    *("brightness", "show_hammer", "show_shots_left", "web", "pins", "display", "knob", "debounce_ms"),
)
_TOO_BIG = "The box holds more than one backup can. Copy its data folder instead."


def write_backup(
    file: IO[bytes], data_dir: Path, kept: Kept, settings: Settings, between_files: Callable[[], None]
) -> None:
    """Raises Refusal rather than write one that no box would take."""
    copied = replace(Settings(), **{name: getattr(settings, name) for name in _SETTINGS_COPIED})
    with ZipFile(file, "w", ZIP_DEFLATED) as backup:
        backup.writestr(layout.MANIFEST.name, layout.MANIFEST.to_bytes(choices=kept.choices))
        backup.writestr(roster_file.NAME, roster_file.to_bytes(kept.roster))
        backup.writestr(games_file.FILE.name, games_file.to_bytes(kept.own_games))
        backup.writestr(dates_file.FILE.name, dates_file.to_bytes(kept.dates))
        backup.writestr(layout.SETTINGS, as_yaml(copied))
        for kind in layout.JOURNAL_KINDS:
            for name, data in _journals(data_dir, kind):
                between_files()
                backup.writestr(name, data)
        entries = backup.infolist()
    is_too_big = (
        len(entries) > layout.MAX_FILES
        or sum(entry.file_size for entry in entries) > layout.MAX_UNPACKED_BYTES
        or file.tell() > layout.MAX_BYTES
    )
    if is_too_big:
        raise Refusal(_TOO_BIG)


def _journals(data_dir: Path, kind: JournalKind) -> Iterator[tuple[str, bytes]]:
    """Each with its name in the zip. One that can't be read is set apart, or the whole would be refused."""
    folder = data_dir / kind.folder
    file_names = [path.name for path in folder.iterdir()] if folder.is_dir() else []
    for file_name in sorted(filter(kind.file_name.fullmatch, file_names)):
        name, data = f"{kind.folder}/{file_name}".encode(errors="replace").decode(), b""
        try:
            data = log_file.read_bytes(str(folder / file_name))
            kind.id_in(data)
        except Unreadable:
            if os.path.lexists(folder / file_name):  # or else its first slap was undone a moment ago
                yield layout.DAMAGED + name, data
        else:
            yield name, data
