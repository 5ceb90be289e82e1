"""Before a round's first slap. With no clock for turns, the whole round is played under this scene."""

from crokiclock.app.session import Session
from crokiclock.engine.events import RoundScored
from crokiclock.engine.match import Match
from crokiclock.engine.scoring import Score
from crokiclock.ui import handicap_words, words
from crokiclock.ui.scenes import wording
from crokiclock.ui.views import GameClockView, Header, ScoreView, View


def view(session: Session, now: int) -> View:
    match = session.match
    if match.play.clock.off and match.game_left_ms(now):
        return _game_clock(session, now)
    return _score(session, now)


def _game_clock(session: Session, now: int) -> View:
    match, show_hammer = session.match, session.settings.show_hammer
    left, right = match.left_to_right
    points = match.card.game.points
    if match.game_clock_runs(now):
        hint = f"{words.shooter(match)} starts. Dial: score"
    elif session.room_keeps_time:
        hint = "Waiting for the room"
    elif match.game_begun:
        hint = "Stopped: slap to resume"
    else:
        hint = _who_starts(match, now)
    return GameClockView(
        wording.header_with_round(match, handicap_words.side(match, left), handicap_words.side(match, right)),
        hint,
        time=words.countdown(match.game_left_ms(now) or 0),
        points=(str(points[left]), str(points[right])),
        hammer=match.left_to_right.index(match.play.starter.other) if show_hammer else None,
        games=wording.games(match),
    )


def _score(session: Session, now: int) -> View:
    match, last = session.match, session.open_journal.timeline.last_undoable
    line, prompt = _last_result(match), _who_starts(match, now)
    games = wording.games(match)
    hint = "Dial: score  Click: menu" if match.play.clock.off else "Click: menu  Hold: undo"
    scored_since_the_horn = isinstance(last, RoundScored) and match.time_is_up(last.at)
    if scored_since_the_horn:
        prompt, hint = "Time up: click to finish", f"Round {match.round_number} begun? Dial it"
    elif match.time_is_up(now):
        line, prompt, hint = "Dial: score this round", wording.time_is_up(match, now), "Click: no more rounds"
        games = None  # the instruction needs their line
    left, right = match.left_to_right
    game = match.card.game
    header = wording.header(match, handicap_words.side(match, left), handicap_words.side(match, right), now)
    if games and match.card.in_tiebreak and not match.rules.game_time_ms:
        header = header._replace(centre="Tie-break")  # the games may leave no room to say so below
    return ScoreView(
        header,
        hint,
        numbers=(str(game.points[left]), str(game.points[right])),
        between="",
        lines=(Header(centre=line),),
        prompt=prompt,
        twenties=(game.twenties[left], game.twenties[right]) if match.rules.counts_twenties else None,
        games=games,
    )


def _who_starts(match: Match, now: int) -> str:
    """And who slaps, if there is a clock to start."""
    first, second = match.play.order[:2]
    if match.play.clock.off and not match.game_clock_waits(now):
        return f"{words.seat(match, first)} starts"
    return f"{words.seat(match, first)} starts. {words.seat(match, second)}: slap"


def _last_result(match: Match) -> str:
    card = match.card
    if card.in_tiebreak:
        return "Tie-break: play on" if card.game.rounds else "Level: one more game"
    if card.game.rounds:
        return f"R{match.round_number - 1}: {_round_result(card.game.rounds[-1].score, match)}"
    if card.finished:
        return ""  # the line of games says it all
    return handicap_words.game(match.setup.as_seated(match.swapped))


def _round_result(score: Score, match: Match) -> str:
    """Such as "55-30, Ann +2". The totals are left out where they would add nothing."""
    if score.totals and score.winner is not None and match.rules.scoring_mode != "total":
        return f"{words.score(score.totals, match)}, {words.pays(score, match)}"
    return words.pays(score, match)
