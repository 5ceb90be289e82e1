"""A turn under way, or paused."""

from crokiclock.engine.match import Match
from crokiclock.engine.play import Play
from crokiclock.engine.sides import Pair, Side
from crokiclock.settings.values import Settings
from crokiclock.ui import handicap_words, words
from crokiclock.ui.scenes import wording
from crokiclock.ui.views import NO_LIMIT, Half, PlayView, View

LONGEST_OVERTIME_S = 9 * 60 + 59  # that the panel has room for


def view(match: Match, settings: Settings, now: int) -> View:
    left, right = match.left_to_right
    game_left_ms = match.game_left_ms(now)
    return PlayView(
        wording.header(match, *_headings(match), now),
        hint="",
        halves=(_half(match, left, settings, now), _half(match, right, settings, now)),
        turn=match.left_to_right.index(match.play.turn),
        paused=match.phase == "paused",
        score=words.score(match.card.game.points, match),
        round=wording.round_in_brief(match),
        game_time="" if game_left_ms is None else words.countdown(game_left_ms),
        games=wording.games(match),
    )


def _headings(match: Match) -> Pair[str]:
    """Each side goes by whoever shoots next for it. Once a game is over, a star counts the games it won."""
    left, right = match.left_to_right
    left_name, right_name = (
        words.seat(match, match.play.next_seat(side)) + handicap_words.mark(match.setup, side)
        for side in (left, right)
    )
    if not match.card.finished:
        return left_name, right_name
    won = match.card.games_won
    return f"{left_name} ★{won[left]:g}", f"★{won[right]:g} {right_name}"


def _half(match: Match, side: Side, settings: Settings, now: int) -> Half:
    play = match.play
    time_left_ms = play.shot_left_ms(side, now) + play.bank_left_ms(side, now)
    return Half(
        time=_time(play, side, now),
        bank=_bank(play, side, now),
        discs=match.rules.side_discs - play.shots_by(side) if settings.show_shots_left else None,
        hammer=settings.show_hammer and side is not play.starter,
        ran_out=play.expired(side, now),
        no_time_left=play.clock.limits(side) and time_left_ms == 0,
    )


def _time(play: Play, side: Side, now: int) -> str:
    """Shot time shows as seconds, a bank as minutes and seconds, and overtime with a plus."""
    turn_ms = play.turn_ms(side, now)
    if not play.clock.limits(side):
        return words.seconds(turn_ms // 1000) if side is play.turn else NO_LIMIT
    if shot_ms := play.shot_left_ms(side, now):
        return words.seconds(words.seconds_left(shot_ms))
    if bank_ms := play.bank_left_ms(side, now):
        return words.countdown(bank_ms)
    overtime_ms = turn_ms - play.clock.shot_ms[side] - play.banks_ms[side]
    overtime_s = min(overtime_ms // 1000, LONGEST_OVERTIME_S)
    return f"+{words.seconds(overtime_s)}" if overtime_s else "0"


def _bank(play: Play, side: Side, now: int) -> str:
    """The bank while it waits behind the shot time, or the time used where neither side has a limit."""
    if not any(play.clock.limits(each) for each in Side):
        return words.minutes(play.used_ms(side, now) // 1000)
    bank_ms = play.bank_left_ms(side, now)
    is_used_up = bank_ms == 0 and play.expired(side, now)
    if play.clock.has_bank(side) and play.shot_left_ms(side, now) and not is_used_up:
        return words.countdown(bank_ms)
    return ""
