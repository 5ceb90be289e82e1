import random

import pytest

from crokiclock import Refusal
from crokiclock.players import changes, newcomers, spelling
from crokiclock.players.roster import MAX_PLAYERS, Roster, identity
from crokiclock.players.taking_in import take_in
from crokiclock.questions import Questions
from crokiclock.store import roster_file
from tests.players.edits import merged


def roster_of(*names, in_settings=()):
    return newcomers.add_list(Roster(in_settings=in_settings), names, (), {}).roster


PLAYED = ["Ann", "Bo", "Dee"]


def questions_of(change, *arguments):
    with pytest.raises(Questions) as raised:
        change(*arguments, {})
    return raised.value.questions


def answering(answer, change, *arguments):
    answers = {}
    while True:
        try:
            return change(*arguments, answers)
        except Questions as asked:
            answers |= {each.key: answer or not each.no for each in asked.questions}


def renamed(roster, name, new_name):
    return changes.rename(roster, roster.named(name), new_name, ())


def names(players):
    return [player.name for player in players]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "empty"),
        (" '\u200b", "empty"),
        ("x" * 41, "too long. A name has at most 40"),
        ("jo oneil", "Jo O'Neil is taken"),
        ("ANN", "Ann is taken"),
        ("cy", "Cy is taken"),
        ("left", "no name"),
        ("Guest", "no name"),
        ("A\x02b", "control character"),
    ],
)
def test_a_bad_name_is_refused(typed, message):
    with pytest.raises(Refusal, match=message):
        newcomers.add(roster_of("Jo O'Neil", "Cy", in_settings=("Ann",)), typed, (), {})


def test_the_settings_players_keep_their_places_through_a_rename():
    roster = roster_of("Al", in_settings=("Zed", "Bo"))
    roster = changes.rename(roster, roster.named("Zed"), "Zoë", ())
    assert names(roster.everyone) == ["Zoë", "Bo", "Al"]


def test_a_name_that_was_given_up_goes_to_a_new_person_without_its_results():
    roster = roster_of("Ann")
    roster = changes.rename(roster, roster.named("Ann"), "Mum", ())
    roster, _, [new] = answering(False, newcomers.add, roster, "ann", ())
    assert (roster.shown("Ann"), roster.shown(new.recorded_as)) == ("Mum", "ann")
    assert roster.identities_of(new.recorded_as) == {identity(new.recorded_as)}


def test_renaming_may_change_only_the_capitals_but_may_not_take_a_name_from_old_results():
    roster = roster_of("Mcdonald")
    assert changes.rename(roster, roster.named("mcdonald"), "McDonald", ()).shown("Mcdonald") == "McDonald"
    with pytest.raises(Refusal, match="Bo is taken"):
        changes.rename(roster, roster.named("Mcdonald"), "bo", ["Bo"])


def test_a_merge_is_taken_back_even_if_the_name_has_been_taken_since():
    roster = roster_of("Jon", "John")
    roster = merged(roster, roster.named("Jon"), roster.named("John"))
    roster = changes.rename(roster, roster.named("John"), "Jon", ())
    roster = changes.take_merge_back(roster, roster.entry("Jon").id)
    assert (roster.shown("Jon"), roster.shown("John")) == ("Jon 2", "Jon")


def test_only_the_latest_guests_are_on_offer_and_a_number_is_not_used_again():
    roster = Roster()
    for _ in range(6):
        roster, guest = changes.add_guest(roster)
    roster, _ = changes.add_guest(changes.rename(roster, guest, "Kit", ()))
    assert names(roster.on_offer) == ["Guest 3", "Guest 4", "Guest 5", "Kit", "Guest 7"]


def test_another_boxs_players_are_taken_in_once_and_its_guests_stay_apart():
    ours, our_guest = changes.add_guest(roster_of("Mum", "Bo"))
    theirs, their_guest = changes.add_guest(roster_of("Ann", "Bo", "Cy"))
    theirs = changes.rename(theirs, theirs.named("Ann"), "Mum", ())
    both = answering(True, take_in, ours, theirs, ["Mum"], ["Ann"])
    assert names(both.everyone) == ["Mum", "Bo", "Guest 1", "Cy", "Guest 2"]
    assert [both.shown(name) for name in ("Ann", our_guest.recorded_as, their_guest.recorded_as)] == [
        "Mum",
        "Guest 1",
        "Guest 2",
    ]
    assert take_in(both, theirs, ["Mum", "Ann"], ["Ann"], {}) == both
    assert take_in(Roster(), theirs, [], ["Ann"], {}) == theirs


def test_a_merge_says_what_it_will_do_to_their_results():
    roster = roster_of("Jon", "John")
    roster = changes.set_retired(roster, roster.named("John"), True)
    [question] = questions_of(changes.merge, roster, roster.named("Jon"), roster.named("John"), (), 2)
    assert "Jon's results will become John's" in question.text
    assert "2 games against each other, which will no longer count" in question.text
    assert "John has retired, so these results will leave the standings" in question.text


@pytest.mark.parametrize("recorded_names", [[], ["Zoë"]], ids=["listed", "only in results"])
def test_a_name_that_differs_only_in_accents_is_asked_about(recorded_names):
    roster = Roster() if recorded_names else roster_of("Zoë")
    [question] = questions_of(newcomers.add_list, roster, ["zoe"], recorded_names)
    assert "There is a Zoë already" in question.text
    assert names(answering(True, newcomers.add_list, roster, ["zoe"], recorded_names).roster.everyone) == [
        "Zoë"
    ]
    assert names(answering(False, newcomers.add_list, roster, ["zoe"], recorded_names).added) == ["zoe"]


