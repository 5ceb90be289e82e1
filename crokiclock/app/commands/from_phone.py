"""What a phone asks of the box, where that differs from the knob: it is used at any moment, from afar."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from crokiclock import Refusal
from crokiclock.app.command import Command
from crokiclock.app.commands.corrections import CorrectPlayer, CorrectRound, LeaveOut
from crokiclock.app.commands.next_match import SeatPlayer, SwapNextSides
from crokiclock.app.commands.preferences import preferences_by_name
from crokiclock.app.session import Session
from crokiclock.engine.clock import Clock
from crokiclock.engine.setup import MatchSetup, Origin
from crokiclock.players.roster import Roster
from crokiclock.settings.own_games import Playable
from crokiclock.settings.values import Settings
from crokiclock.store.choices_file import Stored
from crokiclock.store.dates_file import Dates


class Overview(NamedTuple):
    """All that the phone's pages show of the box. Nothing in it changes, so any thread may read it."""

    next_setup: MatchSetup  # with names as they are recorded
    is_occupied: bool
    on_the_dial: list[str]
    numbers: list[str]  # those that the game on the dial lets one change
    clocks: Mapping[str, Clock]
    settings: Settings  # those in force
    written_settings: Settings  # as the file has them
    own_games: Playable
    roster: Roster
    preferences: dict[str, object]
    choices: Stored
    dates: Dates
    now: Origin  # as a match begun now would record it


class LookAtBox(Command[Overview]):
    def carry_out(self, session: Session) -> Overview:
        preferences = session.preferences
        return Overview(
            next_setup=preferences.next_setup(),
            is_occupied=session.journal is not None,
            on_the_dial=preferences.on_the_dial,
            numbers=list(preferences.game.numbers),
            clocks=preferences.clocks,
            settings=session.settings,
            written_settings=preferences.written_settings,
            own_games=preferences.own_games,
            roster=session.roster,
            preferences={name: choice.value for name, choice in preferences_by_name(session).items()},
            choices=preferences.choices.stored,
            dates=session.dates.contents,
            now=session.recorder.origin(),
        )


@dataclass(frozen=True)
class SeatForNextMatch(Command[None]):
    """Players who are chosen during a match keep their seats when it ends."""

    command: SeatPlayer | SwapNextSides

    def carry_out(self, session: Session) -> None:
        self.command.carry_out(session)
        if session.journal:
            session.preferences.next_players_chosen.keep(True)


@dataclass(frozen=True)
class CorrectFromAfar(Command[bool]):
    """Gives whether the match is then over. The id guards against a page that is out of date.

    During a round, a correction could end it under the players' hands, or be what their next undo takes back.
    """

    command: CorrectRound | CorrectPlayer | LeaveOut
    match_id: str
    menu_is_open: bool

    def carry_out(self, session: Session) -> bool:
        journal = session.journal_of(self.command.match_number)
        if journal.timeline.match.origin.id != self.match_id:
            raise Refusal("That match is no longer there. Reload the page.")
        if journal is session.journal and session.stage not in ("ready", "over"):
            raise Refusal("A round of this match is under way. Try again once it has been scored.")
        if journal is session.journal and self.menu_is_open:
            raise Refusal("This match's menu is open on the box. Close it, or make the correction there.")
        self.command.carry_out(session)
        return journal.timeline.match.over
