"""The start menu's items for a club night: the pairings, the standings, and the box's own board."""

from collections.abc import Callable
from functools import partial

from crokiclock.app.club.place import Club
from crokiclock.app.commands.club import ChooseBoard
from crokiclock.app.session import Session
from crokiclock.engine.sides import Pair
from crokiclock.protocol.board_state import GameLines, Overruling, Room
from crokiclock.tournament.cards import card_text
from crokiclock.tournament.limits import MAX_BOARDS
from crokiclock.ui import words
from crokiclock.ui.pages import (
    ROWS,
    Back,
    Close,
    Dial,
    Item,
    Move,
    Open,
    Page,
    Text,
    attempt,
    clamp,
    opens,
    question,
    rows_to_read,
)
from crokiclock.ui.views import View

Rows = list[Pair[str]]


def club_items(session: Session, club: Club) -> list[Item]:
    items = []
    if club.room:
        standings = partial(NightList, club, "Standings", _standing_rows)
        items.append(opens("night-standings", "Event standings", standings))
    if club.room and club.room.games:
        items.append(opens("pairings", "Pairings", partial(NightList, club, "Pairings", _pairing_rows)))
    is_in_a_hall = not club.is_own_desk and (club.state is not None or bool(club.link_problem))
    if club.room or is_in_a_hall:
        items.append(opens("board", "Board", partial(_board_dial, session, club), _board_name(club.board)))
    if remarks := _remarks(club):
        items.append(opens("from-the-desk", "From the desk", partial(Text, "From the desk", remarks), "!"))
    return items


class NightList(Page):
    """Rows to read, which follow the night while they are on show."""

    def __init__(self, club: Club, title: str, rows_of: Callable[[Room], Rows]) -> None:
        self._club, self._title, self._rows_of = club, title, rows_of
        self._top = 0

    def _rows(self) -> Rows:
        room = self._club.room
        return self._rows_of(room) if room else [("The night is over", "")]

    def turn(self, detents: int) -> None:
        self._top = clamp(self._top + detents, len(self._rows()) - ROWS + 1)

    def click(self) -> Move:
        return Back()

    def view(self) -> View:
        rows = self._rows()
        return rows_to_read(self._title, rows, top=clamp(self._top, len(rows) - ROWS + 1))


def _pairing_rows(room: Room) -> Rows:
    return [row for game in room.games for row in _game_rows(game, is_called=game.game <= room.game)]


def _game_rows(game: GameLines, is_called: bool) -> Rows:
    """Whoever starts is named first. Two teams need a row each."""
    rows = [(f"GAME {game.game}", "now" if is_called else "next")]
    for line in game.pairings:
        board, a, b = line.board or "-", words.name(line.a), words.name(line.b)
        if words.BETWEEN_PARTNERS in a + b:
            rows += [(f"{board}: {a}", ""), (f"   v {b}", "")]
        else:
            rows.append((f"{board}: {a} v {b}", ""))
    return rows + [(f"Sits out: {words.name(name)}", "") for name in game.sitting_out]


def _standing_rows(room: Room) -> Rows:
    rows = [(f"★ {words.name(room.champion)} won", "")] if room.champion else []
    for table in room.tables:
        if len(room.tables) > 1:
            rows.append((table.title.upper(), ""))
        rows += [(f"{line.rank}. {words.name(line.name)}", line.score) for line in table.standings]
    return rows


def _board_name(board: int | None) -> str:
    return "None" if board is None else str(board)


def _board_dial(session: Session, club: Club) -> Page:
    highest = max(club.room.board_count if club.room else MAX_BOARDS, club.board or 0)

    def choose(board: int | None) -> Move:
        take = partial(attempt, session, ChooseBoard(board), Close(f"Board: {_board_name(board)}"))
        if doubt := club.doubt_about(board):
            return Open(question(doubt, Item("yes", "Take it anyway", take)))
        return take()

    return Dial("This box's board", [None, *range(1, highest + 1)], club.board, _board_name, choose)


def _remarks(club: Club) -> str:
    """Which of this board's cards the organiser has changed, the latest first."""
    overrulings = club.own_state.overrulings if club.own_state else ()
    return "\n".join(map(_overruling_text, reversed(overrulings)))


def _overruling_text(overruling: Overruling) -> str:
    decision = f"made it {card_text(overruling.card)}" if overruling.card else "cleared the card"
    return f"Game {overruling.game}, {overruling.a} v {overruling.b}: the organiser {decision}."