def test_a_misspelling_that_was_merged_is_recognised_in_a_list():
    roster = roster_of("Jhon", "John")
    roster = merged(roster, roster.named("Jhon"), roster.named("John"))
    welcome = newcomers.add_list(roster, ["Jhon", "Bo"], (), {})
    assert (welcome.players["Jhon"].name, names(welcome.added)) == ("John", ["Bo"])


def test_a_name_that_was_given_up_is_asked_about_unless_its_old_holder_is_here():
    roster = renamed(roster_of("Dave"), "Dave", "Dave S")
    assert (
        "Dave S was once called Dave" in questions_of(newcomers.admit, roster, ["Dave"], [], ["Dave"])[0].text
    )
    roster = newcomers.admit(roster, ["Dave"], ["Dave S"], ["Dave"], {}).roster
    assert names(roster.everyone) == ["Dave S", "Dave"] and roster.shown("Dave") == "Dave S"


def test_results_that_went_by_a_shown_name_stay_with_their_player_through_a_rename():
    roster = renamed(roster_of("Kit"), "Kit", "Mum")
    assert changes.rename(roster, roster.named("Mum"), "Ma", ["Kit", "Mum"]).shown("Mum") == "Ma"


def test_names_that_were_only_pasted_in_give_way_to_a_backups_renames_merges_and_retirements():
    old = renamed(roster_of("Ann", "Jon", "John", "Cy"), "Ann", "Mum")
    old = changes.set_retired(merged(old, old.named("Jon"), old.named("John")), old.named("Cy"), True)
    played = ["Ann", "Jon", "John", "Cy"]
    both = take_in(roster_of("Mum", "Ann", "Jon", "John", "Cy"), old, [], played, {})
    assert [both.shown(name) for name in played] == ["Mum", "John", "John", "Cy"]
    assert names(both.on_offer) == ["Mum", "John"]


def test_a_backups_two_daves_stay_two_people():
    theirs, _, [new] = answering(
        False, newcomers.add, renamed(roster_of("Dave"), "Dave", "Dave S"), "Dave", ()
    )
    arguments = (roster_of("Dave"), theirs, ["Dave"], ["Dave", new.recorded_as])
    assert "The results of Dave here will be Dave S's" in questions_of(take_in, *arguments)[0].text
    both = answering(True, take_in, *arguments)
    assert (both.shown("Dave"), both.shown(new.recorded_as)) == ("Dave S", "Dave")


@pytest.mark.parametrize(("is_one", "shown"), [(True, "Mum"), (False, "Mum 2")])
def test_a_backups_namesake_is_asked_about_even_if_they_are_only_in_its_results(is_one, shown):
    arguments = (renamed(roster_of("Kit"), "Kit", "Mum"), Roster(), ["Kit"], ["Mum"])
    assert len(questions_of(take_in, *arguments)) == 1
    both = answering(is_one, take_in, *arguments)
    assert (both.shown("Kit"), both.shown("Mum")) == ("Mum", shown)


def test_a_full_roster_takes_nobody_more():
    with pytest.raises(Refusal, match="at most 1000 players"):
        changes.add_guest(roster_of(*(f"P{number}" for number in range(MAX_PLAYERS))))


def random_change(roster, other, chance):
    name = chance.choice(["Ann", "ann", "Bo", "Cy", "Dee", "Guest 2"])
    player, another = (chance.choice(roster.everyone) for _ in range(2))
    return chance.choice(
        [
            lambda: answering(chance.random() < 0.5, newcomers.add, roster, name, PLAYED).roster,
            lambda: changes.add_guest(roster)[0],
            lambda: changes.rename(roster, player, name, PLAYED),
            lambda: merged(roster, player, another),
            lambda: changes.take_merge_back(roster, chance.choice(roster.stored or [player]).id),
            lambda: answering(chance.random() < 0.5, take_in, roster, other, PLAYED, PLAYED[1:]),
        ]
    )()


@pytest.mark.parametrize("seed", range(30))
def test_whatever_is_done_on_two_boxes_no_two_people_are_shown_alike(seed):
    chance, boxes = random.Random(seed), [Roster(in_settings=("Ann", "Bo")), Roster(in_settings=("Cy",))]
    for _ in range(60):
        boxes.reverse()
        try:
            roster = boxes[0] = random_change(*boxes, chance)
        except Refusal:
            continue
        shown = [identity(player.name) for player in roster.stored if not player.merged_into]
        assert len(shown) == len(set(shown))
        assert all(roster.named(roster.shown(player.recorded_as)) for player in roster.stored)
        assert all(roster.shown(player.recorded_as) == player.name for player in roster.everyone)
        assert roster_file.from_bytes(roster_file.to_bytes(roster)).stored == roster.stored


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ("m a r y - j o space o ' n e i l", "Mary-Jo O'Neil"),
        ("space j . r . space space 2", "J.R. 2"),
        ("r a ' a n a n", "Ra'anan"),
        ("m c d case", "McD"),
        ("e accent m i l e", "Émile"),
        ("z o e accent accent accent", "Zoë"),
        ("accent case l accent", "Ł"),
        ("a g accent accent x accent", "Agx"),
    ],
)
def test_spelling(keys, name):
    text = ""
    for key in keys.split():
        text = spelling.press(text, key)
    assert text == name
