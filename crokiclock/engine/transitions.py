"""What each event does to a match. Every transition is here but undo and redo, which are in `timeline`.

`TRANSITIONS`, at the end, lists each event with the phases in which it can happen. An event that could not
have happened raises ValueError, so a journal that holds one is known to be damaged.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from crokiclock.engine import events, rounds, scoring
from crokiclock.engine.card import Scorecard
from crokiclock.engine.clock import Stopwatch
from crokiclock.engine.match import Match, Phase
from crokiclock.engine.play import Play
from crokiclock.engine.sides import SEATS


def begin(start: events.MatchStarted) -> Match:
    """The slap that starts a match also begins its first round."""
    setup = start.setup
    if problem := setup.problem():
        raise ValueError(problem)
    first_seat = int(setup.starter)
    play = Play(setup.clock, setup.rules.shooting_order(first_seat, moves=0), setup.clock.bank_ms)
    card = Scorecard.blank(setup.rules, setup.head_start)
    match = Match(start.origin, setup, first_seat, (), card, play, swapped=setup.starts_swapped)
    return _begin_round(replace(match, booking=start.booking), start)


def apply(match: Match, event: events.Event) -> Match:
    transition = TRANSITIONS.get(type(event))
    if transition is None:
        raise ValueError(f"{type(event).__name__} has no line in the table of transitions")
    if match.phase not in transition.phases:
        raise ValueError(f"{type(event).__name__} can't happen while the match is {match.phase}")
    return transition.make_next(match, event)


# Shots


def _begin_round(match: Match, event: events.Event) -> Match:
    if not match.play.clock.off:
        match = replace(match, play=replace(match.play, begun=True, watch=Stopwatch(since=event.at)))
    return _start_game_clock(match, event)


def _take_shot(match: Match, event: events.ShotTaken | events.ShotLost) -> Match:
    if match.phase == "ready":  # the starter shot before anyone started their clock
        return _after_shot(_start_game_clock(match, event), match.play.untimed_shot(event.at), event.at)
    return _after_shot(match, match.play.timed_shot(event.at), event.at)


def _count_forgotten_slap(match: Match, event: events.SlapForgotten) -> Match:
    """Both sides have shot, and nobody knows how long either took."""
    match = _after_shot(match, match.play.untimed_shot(event.at), event.at)
    if match.play.complete:
        return match
    return _after_shot(match, match.play.untimed_shot(event.at), event.at)


def _after_shot(match: Match, play: Play, at: int) -> Match:
    """The round is complete when the discs run out, or when the shots are even after the horn."""
    out_of_discs = len(play.shots) == 2 * match.rules.side_discs
    if out_of_discs or (play.shots_are_even and match.time_is_up(at)):
        complete = replace(play, complete=True, watch=Stopwatch())
        return replace(match, play=complete, draft=scoring.blank(match.rules))
    return replace(match, play=play)


# Stopping and starting the clocks


def _pause(match: Match, event: events.Event) -> Match:
    return replace(match, play=match.play.stop(event.at))


def _halt(match: Match, event: events.Event) -> Match:
    return replace(_pause(match, event), game_watch=match.game_watch.stop(event.at))


def _resume(match: Match, event: events.Resumed) -> Match:
    if match.game_begun:
        match = _start_game_clock(match, event)
    if match.phase == "paused":
        match = replace(match, play=replace(match.play, watch=match.play.watch.start(event.at)))
    return match


def _start_game_clock(match: Match, event: events.Event) -> Match:
    if match.game_allowed_ms is None:
        return match
    return replace(match, game_watch=match.game_watch.start(event.at))


def _change_clock(match: Match, event: events.ClockChanged) -> Match:
    if problem := event.clock.problem():
        raise ValueError(problem)
    if not match.is_between_rounds:
        raise ValueError("the round has begun")
    return replace(
        match,
        setup=replace(match.setup, clock_name=event.clock_name, clock=event.clock),
        play=Play(event.clock, match.play.order, event.clock.bank_ms),
        last_round_unslapped=False,
    )


def _call_time(match: Match, event: events.TimeCalled) -> Match:
    return replace(match, time_called=True, pays_unplayed=event.pays_unplayed)


def _read_room_clock(match: Match, event: events.RoomClockRead) -> Match:
    match = replace(match, timed_by_room=True, room_called_time=event.called)
    if not match.rules.game_time_ms:
        return match
    watch = match.game_watch.start(event.at) if event.running else match.game_watch.stop(event.at)
    uncorrected_left_ms = match.rules.game_time_ms - watch.read(event.at)
    return replace(match, game_watch=watch, game_extra_ms=event.left_ms - uncorrected_left_ms)


def _change_nothing(match: Match, event: events.Event) -> Match:
    return match


# Entry


def _open_entry(match: Match, event: events.EntryOpened) -> Match:
    return replace(_pause(match, event), draft=scoring.blank(match.rules))


def _leave_entry(match: Match, event: events.EntryLeft) -> Match:
    if match.play.complete:
        raise ValueError("a complete round must be scored, or its last shot undone")
    return replace(match, draft=None)


# Corrections


def _correct_time(match: Match, event: events.TimeCorrected) -> Match:
    if event.ms < 0:
        raise ValueError("a time can't be negative")
    return replace(match, play=match.play.with_time(event.side, event.ms, event.at))


def _correct_game_clock(match: Match, event: events.GameClockCorrected) -> Match:
    if not match.rules.game_time_ms:
        raise ValueError("there is no game clock")
    uncorrected_left_ms = match.rules.game_time_ms - match.game_watch.read(event.at)
    return replace(match, game_extra_ms=event.ms - uncorrected_left_ms, time_called=False, pays_unplayed=True)


def _correct_starter(match: Match, event: events.StarterCorrected) -> Match:
    """Finds who must have started the match for this seat to start now, so that later rounds follow on."""
    for first_seat in SEATS:
        order = match.rules.shooting_order(first_seat, rounds.moves_of_the_start(match.card))
        if order[0] == event.seat:
            play = replace(match.play, order=order, watch=Stopwatch())
            return replace(match, first_seat=first_seat, play=play)
    raise ValueError(f"nobody has seat {event.seat}")


def _correct_players(match: Match, event: events.PlayersCorrected) -> Match:
    return replace(match, setup=replace(match.setup, players=event.players))


def _swap_sides(match: Match, event: events.SidesSwapped) -> Match:
    return replace(match, swapped=not match.swapped)


# The end


def _abandon(match: Match, event: events.MatchAbandoned) -> Match:
    return replace(_halt(match, event), abandoned=True, draft=None)


def _dismiss(match: Match, event: events.Dismissed) -> Match:
    return replace(match, dismissed=True)


def _reopen(match: Match, event: events.Reopened) -> Match:
    return replace(match, dismissed=False)


def _leave_out(match: Match, event: events.LeftOut) -> Match:
    return replace(match, left_out=True)


def _put_back(match: Match, event: events.PutBack) -> Match:
    return replace(match, left_out=False)


class _Transition(NamedTuple):
    phases: tuple[Phase, ...]
    make_next: Callable[[Match, Any], Match]


_IN_PLAY: tuple[Phase, ...] = ("ready", "running", "paused", "entry")
_ALWAYS: tuple[Phase, ...] = (*_IN_PLAY, "over")
TRANSITIONS: dict[type[events.Event], _Transition] = {
    events.RoundBegun: _Transition(("ready",), _begin_round),
    events.ShotTaken: _Transition(("ready", "running"), _take_shot),
    events.ShotLost: _Transition(("running",), _take_shot),
    events.SlapForgotten: _Transition(("running",), _count_forgotten_slap),
    events.Paused: _Transition(_IN_PLAY, _pause),
    events.Halted: _Transition(_ALWAYS, _halt),
    events.Resumed: _Transition(_IN_PLAY, _resume),
    events.GameClockStarted: _Transition(_IN_PLAY, _start_game_clock),
    events.ClockChanged: _Transition(_IN_PLAY, _change_clock),
    events.RoomClockRead: _Transition(_IN_PLAY, _read_room_clock),
    events.TimeCalled: _Transition(_IN_PLAY, _call_time),
    events.Checkpoint: _Transition(_ALWAYS, _change_nothing),
    events.EntryOpened: _Transition(_IN_PLAY, _open_entry),
    events.EntryLeft: _Transition(_IN_PLAY, _leave_entry),
    events.RoundScored: _Transition(("entry",), rounds.score_round),
    events.GameCalled: _Transition(_IN_PLAY, rounds.call_game),
    events.RoundCorrected: _Transition(_ALWAYS, rounds.correct_round),
    events.RoundAdded: _Transition(_ALWAYS, rounds.add_round),
    events.TimeCorrected: _Transition(_IN_PLAY, _correct_time),
    events.GameClockCorrected: _Transition(_IN_PLAY, _correct_game_clock),
    events.StarterCorrected: _Transition(_IN_PLAY, _correct_starter),
    events.PlayersCorrected: _Transition(_ALWAYS, _correct_players),
    events.HandicapsCorrected: _Transition(_ALWAYS, rounds.correct_handicaps),
    events.SidesSwapped: _Transition(_IN_PLAY, _swap_sides),
    events.MatchAbandoned: _Transition(_IN_PLAY, _abandon),
    events.Dismissed: _Transition(("over",), _dismiss),
    events.Reopened: _Transition(("over",), _reopen),
    events.LeftOut: _Transition(_ALWAYS, _leave_out),
    events.PutBack: _Transition(_ALWAYS, _put_back),
}
