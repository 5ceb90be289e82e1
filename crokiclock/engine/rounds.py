"""The transitions that write on the card, and then set the board up for whatever round comes next."""

from dataclasses import replace

from crokiclock.engine import events, scoring
from crokiclock.engine.card import GameClocks, Round, Scorecard, WrittenGame, tally
from crokiclock.engine.clock import Stopwatch
from crokiclock.engine.match import Match
from crokiclock.engine.play import Play
from crokiclock.engine.sides import A, B, Pair, side_of


def score_round(match: Match, event: events.RoundScored) -> Match:
    index = len(match.card.finished)
    new = Round(_checked_score(match, event.values), event.values, match.play.starter, match.play.shots)
    written = match.written_game(index)
    match = _write(match, index, written._replace(rounds=(*written.rounds, new)))
    match = replace(match, last_round_unslapped=match.play.ran_out_unslapped(event.at))
    # Adding one round costs the same however long the match is. Only when a reopened game ends, and the
    # next one has rounds already, must everything be added up again.
    card = match.card.after_round(new)
    if len(card.finished) > index and len(match.written_games) > index + 1:
        card = tally(match.setup, match.written_games)
    return _next_round(match, card, event.at)


def call_game(match: Match, event: events.GameCalled) -> Match:
    if not match.time_is_up(event.at):
        raise ValueError("time is not up")
    index = len(match.card.finished)
    written = match.written_game(index)
    match = _write(
        match, index, written._replace(called_after=len(written.rounds), pays_unplayed=match.pays_unplayed)
    )
    return _next_round(match, tally(match.setup, match.written_games), event.at)


def correct_round(match: Match, event: events.RoundCorrected) -> Match:
    written = match.written_game(event.game)
    if not 0 <= event.round < len(written.rounds):
        raise ValueError("no such round was played")
    rounds = list(written.rounds)
    score = _checked_score(match, event.values)
    rounds[event.round] = rounds[event.round]._replace(score=score, values=event.values, corrected=True)
    match = _write(match, event.game, written._replace(rounds=tuple(rounds)))
    return _after_correction(match, event.at, event.keeps_clocks)


def add_round(match: Match, event: events.RoundAdded) -> Match:
    """It goes in just before "No more rounds", started by whoever was due to."""
    number = match.missing_round(event.game)
    if number is None:
        raise ValueError("no round was left out")
    written, earlier_count = match.written_game(event.game), number - 1
    first_seat, *_ = match.rules.shooting_order(match.first_seat, moves=event.game + earlier_count)
    new = Round(_checked_score(match, event.values), event.values, side_of(first_seat), corrected=True)
    rounds = (*written.rounds[:earlier_count], new, *written.rounds[earlier_count:])
    match = _write(match, event.game, written._replace(rounds=rounds, called_after=number))
    return _after_correction(match, event.at, keeps_clocks=True)


def correct_handicaps(match: Match, event: events.HandicapsCorrected) -> Match:
    setup = replace(match.setup, players=event.players, head_start=event.head_start, clock=event.clock)
    if problem := setup.problem():
        raise ValueError(problem)
    if event.clock.off != match.play.clock.off:
        raise ValueError("a handicap can't switch the clock on or off")
    match = replace(match, setup=setup, play=match.play.with_clock(event.clock))
    return _after_correction(match, event.at, keeps_clocks=True)


def moves_of_the_start(card: Scorecard) -> int:
    """The start moves on with each played round and, separately, with each game."""
    played = [each for each in card.game.rounds if each.played]
    return len(card.finished) + len(played)


def _checked_score(match: Match, values: scoring.Values) -> scoring.Score:
    if not scoring.is_possible(match.rules, values):
        raise ValueError(f"{values} is not a possible round")
    return scoring.score(match.rules, values)


def _write(match: Match, index: int, written: WrittenGame) -> Match:
    """Replaces one written game. The card is left as it was, for the caller to compare with."""
    games = match.written_games
    return replace(match, written_games=(*games[:index], written, *games[index + 1 :]))


def _after_correction(match: Match, at: int, keeps_clocks: bool) -> Match:
    corrected = replace(match, card=tally(match.setup, match.written_games))
    same_round = (corrected.game_number, corrected.round_number) == (match.game_number, match.round_number)
    if same_round and not corrected.over:
        return corrected  # the round on the board goes on undisturbed
    return _next_round(match, corrected.card, at, keeps_clocks)


def _next_round(match: Match, card: Scorecard, at: int, keeps_clocks: bool = True) -> Match:
    """Takes the new card, and clears the board: or stops every clock, if the match is decided."""
    play, clock = match.play.stop(at), match.play.clock
    banks_left_ms = (play.bank_left_ms(A, at), play.bank_left_ms(B, at))
    is_another_game = len(card.finished) != len(match.card.finished)
    if is_another_game:
        match = _write_clocks_down(match, banks_left_ms, at) if keeps_clocks else _forget_clocks(match)
    if card.current is None:
        return replace(match, card=card, play=play, draft=None, game_watch=match.game_watch.stop(at))

    if is_another_game:
        written = match.written_game(len(card.finished))
        clocks = written.clocks or GameClocks(Stopwatch(), 0, False, clock.bank_ms)
        match = replace(
            match,
            game_watch=clocks.watch,
            game_extra_ms=clocks.extra_ms,
            time_called=clocks.time_called,
            pays_unplayed=written.pays_unplayed,
        )
        banks_left_ms = clocks.banks_ms
    banks_ms = banks_left_ms if clock.bank_per == "game" else clock.bank_ms
    order = match.rules.shooting_order(match.first_seat, moves_of_the_start(card))
    stays_put_away = match.dismissed and match.abandoned
    return replace(match, card=card, play=Play(clock, order, banks_ms), draft=None, dismissed=stays_put_away)


def _write_clocks_down(match: Match, banks_left_ms: Pair[int], at: int) -> Match:
    """Writes the current game's clocks down with it."""
    if match.card.current is None:  # that was done when the match was decided
        return match
    index = len(match.card.finished)
    clocks = GameClocks(match.game_watch.stop(at), match.game_extra_ms, match.time_called, banks_left_ms)
    written = match.written_game(index)._replace(clocks=clocks, pays_unplayed=match.pays_unplayed)
    return _write(match, index, written)


def _forget_clocks(match: Match) -> Match:
    return replace(match, written_games=tuple(game._replace(clocks=None) for game in match.written_games))
