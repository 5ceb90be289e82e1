"""What a match begins from."""

from dataclasses import dataclass, replace

from crokiclock.engine.clock import Clock
from crokiclock.engine.rules import Rules
from crokiclock.engine.sides import A, B, Pair, Players, Side, exchanged, side_of


@dataclass(frozen=True)
class Origin:
    """Which match this is, and when it began."""

    id: str
    date: str  # UTC, as 2026-01-31T19:30:00Z
    date_synced: bool  # false if the date was only the box's guess
    power_on: str  # the same for all matches between two power cuts


@dataclass(frozen=True)
class Booking:
    """The pairing of a club night that a match is played for. A friendly game has none."""

    night_id: str
    pairing_id: int
    game: int  # the room's, counted from 1


@dataclass(frozen=True)
class MatchSetup:
    """Everything that a match is played under. It is stored whole, so no later setting alters the match."""

    preset: str
    rules: Rules
    clock_name: str
    clock: Clock
    names: Pair[str]  # what a side is called while it has no players
    players: Players
    starter: Side
    starts_swapped: bool = False  # side b begins on the left
    head_start: Pair[int] = (0, 0)  # the points that each game begins at

    def problem(self) -> str | None:
        """Why this match can't be played, and the cure."""
        return self.rules.problem() or self.clock.problem() or self.rules.head_start_problem(self.head_start)

    @property
    def left_to_right(self) -> Pair[Side]:
        """At the start."""
        return (B, A) if self.starts_swapped else (A, B)

    @property
    def names_are_places(self) -> bool:
        return (self.names[A].casefold(), self.names[B].casefold()) == ("left", "right")

    def has_kinder_clock(self, side: Side) -> bool:
        return self.clock.kinder_to is side

    def has_handicap(self, side: Side) -> bool:
        return bool(self.head_start[side]) or self.has_kinder_clock(side)

    def as_seated(self, swapped: bool) -> "MatchSetup":
        """For showing: whoever sits on the left is called Left, though they began as Right."""
        return replace(self, names=exchanged(self.names)) if swapped and self.names_are_places else self

    def has_sides_exchanged_from(self, drawn: "MatchSetup") -> bool:
        """Whether the players who were drawn for each side are now on the other."""

        def has_gone_over(side: Side) -> bool:
            opponents_now = {self.players[seat] for seat in drawn.rules.seats(side.other)}
            return opponents_now == {drawn.players[seat] for seat in drawn.rules.seats(side)}

        return self.players != drawn.players and has_gone_over(A) and has_gone_over(B)

    def named_on(self, side: Side) -> list[str]:
        """A side with no players goes by its own name."""
        chosen = [self.players[seat] for seat in self.rules.seats(side) if self.players[seat]]
        return chosen or [self.names[side]]

    @property
    def named(self) -> tuple[str, ...]:
        return *self.named_on(A), *self.named_on(B)

    def side_name(self, side: Side) -> str:
        """Such as "Ann", "Ann & Bo", or "Left" if nobody was chosen."""
        return " & ".join(self.named_on(side))

    def seat_name(self, seat: int) -> str:
        """The player, or else the place."""
        return self.players[seat] or self.place_name(seat)

    def place_name(self, seat: int) -> str:
        """Such as "Left", or "Left 2" for the second of two partners."""
        side = side_of(seat)
        seats = self.rules.seats(side)
        if len(seats) == 1:
            return self.names[side]
        return f"{self.names[side]} {seats.index(seat) + 1}"
