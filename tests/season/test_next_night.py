from collections import Counter
from itertools import combinations
from random import Random

from crokiclock.tournament import requests
from crokiclock.tournament.plan import Plan
from tests.season.club import MEMBERS
from tests.season.secretary import save_season, send_file


def meetings_after_eight_nights(prefers_new_pairs):
    random, met = Random(3), Counter()
    times_met = (lambda *pair: met[frozenset(pair)]) if prefers_new_pairs else None
    for seed in range(8):
        division = requests.Division("", random.sample(MEMBERS, 16), Plan(games=5, seed=seed))
        [begun] = requests.begin_divisions([division], times_met=times_met)
        assert set(Counter(name for each in begun.draw.added for name in each.entrants).values()) == {5}
        met.update(frozenset(pairing.entrants) for pairing in begun.draw.added)
    return Counter(met[frozenset(pair)] for pair in combinations(MEMBERS, 2))


def test_a_season_of_part_round_robins_spreads_its_meetings():
    by_chance, preferred = meetings_after_eight_nights(False), meetings_after_eight_nights(True)
    assert by_chance[0] >= 15 and max(by_chance) >= 5
    assert preferred[0] <= 2 and max(preferred) <= 3, preferred


def pairs_drawn(laptop, **fields):
    laptop.ask("/api/desk/begin", {"names": ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]} | fields)
    rows = [line.split(",") for line in laptop.send("/api/tournament.csv")[1].splitlines()[1:]]
    return sorted("".join(sorted(name[0] for name in row[2:4])) for row in rows if row[0] == "1")


def test_a_desk_seeds_from_the_table_and_draws_those_who_have_not_met(laptop):
    assert (
        "no season to seed from"
        in laptop.start().send("/api/desk/begin", {"names": ["A", "B"], "seeded": True})[1]
    )
    save_season(laptop, first="2020-01-01", last="")
    names = ["Flo", "Ed", "Di", "Cy", "Bo", "Ann"]
    yet_to_meet = [("Flo", "Ed"), ("Di", "Cy"), ("Bo", "Ann")]
    games = [f"2020-01-06,{a},{b},8,0" for a, b in combinations(names, 2) if (a, b) not in yet_to_meet]
    send_file(laptop, "bring-in", "\n".join(["date,a,b,a_points,b_points", *games]))
    assert pairs_drawn(laptop, games=1, shuffle=True) == ["AB", "CD", "EF"]
    send_file(laptop, "bring-in", "Player,2020-01-13\nFlo,3\nDi,2\nBo,1\n")
    assert pairs_drawn(laptop, pairing="knock-out", seeded=True) == ["AD", "BC", "Eb", "Fb"]
