"""Whatever is added must be entered in each table that it needs, and must move nothing that scripts count."""

from importlib.resources import files

from crokiclock.app.preferences import goes_in_a_backup
from crokiclock.engine import events, transitions
from crokiclock.settings.presets import CLOCKS, PRESETS
from crokiclock.store import codec
from crokiclock.ui import words

CLASSES = [each for each in vars(events).values() if isinstance(each, type)]
EVENTS = {each for each in CLASSES if issubclass(each, events.Event)} - {events.Event, events.Undoable}
CHOICES_OF_ONE_BOX = {
    "web",
    "hotspot",
    "board",
    "knob.reversed",
    "knob.half_step",
    "tested",
    "older_match",
    "followed_swap_of",
    "next_players_chosen",
}


def test_every_event_has_a_transition():
    missing = EVENTS - transitions.TRANSITIONS.keys() - {events.MatchStarted, events.Undone, events.Redone}
    assert not missing, "add it to TRANSITIONS in engine/transitions.py"


def test_every_event_has_a_stored_name():
    missing = EVENTS - set(codec.EVENTS.values())
    assert not missing, "add it to EVENTS in store/codec.py"


def test_undo_has_words_for_every_step():
    steps = {each for each in EVENTS if issubclass(each, events.Undoable)}
    worded_from_the_match = {events.ShotTaken, events.ShotLost, events.RoundScored}
    missing = steps - words.UNDOABLES.keys() - worded_from_the_match
    assert not missing, "add it to UNDOABLES in ui/words.py"


def test_only_the_choices_of_one_box_stay_out_of_a_backup(box):
    keys = box.on().sim.box.session.preferences.choices._defined
    staying = {key for key in keys if not goes_in_a_backup(key)}
    cure = "add its key to _KEYS_IN_A_BACKUP in app/preferences.py, or else to CHOICES_OF_ONE_BOX here"
    assert staying == CHOICES_OF_ONE_BOX, cure


def test_every_setting_for_the_phone_has_a_field(box):
    script = (files("crokiclock.web") / "pages/phone/box.js").read_text()
    missing = [
        name for name in box.on().sim.box.session.preferences.on_the_phone if f'"{name}"' not in script
    ]
    assert not missing, "give it a field in web/pages/phone/box.js"


def assert_begins_with(names, expected):
    expected = expected.split()
    assert list(names)[: len(expected)] == expected, "scripts count detents, so add yours after these"


def test_presets_and_clocks_keep_their_places():
    assert_begins_with(
        PRESETS,
        "singles doubles home home-doubles two-v-one nca-singles nca-doubles "
        "race-to-9 best-of-3 quinte shoot-out",
    )
    assert_begins_with(CLOCKS, "standard relaxed blitz bank fischer count-up off")
