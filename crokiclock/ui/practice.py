"""The practice page. The left button counts a shot that went in, and the right one a miss."""

from functools import lru_cache, partial

from crokiclock.app.commands import practice as commands
from crokiclock.app.session import Session
from crokiclock.engine.practice import SET_SHOTS, Best, Entry, PracticeTally, SetDialled
from crokiclock.players.roster import Roster
from crokiclock.store.practice_journal import Start
from crokiclock.ui import words
from crokiclock.ui.menus.practice import practice_menu
from crokiclock.ui.pages import Move, Open, Page, Stay, attempt, clamp
from crokiclock.ui.views import DialView, Header, PracticeView, RowsView, View

IN_BUTTON = 0
HINT = "◀ In   Hold: undo   Miss ▶"
INSTRUCTIONS = (
    ("Left button", "it went in"),
    ("Right button", "a miss"),
    ("Dial", "a set's count"),
    ("Hold", "undo"),
    ("Click", "menu, finish"),
)


class PracticePage(Page):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._dialled: int | None = None  # a set's count, until a click enters it
        self._earlier_best = lru_cache(maxsize=1)(self._find_earlier_best)  # a slap must not search names

    @property
    def _tally(self) -> PracticeTally:
        return commands.open_practice(self._session).practice.tally

    def count_shot(self, button: int) -> Move | None:
        """None if the slap didn't count. A knob that was brushed doesn't stop it."""
        best_before = self._best()
        if not self._session.run(commands.CountShot(went_in=button == IN_BUTTON)):
            return None
        self._dialled = None
        return Stay(self._news_since(best_before))

    def turn(self, detents: int) -> None:
        """The first detent only shows the dial, at the likeliest count: the last set's, or else half."""
        tally = self._tally
        if self._dialled is not None:
            wanted = self._dialled + detents
        elif tally.set_is_whole:
            wanted = tally.latest_set.count(True)
        else:
            wanted = SET_SHOTS // 2
        counts = tally.possible_counts
        self._dialled = counts[clamp(wanted - counts.start, len(counts))]

    def click(self) -> Move:
        if self._dialled is None:
            return Open(practice_menu(self._session))
        count, self._dialled, best_before = self._dialled, None, self._best()
        self._session.run(commands.CountSet(count))
        return Stay(self._news_since(best_before))

    def hold(self) -> Move:
        """Closes the dial, or else undoes. With nothing left to undo, it leaves."""
        if self._dialled is not None:
            self._dialled = None
            return Stay()
        if commands.open_practice(self._session).practice.last_entry is None:
            return attempt(self._session, commands.FinishPractice(), Stay("Left practice"))
        return Stay(f"Undone: {_describe(self._session.run(commands.UndoInPractice()))}")

    def view(self) -> View:
        session, tally = self._session, self._tally
        if self._dialled is not None:
            title = f"Set {tally.whole_sets + 1}: how many in?"
            return DialView(
                Header(centre=title),
                "Click: set  Hold: back",
                str(self._dialled),
                can_go_down=self._dialled > min(tally.possible_counts),
                can_go_up=self._dialled < max(tally.possible_counts),
            )
        player = session.roster.shown(commands.open_practice(session).start.player)
        title = words.name(player) if player else "Practice"
        best = self._best()
        header = Header(left=title, right=f"Best set {best.set_count}" if best and best.set_count else "")
        if not tally.totals.shots:
            return RowsView(
                header if header.right else Header(centre=title), "Shoot for the 20, in tens", INSTRUCTIONS
            )
        return PracticeView(
            header,
            HINT,
            percent=str(tally.totals.percent),
            fraction=f"{tally.totals.twenties}/{tally.totals.shots}",
            run=str(tally.run),
            best_run=str(best.run) if best else "-",
            shots=tally.latest_set + (None,) * (SET_SHOTS - len(tally.latest_set)),
        )

    def _news_since(self, best_before: Best | None) -> str:
        """A line when a set is whole, such as "Set 3: 7 of 10"."""
        tally = self._tally
        if not tally.set_is_whole:
            return ""
        count = tally.latest_set.count(True)
        if best_before and 0 < best_before.set_count < count:
            return f"Best set yet: {count} of {SET_SHOTS}"
        return f"Set {tally.whole_sets}: {count} of {SET_SHOTS}"

    def _best(self) -> Best | None:
        """The player's best ever, today included. None while earlier practices are still being read."""
        session = self._session
        if not session.practice.knows_bests:
            return None
        journal = commands.open_practice(session)
        return self._earlier_best(journal.start, session.roster).joined_with(journal.totals.best)

    def _find_earlier_best(self, start: Start, roster: Roster) -> Best:
        return self._session.practice.best_of(partial(roster.is_one_person, start.player))


def _describe(entry: Entry) -> str:
    if isinstance(entry, SetDialled):
        return f"a set of {entry.twenties}"
    return "a 20" if entry.went_in else "a miss"
