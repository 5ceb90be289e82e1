import pytest

from crokiclock.engine.practice import Best, Practice, PracticeShot, SetDialled, ShotsUndone, Totals

EVENTS = {"o": PracticeShot(True), "x": PracticeShot(False), "<": ShotsUndone()}


def tally_after(text):
    """Words of shots and undos, such as "oox<", and dialled counts."""
    practice = Practice()
    for word in text.split():
        events = [SetDialled(int(word))] if word.isdigit() else [EVENTS[letter] for letter in word]
        for event in events:
            practice.push(event)
    return practice.tally


@pytest.mark.parametrize(
    ("text", "totals", "run"),
    [
        ("", Totals(), 0),
        ("ooxo", Totals(4, 3, Best(2, 0)), 1),
        ("xxxxxxxooo oo", Totals(12, 5, Best(5, 3)), 5),
        ("7 4", Totals(20, 11, Best(0, 7)), 0),
        ("xxxxxxoooo 10", Totals(20, 14, Best(14, 10)), 14),
        ("xxxxxxoooo 9", Totals(20, 13, Best(4, 9)), 0),
        ("oxo 9", Totals(10, 9, Best(8, 9)), 8),
        ("oxo 5", Totals(10, 5, Best(1, 5)), 0),
        ("ooo<<x", Totals(2, 1, Best(1, 0)), 0),
        ("oo 10 <", Totals(2, 2, Best(2, 0)), 2),
    ],
)
def test_totals_and_runs(text, totals, run):
    tally = tally_after(text)
    assert (tally.totals, tally.run) == (totals, run)


@pytest.mark.parametrize("text", ["<", "o<<", "11", "ooo 2", "xx 9"])
def test_the_impossible_is_refused(text):
    with pytest.raises(ValueError, match=r"undo|can't come to"):
        tally_after(text)


@pytest.mark.parametrize(("twenties", "shots", "percent"), [(0, 0, 0), (1, 3, 33), (2, 3, 67), (1, 8, 13)])
def test_the_percentage_is_rounded(twenties, shots, percent):
    assert Totals(shots, twenties).percent == percent
