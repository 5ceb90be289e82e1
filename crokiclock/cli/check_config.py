"""crokiclock check-config"""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from crokiclock import Refusal
from crokiclock.app.choices import Choices
from crokiclock.app.player_list import PlayerList
from crokiclock.app.preferences import Preferences
from crokiclock.cli import options as shared
from crokiclock.players.roster import Roster
from crokiclock.settings import files, spelling, unused
from crokiclock.settings.values import Settings
from crokiclock.settings.writing import as_yaml
from crokiclock.store import choices_file, folder, games_file, roster_file
from crokiclock.ui import words


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="the same as --config")
    shared.add_config(parser)
    shared.add_data_dir(parser)


def main(options: Namespace) -> int:
    given = options.file or options.config
    path = given or files.find()
    try:
        settings, _ = files.read(path)
    except Refusal as refusal:
        raise Refusal(". ".join([str(refusal), *unused.explain_all(given)])) from None

    lines = []
    if path is None:
        lines.append("# There is no settings file, so these are the defaults.")
    elif not given:
        lines.append(f"# From {path}")
    lines.append(as_yaml(settings).rstrip("\n"))
    verdict = "A file is not used." if unused.misnamed(given) else "No mistakes."
    lines.append(f"# {verdict} {_summary(settings)}")
    lines += [f"# {explanation}" for explanation in unused.explain_all(given)]
    lines += _chosen_on_the_box(settings, options)
    text = spelling.escape_direction_controls("\n".join(lines) + "\n")
    sys.stdout.buffer.write(text.encode(errors="replace"))  # UTF-8 whatever the locale, so that it loads back
    return 0


def _summary(settings: Settings) -> str:
    """The number of players and the first game in words, so that a slip stands out."""
    preset = settings.presets[settings.preset]
    game = f"{words.title(settings.preset)}: {preset.rules.format}, {words.rules(preset.rules).lower()}"
    if any(preset.head_start):
        left, right = preset.head_start
        game += f", head start {left}-{right}"
    return f"{words.count(len(settings.players), 'player')}. {game}."


def _chosen_on_the_box(settings: Settings, options: Namespace) -> list[str]:
    data_dir = folder.find(options.data_dir, to_read=True)
    stored = choices_file.FILE.read(data_dir) or {}
    roster = roster_file.FILE.read(data_dir) or Roster()
    player_list = PlayerList(replace(roster, in_settings=settings.players))
    choices = Choices(stored, save=lambda _: None)
    own_games = games_file.FILE.read(data_dir) or games_file.FILE.empty
    Preferences(settings, choices, player_list, own_games)  # takes up those that still hold
    return [f"# Chosen on the box since: {key} = {choice['value']}" for key, choice in choices.stored.items()]
