"""Two different people never look the same, however little room their names have."""

import random
import shutil
from itertools import combinations

import pytest

from crokiclock.engine.names import identity
from crokiclock.screens.draw import draw
from crokiclock.screens.face import SMALL
from crokiclock.screens.short_forms import ShortForms
from crokiclock.screens.shorten import shorten
from crokiclock.ui import words
from crokiclock.ui.views import Frame, Header, RowsView
from tests.screens.fitting import faults
from tests.screens.gallery_clocks import won_four_nil


def written(people, room):
    forms = ShortForms(people)
    return [shorten(words.name(name), room, SMALL, forms) for name in people]


@pytest.mark.parametrize(
    ("people", "room", "expected"),
    [
        (["Dave Smith", "Ann Lee"], 60, ["Dave Smith", "Ann Lee"]),
        (["Dave Smith", "Annabel Lee"], 39, ["Dave", "Annabel"]),
        (["Dave Smith", "Dave Jones"], 39, ["Dave S", "Dave J"]),
        (["Dave Smith", "Dave Stone"], 39, ["Dave Sm", "Dave St"]),
        (["Margaret B", "Margaret K"], 39, ["Margar. B", "Margar. K"]),
        (["Dave", "Dave Smith"], 39, ["Dave", "Dave S"]),
        (["Ann Robertson", "Bo Robertson"], 39, ["Ann", "Bo"]),
        (["Mary Ann Smith", "Mary Jo Smith"], 39, ["Mary A", "Mary J"]),
        (["Christopher", "Christabella"], 39, ["Christo…", "Christa…"]),
        (["Alexandrina", "Alexandrine"], 39, ["Alexa…a", "Alexa…e"]),
        (["Christina Jones", "Christine Jones"], 33, ["Chris…a", "Chris…e"]),
        (["Team member 11", "Team member 12"], 39, ["Team 11", "Team 12"]),
        (["Зоя", "Олег"], 39, ["Zoya", "Oleg"]),
        (["李雷", "黎雷"], 39, ["LiLei·1", "LiLei·2"]),
        (["Mæve", "Maeve"], 39, ["Maeve·2", "Maeve·1"]),
        (["René", "Rene"], 39, ["René", "Rene"]),
        (["Jo O'Neil", "jo oneil"], 12, ["Jo", "jo"]),  # one person, who needs no telling apart
    ],
)
def test_a_first_name_then_an_initial_and_so_on(people, room, expected):
    assert written(people, room) == expected


def test_partners_are_shortened_each_on_their_own():
    sides = ["Christopher Smith & Christine Jones", "Carl Smith & Cy Orr"]
    forms = ShortForms(name for side in sides for name in side.split(" & "))
    assert [shorten(words.name(side), 57, SMALL, forms) for side in sides] == [
        "Chr. S/Chri. J",
        "Carl & Cy Orr",
    ]


def test_a_name_cannot_change_the_text_after_it():
    name = words.name("Ann\u202e")
    assert SMALL.draw(shorten(f"{name} 6-2", 128, SMALL, ShortForms(["Ann\u202e"]))) == SMALL.draw("Ann 6-2")


FIRST_NAMES = (
    "Dave|Davey|D|D.|Margaret|Margarete|Christina|Christine|René|Rene|Mæve|Maeve|Зоя|Zoya|李|黎|Li|😀|😃"
)
LAST_NAMES = (
    "S|Smith|Smyth|Smithe|Stone|St. John|van der Berg|van den Berg|Nguyễn|Nguyên|雷|2|·2|…|\U000f0000"
)


def alike_people(dice):
    """A dozen or so people with few names between them, and some who differ from another by one letter."""
    first_names, last_names = dice.sample(FIRST_NAMES.split("|"), 4), LAST_NAMES.split("|")
    names = [
        " ".join([dice.choice(first_names), *dice.sample(last_names, dice.randrange(3))]) for _ in range(8)
    ]
    for name in dice.sample(names, 4):
        place = dice.randrange(len(name))
        names.append(name[:place] + dice.choice("aeéIl1") + name[place + 1 :])
    return list({identity(name): name for name in names}.values())


@pytest.mark.parametrize("seed", range(40))
def test_no_form_of_one_person_has_the_pixels_of_any_form_of_another(seed):
    people = alike_people(random.Random(seed))
    forms = ShortForms(people)
    looks = {name: {SMALL.draw(form).tobytes() for form in forms.forms(name)} for name in people}
    for first, second in combinations(people, 2):
        assert not looks[first] & looks[second], (first, second)
    for room in (20, 39, 60):
        for name, text in zip(people, written(people, room), strict=True):
            assert text in forms.forms(name)


def rows(*names, people=()):
    """The pixels of each row of a list that leaves its names little room."""
    view = RowsView(Header(), "", tuple((words.name(name), "0000000000000") for name in names))
    image = draw(Frame(view, people=frozenset(people)))
    return [image.crop((0, 11 + 9 * row, 128, 19 + 9 * row)).tobytes() for row in range(len(names))]


def test_any_view_tells_apart_the_names_that_it_shows():
    first, second = rows("Christopher Smith", "Christopher Stone")
    assert first != second


def test_and_the_people_that_its_frame_lists():
    people = ["Christopher Smith", "Christopher Stone"]
    assert rows(people[0]) == rows(people[1])
    assert rows(people[0], people=people) != rows(people[1], people=people)


def picture_of(box, names, play):
    play(box.start(f"names: [{names}]"))
    assert faults(box.frame) == []
    pixels = box.image.tobytes()
    box.off()
    shutil.rmtree(box.data_dir)
    return pixels


@pytest.mark.parametrize(
    "pair", [("Margaret B", "Margaret K"), ("Dave Smith", "Dave Stone"), ("李雷", "韩梅")]
)
@pytest.mark.parametrize(
    "play",
    [
        pytest.param(lambda box: box.wait(1), id="a notice"),
        pytest.param(lambda box: box.wait(4), id="the header"),
        pytest.param(lambda box: box.score(2, 3, 1, 2), id="between rounds"),
        pytest.param(lambda box: won_four_nil(box).wait(2).click().choose("past-results"), id="past results"),
    ],
)
def test_the_panel_looks_different_when_two_alike_players_change_places(box, pair, play):
    first, second = pair
    assert picture_of(box, f"{first}, {second}", play) != picture_of(box, f"{second}, {first}", play)


def test_a_player_is_told_apart_from_a_listed_one_who_is_not_playing(box):
    box.start("names: [Margaret Brown, Bo]\nplayers: [Margaret King]").wait(4)
    expected = SMALL.draw("Margar. B")
    assert box.image.convert("L").crop((0, 1, expected.width, 9)) == expected
