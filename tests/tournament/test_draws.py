"""What every draw promises, from 2 to 64 players and through arrivals and departures."""

import math
import os
from collections import Counter, defaultdict
from itertools import combinations, pairwise, product
from random import Random

import pytest

from crokiclock import Refusal
from crokiclock.tournament import requests, tables, views
from crokiclock.tournament.cards import Card
from crokiclock.tournament.draws.matching import pair_up
from crokiclock.tournament.entrants import fixed_teams
from crokiclock.tournament.plan import Plan
from crokiclock.tournament.state import fold
from tests.tournament.night import Night, facts, players

# Large draws are slow to check, so every one of them is tried only when SEEDS is set.
COUNTS = range(2, 65) if "SEEDS" in os.environ else [*range(2, 27), 31, 32, 33, 41, 50, 63, 64]


def assert_no_double_booking(night):
    bookings = Counter(
        (pairing.game, what) for pairing in night.pairings for what in (*pairing.entrants, pairing.board)
    )
    assert set(bookings.values()) <= {1}
    assert all(
        1 <= pairing.board <= (night.now.stage.pools[0].plan.boards or 128) for pairing in night.pairings
    )


def meetings(night):
    """How often each two have been opponents, or partners where partners change."""
    if night.now.stage.pools[0].plan.pairing == "partners":
        return Counter(frozenset(side) for pairing in night.pairings for side in (pairing.a, pairing.b))
    return Counter(frozenset(pairing.entrants) for pairing in night.pairings)


def start_surplus(pairings):
    surplus = Counter()
    for pairing in pairings:
        surplus.update(pairing.a)
        surplus.subtract(pairing.b)
    return surplus


def most_uneven_start(night):
    return max(map(abs, start_surplus(night.pairings).values()))


def longest_rest(night):
    games = defaultdict(lambda: [0])
    for pairing in sorted(night.pairings, key=lambda pairing: pairing.game):
        for name in pairing.entrants:
            games[name].append(pairing.game)
    return max(later - earlier - 1 for played in games.values() for earlier, later in pairwise(played))


def seats(night, name):
    found = dict.fromkeys(views.games(night.now), "out")
    for pairing in night.pairings:
        if name in pairing.entrants:
            found[pairing.game] = f"{pairing.board}{'F' if name in pairing.a else 'H'}"
    return " ".join(found.values())


def test_eleven_move_round_the_ring_of_a_real_score_card():
    night = Night(11)
    assert seats(night, "P1") == "1F 2F 3F 4F 5F 5H 4H 3H 2H 1H out"
    assert seats(night, "P11") == "out 1F 2F 3F 4F 5F 5H 4H 3H 2H 1H"


def test_in_an_even_pool_one_stays_at_board_1_and_starts_every_other_game():
    assert seats(Night(6), "P1") == "1F 1H 1F 1H 1F"


@pytest.mark.parametrize("count", range(2, 65))
def test_a_whole_round_robin(count):
    night = Night(count)
    assert_no_double_booking(night)
    assert meetings(night) == Counter(map(frozenset, combinations(players(count), 2)))
    assert len(views.games(night.now)) == (count if count % 2 else count - 1)
    assert most_uneven_start(night) <= 1
    last_board = {}
    for pairing in night.pairings:
        for name in pairing.entrants:
            assert abs(pairing.board - last_board.get(name, pairing.board)) <= 1
            last_board[name] = pairing.board


@pytest.mark.parametrize(("count", "games", "slots"), [(26, 10, 10), (21, 10, 11), (49, 12, 13)])
def test_real_events_that_played_part_of_a_round_robin(count, games, slots):
    night = Night(count, games=games)
    assert night.games_each == dict.fromkeys(players(count), games)
    assert len(views.games(night.now)) == slots


