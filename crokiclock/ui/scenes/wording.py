"""The lines that several scenes share."""

from crokiclock.engine.match import Match
from crokiclock.engine.sides import Side
from crokiclock.ui import words
from crokiclock.ui.views import Games, Header


def header(match: Match, left: str, right: str, now: int) -> Header:
    """The two names, and between them the round and any game clock."""
    game_left_ms = match.game_left_ms(now)
    if game_left_ms is None:
        return header_with_round(match, left, right)
    return Header(left, f"{round_in_brief(match)} {words.countdown(game_left_ms)}", right)


def header_with_round(match: Match, left: str, right: str) -> Header:
    """The round is brief where the names need the room: those of partners, or one with a handicap."""
    needs_room = words.BETWEEN_PARTNERS in left + right or any(map(match.setup.has_handicap, Side))
    return Header(left, f"R{match.round_number}" if needs_room else _round_in_full(match), right)


def round_in_brief(match: Match) -> str:
    """Such as "R3", or "G2 R3" in a match of several games."""
    if _has_several_games(match):
        return f"G{match.game_number} R{match.round_number}"
    return f"R{match.round_number}"


def _round_in_full(match: Match) -> str:
    """With the game's end where there is room for it: "Round 3/4", or "R3 to 100"."""
    number, rules = match.round_number, match.rules
    if _has_several_games(match):
        return round_in_brief(match)
    if rules.round_count:
        is_extra_round = number > rules.round_count
        return f"Round {number}" if is_extra_round else f"Round {number}/{rules.round_count}"
    return f"R{number} to {rules.points_to_win}" if rules.points_to_win else f"Round {number}"


def games(match: Match) -> Games | None:
    """None until a game is over."""
    card = match.card
    if not card.finished:
        return None
    scores = tuple(words.score(game.points, match) for game in card.finished)
    return Games(won=words.score(card.games_won, match), scores=scores)


def time_is_up(match: Match, now: int) -> str:
    """What to do after the horn. Empty before it."""
    if match.owed_a_shot(now) is not None:
        return f"Time up: {words.shooter(match)} has 1 shot"
    return "Time up: even the shots" if match.time_is_up(now) else ""


def _has_several_games(match: Match) -> bool:
    return match.rules.game_count > 1 or match.game_number > 1
