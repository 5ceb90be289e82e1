"""What the panel shows at a given moment, and when that will next change."""

from functools import lru_cache

from crokiclock.app.session import Session
from crokiclock.engine.match import Match
from crokiclock.ui.controller import Controller
from crokiclock.ui.scenes import between_rounds, play, start, wording
from crokiclock.ui.views import Frame

DIMMED = 0


def frame(controller: Controller, now: int) -> Frame:
    session, navigator = controller.session, controller.navigator
    notice = navigator.notice if now < navigator.notice_until else ""
    if page := navigator.page:
        view = page.view()
    elif session.stage == "start":
        view = controller.room.start_view(now) if controller.room else start.view(session)
    elif session.stage == "ready":
        view = between_rounds.view(session, now)
    else:
        view = play.view(session.match, session.settings, now)
        notice = notice or wording.time_is_up(session.match, now)
    if controller.alarms.blank:
        return Frame(view)
    a_clock_runs = session.journal is not None and session.match.any_clock_runs(now)
    dimmed = now >= controller.dims_at and not a_clock_runs
    brightness = DIMMED if dimmed else session.preferences.brightness.value
    warning = controller.warning
    return Frame(view, notice, warning.label if warning else "", brightness, _people(session))


def _people(session: Session) -> frozenset[str]:
    """Everyone who could be mistaken for a name on the panel: those listed, at the board, or in the room."""
    setup = (session.match if session.journal else session.next_match()).setup
    seated = frozenset(setup.seat_name(seat) for seat in setup.rules.used_seats)
    in_the_room = session.club.room.people if session.club and session.club.room else frozenset()
    return _all_of(session.roster.names, seated, in_the_room)


@lru_cache(maxsize=1)  # every frame asks, and there may be hundreds of names
def _all_of(*groups: frozenset[str]) -> frozenset[str]:
    return frozenset().union(*groups)


def next_change(controller: Controller, now: int) -> int | None:
    moments = [controller.navigator.notice_until, controller.dims_at]
    if controller.session.journal:
        moments += [now + wait_ms for wait_ms in _until_digits_change_ms(controller.session.match, now)]
    elif controller.session.club and (wait_ms := controller.session.club.until_start_ms(now)):
        moments.append(now + _counting_down_ms(wait_ms))
    return min((at for at in moments if at > now), default=None)


def _until_digits_change_ms(match: Match, now: int) -> list[int]:
    """For each running clock on the panel."""
    waits_ms = []
    if match.game_clock_runs(now):
        waits_ms.append(_counting_down_ms(match.game_left_ms(now) or 0))
    turn = match.play
    if not turn.watch.running:
        return waits_ms
    turn_ms = turn.watch.read(now)
    if turn.allowed_ms is None:
        waits_ms += [_counting_up_ms(turn_ms), _counting_up_ms(turn.used_ms(turn.turn, now))]
    elif turn.has_run_out(now):
        waits_ms.append(_counting_up_ms(turn_ms - turn.allowed_ms))
    else:
        left_ms = turn.shot_left_ms(turn.turn, now) or turn.bank_left_ms(turn.turn, now)
        waits_ms.append(_counting_down_ms(left_ms))
    return waits_ms


def _counting_down_ms(left_ms: int) -> int:
    """A countdown is rounded up: at 7,300 ms it shows 8, and will show 7 in 300 ms."""
    return left_ms % 1000 or 1000


def _counting_up_ms(passed_ms: int) -> int:
    """Time passed is rounded down: at 7,300 ms it shows 7, and will show 8 in 700 ms."""
    return 1000 - passed_ms % 1000
