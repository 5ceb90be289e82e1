"""When games and matches end, with no box around the rules."""

import pytest

from crokiclock.engine.card import Round, Scorecard, games_won
from crokiclock.engine.rules import Rules
from crokiclock.engine.scoring import Score
from crokiclock.engine.sides import A

PAYS = {"a": (2, 0), "=": (1, 1), "b": (0, 2)}
TO_5 = {"round_count": None, "points_to_win": 5, "game_count": 3}
QUINTE = {"points_to_win": 5, "game_count": 3, "tiebreak": "quinte"}


def card_after(rules, results, head_start=(0, 0)):
    """Each letter is a round's winner, and "!" is "No more rounds"."""
    card = Scorecard.blank(Rules(**rules), head_start)
    for result in results.replace(" ", ""):
        assert card.outcome is None, "the match ended too soon"
        if result == "!":
            card = card.after_call(pays_unplayed=True)
        else:
            card = card.after_round(Round(Score(PAYS[result]), starter=A))
    return card


@pytest.mark.parametrize(
    ("rules", "results", "games", "outcome"),
    [
        ({}, "aaa", [], None),
        ({}, "aabb", [(4, 4)], "draw"),
        ({}, "a!", [(5, 3)], "a"),
        ({"unplayed_rounds": "void"}, "b!", [(0, 2)], "b"),
        ({"tiebreak": "sudden-death"}, "aabb=", [], None),
        ({"tiebreak": "sudden-death"}, "aabb=b", [(5, 7)], "b"),
        ({"tiebreak": "even-rounds"}, "aabba", [], None),
        ({"tiebreak": "even-rounds"}, "aabba=", [(7, 5)], "a"),
        ({"round_count": None, "points_to_win": 3}, "ab=", [], None),
        (TO_5, "aaa aaa", [(6, 0), (6, 0)], "a"),
        (TO_5 | {"tiebreak": "even-rounds"}, "aaa bbb ababa", [(6, 0), (0, 6)], None),
        (QUINTE, "aaa abab aa", [(6, 0), (4, 4), (4, 0)], "a"),
        (QUINTE, "aaa bbb abab a", [(6, 0), (0, 6), (4, 4)], None),
        (QUINTE, "aaa bbb abab a=", [(6, 0), (0, 6), (4, 4), (3, 1)], "a"),
    ],
)
def test_the_finished_games_and_the_outcome(rules, results, games, outcome):
    card = card_after(rules, results)
    assert ([game.points for game in card.finished], card.outcome) == (games, outcome)


@pytest.mark.parametrize(
    ("rules", "results", "in_tiebreak"),
    [
        ({"tiebreak": "sudden-death"}, "aab", False),
        ({"tiebreak": "sudden-death"}, "ab!", True),
        (TO_5 | {"tiebreak": "even-rounds"}, "abab", False),
        (TO_5 | {"tiebreak": "even-rounds"}, "aaa bbb abab", True),
        (QUINTE, "aaa bbb abab", True),
    ],
)
def test_when_a_tiebreak_begins(rules, results, in_tiebreak):
    assert card_after(rules, results).in_tiebreak == in_tiebreak


def test_every_game_begins_at_the_head_start():
    card = card_after(TO_5, "bb", head_start=(0, 2))
    assert [game.points for game in card.games] == [(0, 6), (0, 2)]


def test_a_drawn_game_is_half_a_win():
    assert games_won([(6, 2), (4, 4), (5, 3)]) == (2.5, 0.5)
