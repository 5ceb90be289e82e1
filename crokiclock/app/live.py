"""The box as everyone outside the loop sees it: scripts, pages and the tests."""

from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from crokiclock.engine import events
from crokiclock.engine.match import Match, Phase
from crokiclock.engine.practice import PracticeTally
from crokiclock.engine.result import MatchResult, result_of
from crokiclock.engine.sides import A, B, Pair, Side
from crokiclock.engine.transitions import apply
from crokiclock.players.roster import Roster
from crokiclock.settings.values import Settings

if TYPE_CHECKING:
    from crokiclock.protocol.box_report import BoxReport

BoxPhase = Phase | Literal["start"]


class Listing(NamedTuple):
    """The menu that is on the panel."""

    title: str
    items: tuple[str, ...]  # their ids
    cursor: int  # the lit one's place among them


class SideState(NamedTuple):
    name: str
    seated_name: str  # the same, except that Left and Right follow a swap
    points: int  # this and the 20s are for the current game, and the rest for the current round
    twenties: int
    shots: int
    shot_left_ms: int
    bank_left_ms: int
    used_ms: int
    expired: bool
    discs_left: int | None  # None where they are not counted, or the settings hide them
    has_hammer: bool  # it shoots last; never true if the settings hide that


class LiveState(NamedTuple):
    """One moment of the match on the box. Before a match, it is the one that a slap would start."""

    stage: BoxPhase
    in_menu: bool
    menu: Listing | None
    result: MatchResult  # so far
    game_number: int
    round_number: int
    in_tiebreak: bool
    sides: Pair[SideState]
    starter: Side | None
    turn: Side | None
    shooter: str  # the name of whoever is to shoot
    turn_ms: int
    turn_allowed_ms: int | None
    game_left_ms: int | None
    game_clock_runs: bool
    time_is_up: bool

    @property
    def in_play(self) -> bool:
        return self.stage not in ("start", "over")

    def as_json(self) -> dict[str, Any]:
        """The public state, which docs/reference/commands.md lists key by key."""
        result = self.result
        return {
            "phase": "menu" if self.in_menu else self.stage,
            "game": self.game_number,
            "round": self.round_number,
            "starter": _letter(self.starter),
            "turn": _letter(self.turn),
            "game_time_ms": self.game_left_ms,
            "winner": result.outcome,
            "games": [{"a": game.points[A], "b": game.points[B]} for game in result.finished_games],
            "a": _side_as_json(self.sides[A]),
            "b": _side_as_json(self.sides[B]),
            "preset": result.setup.preset,
            "clock": result.setup.clock_name,
            "swapped": result.swapped,
            "time_up": self.time_is_up,
            "menu": _menu_as_json(self.menu) if self.menu else None,
        }


class PracticeState(NamedTuple):
    player: str  # as shown; "" for nobody
    tally: PracticeTally


class Snapshot(NamedTuple):
    """What the loop hands out after each turn. It is frozen, so any thread may read it.

    Nothing ticks, so it stays true, and equal to the next one, until something happens.
    """

    match: Match
    started: bool
    in_menu: bool
    web_wanted: bool
    hotspot_wanted: bool
    settings: Settings
    roster: Roster
    phone_key_hashes: tuple[str, ...]
    report: "BoxReport | None"  # what the box has to say to a desk
    menu: Listing | None = None  # a dial or a message that a menu has opened is not one
    practice: PracticeState | None = None

    @property
    def a_turn_is_timed(self) -> bool:
        """A slap may come at any moment, so whatever can wait should."""
        return self.started and self.match.phase == "running"

    def at(self, now: int) -> LiveState:
        match = _with_lost_shot(self.match, now)
        play, in_play = match.play, self.started and not match.over
        return LiveState(
            stage=match.phase if self.started else "start",
            in_menu=self.in_menu,
            menu=self.menu,
            result=result_of(match),
            game_number=match.game_number,
            round_number=match.round_number,
            in_tiebreak=match.card.in_tiebreak,
            sides=(self._side(match, A, now), self._side(match, B, now)),
            starter=play.starter if self.started else None,
            turn=play.turn if in_play and not play.complete else None,
            shooter=match.setup.as_seated(match.swapped).seat_name(play.seat),
            turn_ms=play.watch.read(now),
            turn_allowed_ms=play.allowed_ms,
            game_left_ms=match.game_left_ms(now),
            game_clock_runs=in_play and match.game_clock_runs(now),
            time_is_up=in_play and match.time_is_up(now),
        )

    def _side(self, match: Match, side: Side, now: int) -> SideState:
        play, in_play = match.play, self.started and not match.over
        shows_discs = self.settings.show_shots_left and in_play and not play.clock.off
        return SideState(
            name=match.setup.side_name(side),
            seated_name=match.setup.as_seated(match.swapped).side_name(side),
            points=match.card.game.points[side],
            twenties=match.card.game.twenties[side],
            shots=play.shots_by(side),
            shot_left_ms=play.shot_left_ms(side, now),
            bank_left_ms=play.bank_left_ms(side, now),
            used_ms=play.used_ms(side, now),
            expired=play.expired(side, now),
            discs_left=match.rules.side_discs - play.shots_by(side) if shows_discs else None,
            has_hammer=self.settings.show_hammer and in_play and side is not play.starter,
        )


def _with_lost_shot(match: Match, now: int) -> Match:
    """The loop records a lost shot a moment late, in case a slap is on its way. A reader needn't wait."""
    lost_at = match.play.shot_lost_at
    if lost_at is not None and lost_at <= now:
        return apply(match, events.ShotLost(lost_at))
    return match


def _letter(side: Side | None) -> str | None:
    return None if side is None else side.letter


def _menu_as_json(menu: Listing) -> dict[str, Any]:
    return {"title": menu.title, "items": list(menu.items), "cursor": menu.cursor}


def _side_as_json(side: SideState) -> dict[str, Any]:
    return {
        "name": side.name,
        "match_points": side.points,
        "twenties_sunk": side.twenties,
        "shots": side.shots,
        "shot_ms": side.shot_left_ms,
        "bank_ms": side.bank_left_ms,
        "used_ms": side.used_ms,
        "expired": side.expired,
    }
