"""Every choice that the box offers, each with its type, and the match that they add up to."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Literal, cast, get_args

from crokiclock.app.choices import Among, Anything, Choice, Choices
from crokiclock.app.handicaps import HEAD_STARTS, Handicaps
from crokiclock.app.own_clock import OWN_CLOCK, OwnClock
from crokiclock.app.player_list import PlayerList
from crokiclock.controls.decoder import Knob
from crokiclock.engine.clock import Clock, Times
from crokiclock.engine.rules import LIMITS, LONGEST_MS, EntryMode, Rules
from crokiclock.engine.setup import MatchSetup
from crokiclock.engine.sides import SEATS, A, B, Pair, Players, Side, as_players
from crokiclock.settings.own_games import OwnGames, Playable, playable
from crokiclock.settings.presets import FOR_TOURNAMENTS, Preset, Sound
from crokiclock.settings.values import BRIGHTEST, LAST_BOARD, Settings
from crokiclock.store.choices_file import Stored

Number = Literal["discs", "round_count", "points_to_win", "game_count", "game_time_ms"]  # fields of Rules
Menus = Literal["grouped", "flat"]  # the flat ones, with their dial, are for old scripts
NUMBERS: tuple[Number, ...] = get_args(Number)
YES_OR_NO = (False, True)
NO_BOARD, BOARD_NOT_CHOSEN = -1, 0
NO_OLDER_MATCH = 0
# How the keys of the choices about play begin. The rest are about one box's own parts and network.
_KEYS_IN_A_BACKUP = ("preset", "brightness", "sound", "show_", "forgotten_slap", "player.", "own_clock.")


def goes_in_a_backup(key: str) -> bool:
    is_of_one_game = "/" in key  # such as "singles/clock"
    return is_of_one_game or key.startswith(_KEYS_IN_A_BACKUP)


def with_numbers(rules: Rules, numbers: Mapping[Number, int]) -> Rules:
    """A number of 0 unsets the rule."""
    changes: dict[str, Any] = {field: number or None for field, number in numbers.items()}
    return replace(rules, **changes)


class GamePreferences:
    """What is chosen for one preset, and kept for it while others are played."""

    def __init__(
        self, name: str, preset: Preset, clocks: Callable[[], Mapping[str, Clock]], choices: Choices
    ) -> None:
        self.preset, self._clocks = preset, clocks
        self.clock_name = choices.define(f"{name}/clock", preset.clock, Among(clocks))
        self.clock_exchanged = choices.define(f"{name}/clock_exchanged", False, YES_OR_NO)
        self.lone_on_right = choices.define(f"{name}/lone_on_right", False, YES_OR_NO)
        self.sound: Choice[str] | None = None  # only a preset with a sound of its own has a choice of it
        if preset.sound:
            self.sound = choices.define(f"{name}/sound", preset.sound, get_args(Sound))
        self.entry: Choice[str] = choices.define(f"{name}/entry", preset.rules.entry, get_args(EntryMode))
        self.twenties = choices.define(f"{name}/twenties", preset.rules.twenties, YES_OR_NO)
        self.old_head_starts = [  # earlier versions kept them by side
            choices.define(f"{name}/head_start.{side.letter}", preset.head_start[side], HEAD_STARTS)
            for side in Side
        ]
        # A game with no target can't be given one, but any game can be given a game clock.
        self.numbers: dict[Number, Choice[int]] = {}
        for field in NUMBERS:
            written: int = getattr(preset.rules, field) or 0
            if field == "game_time_ms":
                self.numbers[field] = choices.define(f"{name}/{field}", written, range(LONGEST_MS + 1))
            elif written:
                self.numbers[field] = choices.define(f"{name}/{field}", written, range(1, LIMITS[field] + 1))

    @property
    def rules(self) -> Rules:
        """The preset's own, if a change in the settings has made the choices unplayable."""
        numbers = {field: choice.value for field, choice in self.numbers.items()}
        entry = cast(EntryMode, self.entry.value)
        chosen = replace(with_numbers(self.preset.rules, numbers), entry=entry, twenties=self.twenties.value)
        return self.preset.rules if chosen.problem() else chosen

    @property
    def has_lone_player(self) -> bool:
        return self.preset.rules.format == "two-v-one"

    @property
    def clock(self) -> Clock:
        written = self._clocks()[self.clock_name.value]
        return written.exchanged() if self.clock_exchanged.value else written

    @property
    def head_start(self) -> Pair[int]:
        """The preset's for the left and the right, unless the rules as chosen make it a win by itself."""
        return (0, 0) if self.rules.head_start_problem(self.preset.head_start) else self.preset.head_start


