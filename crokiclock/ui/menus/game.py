"""The start menu's items that say what game is to be played."""

from functools import partial

from crokiclock.app.commands.dial import ChoosePreset
from crokiclock.app.commands.next_match import SetNumber, numbers_on_offer
from crokiclock.app.preferences import Number
from crokiclock.app.session import Session
from crokiclock.ui import words
from crokiclock.ui.pages import Back, Dial, Item, Menu, Page, attempt, opens


def preset_item(session: Session) -> Item:
    return opens("game", "Game", partial(_presets, session), words.title(session.preferences.preset.value))


def number_items(session: Session) -> list[Item]:
    return [
        opens(
            field,
            words.NUMBER_LABELS[field],
            partial(_number_dial, session, field),
            _show(field, _number(session, field)),
        )
        for field in session.preferences.game.numbers
    ]


def _presets(session: Session) -> Page:
    items = [
        Item(name, words.title(name), partial(attempt, session, ChoosePreset(name), Back()))
        for name in session.preferences.on_the_dial
    ]
    return Menu("Game", lambda: items, start_at=session.preferences.preset.value)


def _number(session: Session, field: Number) -> int:
    return getattr(session.preferences.game.rules, field) or 0


def _show(field: Number, number: int) -> str:
    if field != "game_time_ms":
        return str(number)
    return words.countdown(number) if number else "None"


def _number_dial(session: Session, field: Number) -> Page:
    return Dial(
        words.NUMBER_LABELS[field],
        numbers_on_offer(session.preferences, field),
        _number(session, field),
        show=partial(_show, field),
        choose=lambda number: attempt(session, SetNumber(field, number), Back()),
    )
