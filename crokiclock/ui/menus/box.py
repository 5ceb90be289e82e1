"""The items about the box itself, which both the start menu and the pause menu have."""

from functools import partial

from crokiclock.app.commands.preferences import SetPreference
from crokiclock.app.session import Session
from crokiclock.settings.values import BRIGHTEST
from crokiclock.ui.pages import Back, Item, Menu, Move, Page, Text, attempt, opens
from crokiclock.ui.views import DialView, Header, View

CONTROLS = """Slap: end your turn
Dial (turn knob): score
Click: pause, fix, next
Hold knob: undo, back
Missed a slap? Play on"""
SOUNDS = {"off": "Off", "alerts": "Alerts only", "all": "All: slaps too"}


def box_items(session: Session) -> list[Item]:
    preferences = session.preferences
    return [
        opens("controls", "Controls", partial(Text, "Controls", CONTROLS)),
        opens("sound", "Sound", partial(_sound_menu, session), session.sound.value.capitalize()),
        opens("brightness", "Brightness", partial(_Brightness, session), str(preferences.brightness.value)),
    ]


def _sound_menu(session: Session) -> Page:
    items = [
        Item(level, label, partial(attempt, session, SetPreference("sound", level), Back()))
        for level, label in SOUNDS.items()
    ]
    return Menu("Sound", lambda: items, start_at=session.sound.value)


class _Brightness(Page):
    """Takes effect as it is dialled."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def turn(self, detents: int) -> None:
        level = self._session.preferences.brightness.value + detents
        self._session.do(SetPreference("brightness", max(1, min(level, BRIGHTEST))))

    def click(self) -> Move:
        return Back()

    def view(self) -> View:
        level = self._session.preferences.brightness.value
        return DialView(
            Header(centre="Brightness"),
            "Click: done",
            str(level),
            can_go_down=level > 1,
            can_go_up=level < BRIGHTEST,
        )
