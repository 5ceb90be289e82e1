"""The start screen: the game on the dial, and who is to play it."""

from crokiclock.app.session import Session
from crokiclock.engine.setup import MatchSetup
from crokiclock.engine.sides import Side
from crokiclock.ui import handicap_words, words
from crokiclock.ui.scenes.record import record_of_next_match
from crokiclock.ui.views import Header, StartView, View


def view(session: Session) -> View:
    preferences = session.preferences
    setup, on_the_dial = session.roster.shown_setup(preferences.next_setup()), preferences.on_the_dial
    record = record_of_next_match(session)
    setup = setup.as_seated(setup.starts_swapped)
    left, right = (words.name(setup.side_name(side)) for side in setup.left_to_right)
    return StartView(
        Header(left, "v" if any(preferences.players) else "Not started", right),
        "New box? Click to test it" if session.offers_test else "Dial: game  Click: menu",
        preset=words.title(setup.preset),
        more=(setup.preset != on_the_dial[0], setup.preset != on_the_dial[-1]),
        lines=(handicap_words.game(setup), _timing(setup), *record.lines),
        prompt=_prompt(setup, record.next_starter if session.tossed is None else session.tossed),
    )


def _timing(setup: MatchSetup) -> str:
    if more_time := handicap_words.more_time(setup):
        return more_time
    clock = setup.clock.exchanged() if setup.starts_swapped else setup.clock  # the left's times first
    if not setup.rules.game_time_ms:
        return words.clock(clock)
    game_clock = f"{words.countdown(setup.rules.game_time_ms)} a game"
    if clock.off:
        return game_clock
    return f"{game_clock}, {words.clock_numbers(clock) or 'counts up'}"


def _prompt(setup: MatchSetup, starter: Side | None) -> str:
    if starter is None:
        return "Going 2nd? Slap to start"
    first, second = (words.name(setup.seat_name(side)) for side in (starter, starter.other))
    return f"{first} starts. {second}: slap"
