"""Which page has the knob, and the notice above it."""

from typing import TYPE_CHECKING

from crokiclock.app.commands.box import CloseNote
from crokiclock.app.session import Session
from crokiclock.ui.match_pages import MatchCard, RoundEntry
from crokiclock.ui.pages import Back, Close, Move, Open, Page, Replace, Stay, Text, attempt

if TYPE_CHECKING:
    from crokiclock.ui.practice import PracticePage

NOTICE_MS = 3000


class Navigator:
    """Pages lie in three layers: a note on top, then the menus, then a match's entry or card, or practice."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.menus: list[Page] = []  # the last is on show
        self.notice, self.notice_until = "", session.now
        self._note_page: _NotePage | None = None
        self._practice_page: PracticePage | None = None
        self._match_page: Page | None = None
        self._match_page_is_for: object = None

    @property
    def page(self) -> Page | None:
        """None while the knob and the buttons are the match's."""
        match_page = self._current_match_page()  # asked even when covered, so that a stale one is dropped
        if self._session.notes:
            return self._current_note_page()
        return self.menus[-1] if self.menus else match_page or self.practice_page

    @property
    def practice_page(self) -> "PracticePage | None":
        """While a practice is open, unless a match has been put on the box."""
        if not self._session.is_practising or self._session.journal:
            self._practice_page = None
        elif self._practice_page is None:
            from crokiclock.ui.practice import PracticePage  # the first frame does without it

            self._practice_page = PracticePage(self._session)
        return self._practice_page

    def follow(self, move: Move) -> None:
        match move:
            case Open(page):
                self.menus.append(page)
            case Replace(page, pages):
                self.menus[-pages:] = [page]
            case Back(notice, pages):
                del self.menus[-pages:]
                self.say(notice)
            case Close(notice):
                self.menus.clear()
                self.say(notice)
            case Stay(notice):
                self.say(notice)

    def say(self, notice: str, at: int | None = None) -> None:
        """Shows a line over the header for a moment. An empty one takes the last away."""
        self.notice = notice
        if notice:
            self.notice_until = (self._session.now if at is None else at) + NOTICE_MS

    def _current_note_page(self) -> Page:
        if self._note_page is None or self._note_page.note is not self._session.notes[0]:
            self._note_page = _NotePage(self._session)
        return self._note_page

    def _current_match_page(self) -> Page | None:
        """The same page is kept for as long as it is about the same thing, so that it keeps its place."""
        session = self._session
        if session.stage not in ("entry", "over"):
            self._match_page = None
            return None
        match = session.match
        subject = (
            match.origin,
            match.phase,
            match.game_number,
            match.round_number,
            match.draft,
            match.swapped,
        )
        if self._match_page is None or subject != self._match_page_is_for:
            self._match_page = RoundEntry(session) if match.phase == "entry" else MatchCard(session)
            self._match_page_is_for = subject
        return self._match_page


class _NotePage(Text):
    def __init__(self, session: Session) -> None:
        self._session, self.note = session, session.notes[0]
        super().__init__(self.note.title, self.note.text)

    def click(self) -> Move:
        return attempt(self._session, CloseNote(), Stay())

    def hold(self) -> Move:
        return self.click()
