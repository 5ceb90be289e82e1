"""Looking up stored matches on the box, and correcting them."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from crokiclock.app.command import Command
from crokiclock.app.commands.corrections import CorrectPlayer, LeaveOut
from crokiclock.app.commands.lifecycle import PlayOn
from crokiclock.app.commands.undo import Redo, Undo, has_correction_to_undo
from crokiclock.app.session import Session
from crokiclock.engine.match import Match
from crokiclock.engine.result import MatchResult, result_of
from crokiclock.engine.sides import Pair, Side
from crokiclock.store.journal import Journal
from crokiclock.ui import handicap_words, words
from crokiclock.ui.card import FinalCard
from crokiclock.ui.menus.handicaps import match_handicaps_item
from crokiclock.ui.menus.players import players_menu
from crokiclock.ui.menus.rounds import rounds_menu
from crokiclock.ui.pages import ROWS, Back, Close, Item, Menu, Move, Open, Page, Stay, Text, attempt, opens

if TYPE_CHECKING:
    from crokiclock.results.panel_counts import Overruled


def past_results(session: Session) -> Page:
    if newest := session.recorder.newest():
        return _ResultsMenu(session, newest)
    return Text("Past results", "No match has been played yet.")


class _Row(NamedTuple):
    item: Item
    match_id: str
    night_id: str  # "" for a friendly match
    left_to_right: Pair[Side]


class _ResultsMenu(Menu):
    """Newest first. A journal is read only as the list scrolls to it, and only its row is kept.

    A tournament's game counts as the desk has it, so its score comes from the archive, a moment later.
    """

    def __init__(self, session: Session, newest: Journal) -> None:
        self._session = session
        self._listed = [self._row(newest)]
        self._ids = {newest.timeline.match.origin.id}
        self._read_down_to = newest.number
        self._read_on(until_rows=ROWS + 1)
        super().__init__("Past results", self._with_desks_scores)

    def turn(self, detents: int) -> None:
        self._read_on(until_rows=self._cursor + ROWS + 2)
        super().turn(detents)

    def _read_on(self, until_rows: int) -> None:
        """A match that is stored under two numbers is listed once."""
        while len(self._listed) < until_rows and (older := self._session.recorder.before(self._read_down_to)):
            self._read_down_to, match_id = older.number, older.timeline.match.origin.id
            if match_id not in self._ids:
                self._ids.add(match_id)
                self._listed.append(self._row(older))

    def _row(self, journal: Journal) -> _Row:
        match = journal.timeline.match
        result = result_of(self._session.shown(match))
        left, right = result.left_to_right
        name_of = words.side if _has_partners(result) else handicap_words.side
        item = Item(
            f"match-{journal.number}",
            f"{journal.number}. {name_of(result, left)} v {name_of(result, right)}",
            partial(self._open_card, journal.number, match.origin.id),
            _score(result),
        )
        return _Row(item, match.origin.id, match.booking.night_id if match.booking else "", (left, right))

    def _overruled(self) -> "Overruled | None":
        night_ids = tuple(dict.fromkeys(row.night_id for row in self._listed if row.night_id))
        return self._session.scorebook.overruled(night_ids, self._session.roster) if night_ids else {}

    def _with_desks_scores(self) -> list[Item]:
        overruled = self._overruled()
        return [_as_the_desk_has_it(row, overruled) if row.night_id else row.item for row in self._listed]

    def _open_card(self, number: int, match_id: str) -> Move:
        journal = self._session.journal_of(number)
        return Open(
            _PastCard(
                self._session, journal, lambda: match_id in (self._overruled() or {}), self._refresh_row
            )
        )

    def _refresh_row(self, journal: Journal) -> None:
        self._listed[self._cursor] = self._row(journal)


def _as_the_desk_has_it(row: _Row, overruled: "Overruled | None") -> Item:
    if overruled is None:
        return row.item._replace(value="…")
    if row.match_id not in overruled:
        return row.item
    score, (left, right) = overruled[row.match_id], row.left_to_right
    return row.item._replace(value=f"desk {score[left]:g}-{score[right]:g}" if score else "no card")


def _has_partners(result: MatchResult) -> bool:
    return any(words.is_a_pair(result, side) for side in Side)


def _score(result: MatchResult) -> str:
    if result.left_out:
        return "left out"
    if result.outcome is None:
        return "ended" if result.status == "abandoned" else "not over"
    if _has_partners(result) and any(map(result.setup.has_handicap, Side)):
        return "handicap"  # there is no room to say whose, and the score alone would mislead
    return words.score(result.score, result)


class _PastCard(FinalCard):
    def __init__(
        self,
        session: Session,
        journal: Journal,
        is_overruled: Callable[[], bool],
        on_leaving: Callable[[Journal], None],
    ) -> None:
        super().__init__(
            lambda: result_of(self._match())._replace(overruled=is_overruled()),
            click_hint="Click: edit",
            hold_hint="Hold: back",
        )
        self._session, self._journal, self._on_leaving = session, journal, on_leaving

    def click(self) -> Move:
        return Open(Menu(f"Match {self._journal.number}", self._edit_items))

    def hold(self) -> Move:
        self._on_leaving(self._journal)  # it may have been corrected
        return Back()

    def _match(self) -> Match:
        return self._session.shown(self._journal.timeline.match)

    def _edit_items(self) -> list[Item]:
        number = self._journal.number
        seat_command = partial(CorrectPlayer, match_number=number)
        players = partial(players_menu, self._session, self._match, seat_command, self._handicap_items)
        # Dialling a round is three pages on from the card.
        rounds = partial(rounds_menu, self._match(), number, partial(self._change, pages_from_card=3))
        items = [opens("players", "Correct the players", players), opens("round", "Correct a round", rounds)]
        items.append(self._leave_out_item())
        if has_correction_to_undo(self._journal):
            items.append(Item("undo", "Undo the correction", partial(self._change, Undo(number))))
        if self._journal.timeline.redoable:
            items.append(Item("redo", "Redo", partial(self._change, Redo(number))))
        if not self._match().over:
            items.append(Item("play-on", "Play on", self._play_on))
        return items

    def _handicap_items(self) -> list[Item]:
        if self._match().booking:
            return []
        correct = partial(self._change, pages_from_card=4)  # edit, players, handicaps and the dial
        return [match_handicaps_item(self._session, self._match, self._journal.number, correct)]

    def _leave_out_item(self) -> Item:
        counts = not self._match().left_out
        switch = partial(attempt, self._session, LeaveOut(self._journal.number, left_out=counts), Stay())
        return Item("leave-out", "Count in figures", switch, "Yes" if counts else "No")

    def _change(self, command: Command[object], pages_from_card: int = 1) -> Move:
        """Goes back to the card, unless the match turns out not to be over."""
        self._session.run(command)
        return Back(pages=pages_from_card) if self._match().over else self._play_on()

    def _play_on(self) -> Move:
        return attempt(self._session, PlayOn(self._journal.number), Close("The match must go on"))
