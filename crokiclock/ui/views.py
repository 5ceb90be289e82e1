"""What a screen shows, as plain values. Equal views look the same, so only a change is drawn.

Pairs here are (left, right) on the panel, whichever side sits there.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from crokiclock.engine.sides import Pair


class Header(NamedTuple):
    """Three texts across the panel. At the top, a centre alone is a title."""

    left: str = ""
    centre: str = ""
    right: str = ""


@dataclass(frozen=True)
class View:
    header: Header
    hint: str  # the bottom line: what the knob does


@dataclass(frozen=True)
class StartView(View):
    preset: str
    more: Pair[bool]  # whether the knob finds another preset that way
    lines: tuple[str, ...]  # two, and a third for the record
    prompt: str


@dataclass(frozen=True)
class OfferView(View):
    """The next game of a club night."""

    names: Pair[str]
    rules: str
    prompt: str


class Games(NamedTuple):
    """How a match of several games stands, once one of them is over."""

    won: str  # such as "1-0"
    scores: tuple[str, ...]  # of the finished games, oldest first


NO_LIMIT = "no limit"  # in place of the time of a side that waits, and has none to run out of


class Half(NamedTuple):
    """One side's half of the play screen."""

    time: str  # what runs in its turn; while it waits, what its turn will start from
    bank: str  # or on a clock with no limit, the time used; "" if there is none, or `time` already shows it
    discs: int | None
    hammer: bool
    ran_out: bool  # at some point in this round
    no_time_left: bool  # now


@dataclass(frozen=True)
class PlayView(View):
    """While turns are timed. A game time takes the place of the header's centre, unless a warning shows."""

    halves: Pair[Half]
    turn: int
    paused: bool
    score: str
    round: str
    game_time: str = ""
    games: Games | None = None


@dataclass(frozen=True)
class GameClockView(View):
    """While the game is timed and the turns are not."""

    time: str
    points: Pair[str]
    hammer: int | None
    games: Games | None = None


@dataclass(frozen=True)
class ScoreView(View):
    """Two large numbers with a word between, and two lines below: between rounds, and in entry."""

    numbers: Pair[str]
    between: str
    lines: tuple[Header, ...]
    prompt: str = ""  # in place of a second line
    selected: int | None = None
    twenties: Pair[int] | None = None
    games: Games | None = None  # has first claim on the first line


@dataclass(frozen=True)
class RowsView(View):
    """Up to five rows of a label and a value: menus, messages and help."""

    rows: tuple[Pair[str], ...]
    cursor: int | None = None
    scroll: Pair[int] | None = None  # the first row's place in the list, and the list's length


@dataclass(frozen=True)
class DialView(View):
    value: str
    can_go_down: bool = True
    can_go_up: bool = True


@dataclass(frozen=True)
class WinnerView(View):
    """The final card's first page."""

    winner: int | None
    headline: str  # such as "Ann won" or "Draw"
    score: str
    unit: str  # what the score counts, unless that is points


@dataclass(frozen=True)
class SpellerView(View):
    text: str
    keys: tuple[str, ...]
    lit_key: int


@dataclass(frozen=True)
class TableView(View):
    """A label and some columns of figures in each row. The first row holds the headings."""

    rows: tuple[tuple[str, ...], ...]
    scroll: Pair[int] | None  # the first row's place in the list, and the list's length


class CardRow(NamedTuple):
    label: str
    points: Pair[str]
    twenties: Pair[int] | None


@dataclass(frozen=True)
class CardView(View):
    rows: tuple[CardRow, ...]
    total: CardRow
    winner: int | None


@dataclass(frozen=True)
class PracticeView(View):
    percent: str
    fraction: str  # such as "14/20"
    run: str
    best_run: str
    shots: tuple[bool | None, ...]  # whether each of the set's ten went in; None if it is still to come


@dataclass(frozen=True)
class BorderView(View):
    lines: tuple[str, ...]


@dataclass(frozen=True)
class LinkView(View):
    url: str


@dataclass(frozen=True)
class PairingView(View):
    url: str
    digits: str


@dataclass(frozen=True)
class JoinView(View):
    """A Wi-Fi network for a phone to join."""

    name: str
    password: str = field(repr=False)


class Frame(NamedTuple):
    """Everything on the panel."""

    view: View
    notice: str = ""  # covers the header for a moment
    warning: str = ""  # stays in the header's corner
    brightness: int | None = None  # from 1; 0 is dimmed, None is blank
    people: frozenset[str] = frozenset()  # those whom no shortened name may resemble, besides the ones shown
