"""The Match page: the next match's game, clock and players."""

from crokiclock import Refusal
from crokiclock.app.commands.dial import ChoosePreset
from crokiclock.app.commands.from_phone import LookAtBox, Overview, SeatForNextMatch
from crokiclock.app.commands.handicaps import SetSidesHeadStart
from crokiclock.app.commands.next_match import ChooseClock, SeatPlayer, SetNumber, SwapNextSides
from crokiclock.app.preferences import NUMBERS
from crokiclock.app.session import Session
from crokiclock.engine.rules import LIMITS, LONGEST_MS
from crokiclock.engine.setup import MatchSetup
from crokiclock.engine.sides import SEATS, Side
from crokiclock.players.roster import Roster
from crokiclock.ui import handicap_words, words
from crokiclock.web.guarded import Actions
from crokiclock.web.phone.box_handler import BoxHandler
from crokiclock.web.safe_changes import Seen

MINUTE_MS = 60_000
NUMBER_LABELS = words.NUMBER_LABELS | {"game_time_ms": "Minutes a game"}


class NextMatch(BoxHandler):
    async def get(self) -> None:
        self.write(_next_match(await self.ask(LookAtBox())))


class NextMatchActions(BoxHandler, Actions):
    def check_seen(self, seen: Seen, session: Session) -> None:
        setup, roster = session.preferences.next_setup(), session.roster
        seen.check("game", setup.preset, f"The game is now {words.title(setup.preset)}.")
        seen.check("clock", setup.clock_name, f"The clock is now {words.title(setup.clock_name)}.")
        for name, label in NUMBER_LABELS.items():
            number = getattr(setup.rules, name) or 0
            seen.check(name, number, f"“{label}” is now {number / _unit_of(name):g}.")
        seated = setup.as_seated(setup.starts_swapped)
        players = [[seated.players[seat] for seat in setup.rules.seats(side)] for side in setup.left_to_right]
        lineups = (" & ".join(roster.shown(each) or "nobody" for each in side) for side in players)
        sides = " against ".join(lineups)
        seen.check("players", players, f"It is now {sides}.")
        for seat in SEATS:
            seen.check(f"seat {seat}", seated.players[seat], f"It is now {sides}.")
        for side in Side:
            points = setup.head_start[side]
            seen.check(f"head start {side.letter}", points, f"That head start is now {points}.")

    async def do_game(self, *, name: str) -> None:
        await self.change(ChoosePreset(name, is_meant=True))

    async def do_clock(self, *, name: str) -> None:
        await self.change(ChooseClock(name))

    async def do_seat(self, *, seat: int, player: str) -> None:
        if seat not in SEATS:
            raise Refusal("There is no such seat. They are numbered from 0 to 3.")
        await self.change(SeatForNextMatch(SeatPlayer(seat, player)))

    async def do_swap(self) -> None:
        await self.change(SeatForNextMatch(SwapNextSides()))

    async def do_number(self, *, name: str, number: int) -> None:
        if name not in NUMBERS:
            raise Refusal(f"There is no such number. Use one of: {', '.join(NUMBERS)}.")
        lowest, highest = (0, LONGEST_MS) if name == "game_time_ms" else (1, LIMITS[name])
        if not lowest <= number <= highest:
            raise Refusal(f"“{NUMBER_LABELS[name]}” can be from {lowest} to {highest // _unit_of(name)}.")
        await self.change(SetNumber(name, number))

    async def do_head_start(self, *, side: Side, points: int) -> None:
        await self.change(SetSidesHeadStart(side, points))


def _unit_of(number_name: str) -> int:
    return MINUTE_MS if number_name == "game_time_ms" else 1


def _next_match(box: Overview) -> dict[str, object]:
    setup = box.next_setup
    shown = box.roster.shown_setup(setup.as_seated(setup.starts_swapped))
    return {
        "is_occupied": box.is_occupied,
        "game": setup.preset,
        "games": [[name, words.title(name)] for name in dict.fromkeys([*box.on_the_dial, setup.preset])],
        "about_game": words.plain(handicap_words.game(shown)),
        "clock": setup.clock_name,
        "clocks": [[name, words.title(name)] for name in box.clocks],
        "about_clock": words.plain(handicap_words.more_time(shown)) or words.clock(setup.clock),
        "numbers": {name: getattr(setup.rules, name) or 0 for name in box.numbers},
        "labels": NUMBER_LABELS,
        "sides": [_side(setup, side, box.roster) for side in setup.left_to_right],
        "players": [[player.recorded_as, player.name] for player in box.roster.on_offer],
    }


def _side(setup: MatchSetup, side: Side, roster: Roster) -> dict[str, object]:
    seated = setup.as_seated(setup.starts_swapped)
    return {
        "side": side.letter,
        "name": seated.names[side],
        "head_start": setup.head_start[side],
        "seats": [seat_as_json(seated, seat, roster) for seat in setup.rules.seats(side)],
    }


def seat_as_json(setup: MatchSetup, seat: int, roster: Roster) -> dict[str, object]:
    """`setup` has names as they are recorded."""
    player = roster.player(setup.players[seat])
    return {"seat": seat, "place": setup.place_name(seat), "player": player.recorded_as, "name": player.name}