class Preferences:
    """The choices of the whole box."""

    def __init__(
        self, settings: Settings, choices: Choices, player_list: PlayerList, own_games: OwnGames
    ) -> None:
        self.written_settings, self.choices, self.player_list = settings, choices, player_list
        self.own_games = playable(own_games, settings)
        self.menus: Menus = "grouped"
        self.own_clock = OwnClock(choices)
        self.handicaps = Handicaps(choices, lambda: player_list.roster)
        self.preset = choices.define("preset", settings.preset, Among(lambda: self.on_the_dial))
        self.brightness = choices.define("brightness", settings.brightness, range(1, BRIGHTEST + 1))
        self.web = choices.define("web", settings.web is not None, YES_OR_NO)
        self.hotspot = choices.define("hotspot", False, YES_OR_NO)
        self.knob_reversed = choices.define("knob.reversed", settings.knob.reversed, YES_OR_NO)
        self.knob_half_step = choices.define("knob.half_step", settings.knob.half_step, YES_OR_NO)
        self.show_hammer = choices.define("show_hammer", settings.show_hammer, YES_OR_NO)
        self.show_shots_left = choices.define("show_shots_left", settings.show_shots_left, YES_OR_NO)
        self.forgotten_slap_ms = choices.define(
            "forgotten_slap_ms", settings.forgotten_slap_ms, range(LONGEST_MS + 1)
        )
        self.next_players_chosen = choices.define("next_players_chosen", False, YES_OR_NO)  # during a match
        # The id of the last match whose change of ends has been carried over to the next.
        self.followed_swap_of = choices.define("followed_swap_of", "", Anything())
        self.board = choices.define(
            "board", settings.board or BOARD_NOT_CHOSEN, range(NO_BOARD, LAST_BOARD + 1)
        )
        self.tested = choices.define("tested", False, YES_OR_NO)
        # The number of an older match that is back on the box, so that a restart finds it.
        self.older_match = choices.define("older_match", NO_OLDER_MATCH, range(sys.maxsize))
        self.seats = [choices.define(f"player.{seat}", "", player_list) for seat in SEATS]
        self.box_sound: Choice[str] = choices.define("sound", settings.sound, get_args(Sound))
        self.update_settings()
        self.games = {name: self._new_game(name) for name in self.settings.presets}
        choices.drop_the_rest()  # so a new choice is defined above this line
        self._hand_old_handicaps_to_players()

    @property
    def on_the_phone(self) -> dict[str, Choice[Any]]:
        """What the phone's Box page can change besides the sound, by the names in phone/box.js."""
        return {
            "brightness": self.brightness,
            "show_hammer": self.show_hammer,
            "show_shots_left": self.show_shots_left,
            "forgotten_slap_ms": self.forgotten_slap_ms,
            "knob_reversed": self.knob_reversed,
            "knob_half_step": self.knob_half_step,
        }

    def update_settings(self) -> None:
        """Works out `settings`: the file's, with what a phone has added to them or chosen over them."""
        written = self.written_settings
        self.settings = replace(
            written,
            presets={**written.presets, **self.own_games.presets},
            clocks={**written.clocks, **self.own_games.clocks},
            show_hammer=self.show_hammer.value,
            show_shots_left=self.show_shots_left.value,
            forgotten_slap_ms=self.forgotten_slap_ms.value,
        )

    def take_in(self, stored: Stored) -> None:
        """The choices in a backup."""
        self.choices.take_in(stored)
        self.update_settings()
        self._hand_old_handicaps_to_players()

    def _hand_old_handicaps_to_players(self) -> None:
        """What an earlier version kept for a side goes to whoever sits there."""
        for name, game in self.games.items():
            for side, old in zip(Side, game.old_head_starts, strict=True):
                if old.value != old.default:
                    holder = self._plain_setup(name).named_on(side)[0]
                    self.handicaps.give_head_start(name, holder, old.value)
                    old.keep_default()
        if self.own_clock.clock != self.own_clock.clock.exchanged():
            users = {
                name: game.clock for name, game in self.games.items() if game.clock_name.value == OWN_CLOCK
            }
            self.keep_own_clock(self.own_clock.clock, users)

    def keep_own_clock(self, clock: Clock, users: Mapping[str, Clock]) -> None:
        """The own clock is the same for both sides, so it takes the stricter times.

        `users` has the games that are to use it, each with the way round that it has the times. There,
        whoever has the kinder ones gets them as a handicap.
        """
        strict = min(clock.times(A), clock.times(B), key=Times.kindness)
        self.own_clock.keep(strict)
        for name, as_seated in users.items():
            for side in Side:
                if as_seated.times(side) != strict:
                    holder = self._plain_setup(name).named_on(side)[0]
                    self.handicaps.give_times(name, holder, as_seated.times(side))

    def _new_game(self, name: str) -> GamePreferences:
        return GamePreferences(name, self.settings.presets[name], lambda: self.clocks, self.choices)

    def keep_own_games(self, own_games: Playable) -> None:
        """A game that is changed loses what the knob had chosen over it."""
        self.own_games = own_games
        self.update_settings()
        for name, game in list(self.games.items()):
            if self.settings.presets.get(name) != game.preset:
                self.choices.forget(f"{name}/")
                del self.games[name]
            elif game.clock_name.value not in self.clocks:
                game.clock_name.keep_default()
        self.games = {name: self.games.get(name) or self._new_game(name) for name in self.settings.presets}
        if self.preset.value not in self.games:
            self.preset.keep_default()

    @property
    def game(self) -> GamePreferences:
        """Those of the preset on the dial."""
        return self.games[self.preset.value]

    @property
    def on_the_dial(self) -> list[str]:
        """The presets that can be chosen. Unless the settings give an order, the everyday ones come first."""
        written = self.written_settings
        names = [*(written.offer or written.presets), *self.own_games.presets]
        if written.offer or self.menus == "flat":
            return names
        return sorted(names, key=lambda name: name in FOR_TOURNAMENTS)

    @property
    def clocks(self) -> Mapping[str, Clock]:
        return {**self.written_settings.clocks, OWN_CLOCK: self.own_clock.clock, **self.own_games.clocks}

    @property
    def players(self) -> Players:
        """In all four seats, whether or not the game on the dial uses them."""
        return as_players(seat.value for seat in self.seats)

    @property
    def knob(self) -> Knob:
        return Knob(self.knob_reversed.value, self.knob_half_step.value)

    def sound_for(self, preset: str) -> Choice[str]:
        game = self.games.get(preset)
        return game.sound if game and game.sound else self.box_sound

    def keep_players(self, players: Players) -> None:
        """Someone who is no longer listed leaves an empty seat."""
        for seat, name in zip(self.seats, self.player_list.seated(players), strict=True):
            seat.keep(name)

    def next_setup(self, starter: Side = Side.A) -> MatchSetup:
        """The match that a slap would start."""
        return self._with_own(replace(self._plain_setup(self.preset.value), starter=starter))

    def with_handicaps(self, like: MatchSetup) -> MatchSetup:
        """A match under way, with the head starts and the times that its players would begin one with."""
        game, clock = self.games.get(like.preset), self.clocks.get(like.clock_name)
        if game is None or clock is None:  # the settings have changed
            return like
        clock = game.clock if like.clock_name == game.clock_name.value else clock
        return self._with_own(replace(like, head_start=game.head_start, clock=clock))

    def _with_own(self, plain: MatchSetup) -> MatchSetup:
        setup = self.handicaps.applied_to(plain)
        if (
            self.menus == "flat" and plain.clock_name != OWN_CLOCK
        ):  # old scripts choose a clock for both sides
            return replace(setup, clock=plain.clock)
        return setup

    def _plain_setup(self, preset: str) -> MatchSetup:
        """Without anyone's own handicap."""
        game = self.games[preset]
        rules = game.rules
        return MatchSetup(
            preset=preset,
            rules=rules,
            clock_name=game.clock_name.value,
            clock=game.clock,
            names=self.settings.names,
            players=as_players(self.players[seat] if seat in rules.used_seats else "" for seat in SEATS),
            starter=A,
            starts_swapped=game.has_lone_player and game.lone_on_right.value,
            head_start=game.head_start,
        )
