"""Who sits where in the next match, and what goes with them when they change places.

Side a starts on the left, so changing places makes a's players b's. Two-v-one is the exception: its lone
player is always side a, so there the match starts with sides swapped.

A player's handicap needs no moving, since it is kept under their name. That of someone with no name is kept
under Left or Right, and does.
"""

from crokiclock.app.handicaps import Handicap
from crokiclock.app.preferences import Preferences
from crokiclock.engine.match import Match
from crokiclock.engine.setup import MatchSetup
from crokiclock.engine.sides import SEATS, Players, Side, as_players, change_ends, side_of, with_player
from crokiclock.engine.timeline import Timeline


def seat_player(preferences: Preferences, seat: int, name: str) -> None:
    """A new name on a side that had none is taken for whoever sat there, and gets their handicaps."""
    before, side = preferences.next_setup(), side_of(seat)
    place = before.names[side]
    preferences.keep_players(with_player(preferences.players, seat, name))
    if name and name not in before.players and before.names_are_places and before.named_on(side) == [place]:
        handicaps = preferences.handicaps
        for game in preferences.games:
            if (unclaimed := handicaps.of(game, place)) != Handicap():
                if handicaps.of(game, name) == Handicap():
                    handicaps.keep(game, name, unclaimed)
                handicaps.keep(game, place, Handicap())


def seat_in_place_of(preferences: Preferences, guest: str, name: str) -> None:
    """A guest in a past match has been given a name. If they are still seated, the seat gets it too."""
    if name and guest in preferences.players and name not in preferences.players:
        seat_player(preferences, preferences.players.index(guest), name)


def change_places(preferences: Preferences) -> None:
    """Before a match."""
    game = preferences.game
    if game.has_lone_player:
        game.lone_on_right.keep(not game.lone_on_right.value)
        return
    preferences.keep_players(change_ends(preferences.players))
    _exchange_what_has_no_player(preferences)


def players_after(preferences: Preferences, match: Match) -> Players:
    """The match's players, where they now sit. Seats that it did not use stay as they were chosen."""
    played = match.setup.players
    sat_out = ["" if name in played else name for name in preferences.players]
    players = as_players(played[seat] if seat in match.rules.used_seats else sat_out[seat] for seat in SEATS)
    return change_ends(players) if match.swapped and match.rules.format != "two-v-one" else players


def remember_places(preferences: Preferences, match: Match) -> None:
    """After a match: the next is for the same people. Doing this twice is the same as doing it once."""
    preferences.keep_players(players_after(preferences, match))
    if match.rules.format == "two-v-one":
        if played_game := preferences.games.get(match.setup.preset):
            played_game.lone_on_right.keep(match.swapped)
        return

    # Sides that are named after people, and have no players, go back to their own ends.
    people_moved = match.swapped and (any(match.setup.players) or match.setup.names_are_places)
    if people_moved != _swap_is_followed(preferences, match):
        _exchange_what_has_no_player(preferences)
        preferences.followed_swap_of.keep(match.origin.id if people_moved else "")


def remember_handicaps(preferences: Preferences, timeline: Timeline) -> None:
    """After a match, and before `remember_places`: a handicap that was corrected in it holds from now on."""
    first, last = timeline.start.setup, timeline.match.setup
    game, handicaps = preferences.games.get(last.preset), preferences.handicaps
    if game is None or _swap_is_followed(preferences, timeline.match):
        return
    due = preferences.with_handicaps(last)
    for side in Side:
        points, times = last.head_start[side], last.clock.times(side)
        if points not in (first.head_start[side], due.head_start[side]):
            for holder in _who_had(preferences, last, side, "head_start"):
                handicaps.give_head_start(
                    last.preset, holder, None if points == game.head_start[side] else points
                )
        is_same_clock = first.clock_name == last.clock_name == game.clock_name.value
        if is_same_clock and times not in (first.clock.times(side), due.clock.times(side)):
            for holder in _who_had(preferences, last, side, "times"):
                handicaps.give_times(last.preset, holder, None if times == game.clock.times(side) else times)


def _who_had(preferences: Preferences, setup: MatchSetup, side: Side, part: str) -> list[str]:
    """Of partners, only those who had one already, since nothing says which of them a new one is for."""
    people = setup.named_on(side)
    if len(people) == 1:
        return people
    return [
        each for each in people if getattr(preferences.handicaps.of(setup.preset, each), part) is not None
    ]


def _swap_is_followed(preferences: Preferences, match: Match) -> bool:
    return preferences.followed_swap_of.value == match.origin.id


def _exchange_what_has_no_player(preferences: Preferences) -> None:
    """The handicaps of Left and Right, and a chosen clock that has a time for each."""
    handicaps = preferences.handicaps
    for name, game in preferences.games.items():
        if game.has_lone_player:
            continue
        left, right = handicaps.of(name, "Left"), handicaps.of(name, "Right")
        handicaps.keep(name, "Left", right)
        handicaps.keep(name, "Right", left)
        if game.clock != game.clock.exchanged() and game.clock_name.value != game.preset.clock:
            game.clock_exchanged.keep(not game.clock_exchanged.value)