@pytest.mark.parametrize("pairing", ["round-robin", "partners"])
@pytest.mark.parametrize("count", [count for count in COUNTS if count >= 4])
def test_any_number_of_games_on_any_number_of_boards(pairing, count):
    chance = Random(count)
    seats_a_board = 4 if pairing == "partners" else 2
    games = chance.randint(1, min(count - 1, 14))
    boards = chance.randint(1, count // seats_a_board)
    night = Night(count, pairing=pairing, games=games, boards=boards)
    assert_no_double_booking(night)
    assert max(meetings(night).values()) == 1
    assert len(night.pairings) == count * games // seats_a_board
    assert {night.games_each[name] for name in players(count)} <= {games, games - 1}
    assert len(views.games(night.now)) == math.ceil(len(night.pairings) / boards)
    assert most_uneven_start(night) <= (3 if pairing == "partners" else 1)
    assert longest_rest(night) < 2 * math.ceil(count / seats_a_board / boards)


@pytest.mark.parametrize("count", [2, 3, 6, 9])
def test_two_round_robins_give_each_the_start_once_against_each(count):
    night = Night(count, laps=2)
    assert Counter(pairing.entrants for pairing in night.pairings) == Counter(
        (one, other) for one, other in product(players(count), repeat=2) if one != other
    )


@pytest.mark.parametrize("count", [4, 5, 8, 12, 16])
def test_changing_partners_play_with_each_once_and_against_each_twice(count):
    night = Night(count, pairing="partners")
    everyone = list(map(frozenset, combinations(players(count), 2)))
    opposed = Counter(frozenset(two) for pairing in night.pairings for two in product(pairing.a, pairing.b))
    assert meetings(night) == dict.fromkeys(everyone, 1)
    assert opposed == dict.fromkeys(everyone, 2)
    assert len(views.games(night.now)) == (count if count % 2 else count - 1)


def test_a_fixed_team_is_one_entrant():
    tournament = fold(requests.begin(fixed_teams(["Ann", "Bo", "Cy", "Di"]), Plan()))
    [board] = views.boards(tournament)
    assert board.pairing.entrants == ("Ann & Bo", "Cy & Di")


def test_pools_are_dealt_there_and_back_and_keep_to_their_own_boards():
    night = Night(11, pools=2, boards=4)
    assert_no_double_booking(night)
    assert [pool.entrants for pool in night.now.stage.pools] == [
        ("P1", "P4", "P5", "P8", "P9"),
        ("P2", "P3", "P6", "P7", "P10", "P11"),
    ]
    assert {(pairing.pool, pairing.board) for pairing in night.pairings} == {
        ("A", 1),
        ("A", 2),
        ("B", 3),
        ("B", 4),
    }


def test_a_seed_shuffles_the_same_way_each_time():
    assert Night(9, seed=1).pairings == Night(9, seed=1).pairings != Night(9, seed=2).pairings


def by_chance(chance):
    def score(pairing):
        points = chance.randint(0, 8)
        return Card(points, 8 - points, chance.randint(0, 9), chance.randint(0, 9))

    return score


@pytest.mark.parametrize("count", COUNTS)
def test_swiss(count):
    chance = Random(count)
    rounds = count - 1 if count <= 10 else 5
    night = Night(count, pairing="swiss", games=rounds, boards=chance.choice([None, 3])).play_stage(
        by_chance(chance)
    )
    byes = Counter(pairing.a[0] for pairing in night.now.pairings.values() if pairing.is_bye)
    assert_no_double_booking(night)
    assert max(meetings(night).values()) == 1
    assert night.games_each + byes == dict.fromkeys(players(count), rounds)
    assert set(byes.values()) <= {1}
    assert most_uneven_start(night) <= (2 if count > 10 else 3)


def test_swiss_pairs_the_leaders_and_pays_a_bye_what_the_plan_says():
    night = Night(5, pairing="swiss", bye_points=5, bye_twenties=2).fill_in()
    [table] = tables.of_stage(night.now)
    assert [(line.player, line.points, line.twenties, line.byes) for line in table.standings][:3] == [
        ("P1", 6, 5, 0),
        ("P3", 6, 5, 0),
        ("P5", 5, 2, 1),
    ]
    night.ask(requests.next_game)
    assert set(night.at(2, 1).entrants) == {"P1", "P3"}


def come_or_go(night, chance):
    """One arrival, return or departure. Gives the name, and the pairings that had to stand."""
    now = night.now
    present = [name for name in now.entrants if name not in now.absent]
    must_stand = [pairing for pairing in night.pairings if pairing.game <= now.game]
    night.ask(requests.start_game)
    if chance.random() < 0.5 and len(present) > 2:
        night.ask(requests.leave, chance.choice(present))
    else:
        night.ask(requests.arrive, chance.choice([*sorted(now.absent), f"P{len(now.entrants) + 1}"]))
    return must_stand


@pytest.mark.parametrize("count", COUNTS)
def test_through_arrivals_and_departures(count):
    chance = Random(count)
    pairing = ["round-robin", "partners", "round-robin", "swiss"][count % 4] if count > 4 else "round-robin"
    games = None if count < 24 and count % 3 else min(count - 1, 7)
    pools = 2 if count > 40 else 1
    boards = chance.choice([None, max(pools, count // 3)])
    night = Night(count, pairing=pairing, games=games, boards=boards, pools=pools)
    for _ in range(3):
        must_stand = come_or_go(night, chance)
        now = night.now
        assert set(must_stand) <= set(night.pairings)
        assert not any(now.absent & set(later.entrants) for later in night.pairings if later.game > now.game)
        assert_no_double_booking(night)
        assert max(meetings(night).values()) == 1
        if not views.is_last_game(now):
            night.play(1)
    night.play_stage(by_chance(chance))
    assert max(meetings(night).values()) == 1
    assert facts(fold(night.now.journal)) == facts(night.now)


@pytest.mark.parametrize("count", [*range(5, 25), 33, 48, 64])
def test_a_redrawn_round_robin_stays_fair(count):
    chance = Random(count)
    games = None if count < 25 and count % 2 else min(count - 3, 8)
    night = Night(count, games=games, boards=count // 2).play(1)
    for _ in range(2):
        come_or_go(night, chance)
    now = night.now
    regulars = [name for name in now.entrants if name not in now.absent | now.latecomers]
    played = [night.games_each[name] for name in regulars]
    if games:
        assert set(played) <= {games, games - 1} and played.count(games - 1) <= 1
    else:
        assert all(meetings(night)[frozenset(two)] for two in combinations(regulars, 2))
        assert max(played) - min(played) <= 2
    assert all(abs(start_surplus(night.pairings)[name]) <= 2 for name in regulars)
    assert len(views.games(now)) <= math.ceil(len(night.pairings) / (count // 2)) + 3


def largest_matching(names, links):
    if not names:
        return 0
    first, *rest = names
    with_first = [
        1 + largest_matching([name for name in rest if name != mate], links)
        for mate in rest
        if mate in links[first]
    ]
    return max([largest_matching(rest, links), *with_first])


def test_pair_up_finds_as_many_pairs_as_trying_every_way_does():
    chance = Random(1)
    for _ in range(400):
        names = players(chance.randint(2, 11))
        links = {name: [] for name in names}
        for one, other in combinations(names, 2):
            if chance.random() < 0.3:
                links[one].append(other)
                links[other].append(one)
        pairs = pair_up(names, links, limit=len(names))
        assert all(other in links[one] for one, other in pairs)
        assert len({name for pair in pairs for name in pair}) == 2 * largest_matching(names, links)


@pytest.mark.parametrize(
    ("count", "plan", "message"),
    [
        (1, {}, "at least 2 entrants"),
        (3, {"pairing": "partners"}, "at least 4 entrants"),
        (5, {"pools": 3}, "3 pools need at least 6"),
        (9, {"pools": 3, "boards": 2}, "a board each"),
        (9, {"boards": 0}, "boards must be a whole number from 1 to 128"),
        (9, {"games": 10**9}, "games must be a whole number from 1 to 255"),
        (257, {}, "at most 256 entrants"),
        (256, {"laps": 2}, "40,000 is the most"),
    ],
)
def test_what_cannot_be_drawn_is_refused(count, plan, message):
    with pytest.raises(Refusal, match=message):
        Night(count, **plan)


def test_the_limit_itself_is_drawn_and_one_more_is_turned_away():
    night = Night(256, games=3)
    assert len(night.pairings) == 384
    with pytest.raises(Refusal, match="at most 256"):
        night.ask(requests.arrive, "P257")
