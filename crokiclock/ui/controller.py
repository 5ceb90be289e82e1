"""The controls: a gesture goes to the page that is open, or else becomes a command for the match."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from crokiclock import Refusal
from crokiclock.app.alarms import DIM_MS, Alarms
from crokiclock.app.command import Command, Result
from crokiclock.app.commands.box import CloseNote, Tell
from crokiclock.app.commands.clocks import Pause
from crokiclock.app.commands.dial import ChoosePreset
from crokiclock.app.commands.lifecycle import ReopenLastMatch
from crokiclock.app.commands.phones import PhoneChange, WithdrawPairingCode
from crokiclock.app.commands.scoring import OpenEntry
from crokiclock.app.commands.slap import Slap, SlapResult
from crokiclock.app.live import BoxPhase, Snapshot
from crokiclock.app.session import Session
from crokiclock.controls.gestures import Gesture, Input
from crokiclock.controls.waking import Waking
from crokiclock.ui import announcements, warnings
from crokiclock.ui.announcements import Cue
from crokiclock.ui.hardware_test import HardwareTest
from crokiclock.ui.match_pages import undo
from crokiclock.ui.navigator import Navigator
from crokiclock.ui.pages import Move, Open, Page, Stay, clamp
from crokiclock.ui.reaction import ReactionTime

if TYPE_CHECKING:
    from crokiclock.ui.room import RoomFollower


class _KnobUse(NamedTuple):
    """All that decides what a turn or a click means."""

    page: Page | None = None
    is_a_menu: bool = False  # a page may become one, once what it waits for has been counted
    has_a_match: bool = False  # which matters only with no page open


class Controller:
    """The loop hands it each gesture, each command from another thread, and the passing of time."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.navigator = Navigator(session)
        self.alarms = Alarms(session)
        self.cues: list[Cue] = []  # for the buzzer to take
        self.stuck_switches: list[Input] = []  # the loop says which
        self._room_follower: RoomFollower | None = None
        self._last_knob_use = self._knob_use()
        self._waking = Waking()
        self._reaction_time = ReactionTime()
        # What one detent interrupted by opening entry, for as long as the knob does nothing more.
        self._nudged_in: BoxPhase | None = None

    @property
    def phase(self) -> BoxPhase | Literal["menu"]:
        return "menu" if self.navigator.menus or self.navigator.practice_page else self.session.stage

    @property
    def hardware_test(self) -> HardwareTest | None:
        """While it is open it is shown every edge, and has the lamps and the buzzer."""
        menus = self.navigator.menus
        return menus[-1] if menus and isinstance(menus[-1], HardwareTest) else None

    @property
    def warning(self) -> warnings.Trouble | None:
        return warnings.most_urgent(self.session, self.stuck_switches)

    @property
    def dims_at(self) -> int:
        return max(self.alarms.touched_at, self.navigator.notice_until) + DIM_MS

    @property
    def room(self) -> "RoomFollower | None":
        """None on a box that has nothing to do with a desk."""
        if self._room_follower is None and (club := self.session.club):
            from crokiclock.ui.room import RoomFollower  # the first frame does without it

            self._room_follower = RoomFollower(self.session, club, self.navigator, self.alarms)
        return self._room_follower

    def due(self) -> int | None:
        """When time alone will next do something."""
        moments = (self.alarms.due(), self.room.follower.due() if self.room else None)
        return min((at for at in moments if at is not None), default=None)

    def snapshot(self) -> Snapshot:
        snapshot, page = self.session.snapshot(in_menu=self.phase == "menu"), self.navigator.page
        return snapshot._replace(menu=page.listing) if page else snapshot

    def advance(self, to: int) -> None:
        """Lets time do all that it would have done by then."""
        self.alarms.advance(to)
        self._follow_room(to)
        self._catch_up_with_change()

    def run_request(self, command: Command[Result]) -> Result:
        """Runs a command that did not come from the controls."""
        page = self.navigator.page
        if self.alarms.blank or not (page and page.shows_pairing_code):
            self.session.do(WithdrawPairingCode())  # it is good only while it is on show
        friendly_before = self._friendly_behind_the_offer()
        result = self.session.run(command)
        if isinstance(command, PhoneChange):
            self._show_phone_change()
            self._set_offer_aside_if_changed(friendly_before)
        self._follow_room(self.session.now)
        self._catch_up_with_change()
        return result

    def tell(self, title: str, text: str) -> None:
        """A note about what start-up or a gesture has just met. So the knob needs no guard."""
        self.session.do(Tell(title, text))
        self._last_knob_use = self._knob_use()

    def _show_phone_change(self) -> None:
        """Wakes the panel. A code that has paired a phone has done its job, and would hide the change."""
        self.alarms.touch(self.session.now)
        code = self.session.pairing_code
        if code and code.phones_paired:
            self.navigator.menus.clear()

    def _follow_room(self, now: int) -> None:
        if self.room:
            self.room.follow(now)

    def _knob_use(self) -> _KnobUse:
        if page := self.navigator.page:
            return _KnobUse(page, is_a_menu=page.listing is not None)
        return _KnobUse(has_a_match=self.session.journal is not None)

    def _catch_up_with_change(self) -> None:
        """After time or another device has acted: guards the knob if its use has changed, and gives news."""
        before, self._last_knob_use = self._last_knob_use, self._knob_use()
        if self._last_knob_use != before:
            self._reaction_time.page_changed_by_itself(self.session.now)
        self._pass_on_news()

    def _pass_on_news(self) -> None:
        while self.session.news:
            news = self.session.news.pop(0)
            in_play = self.session.stage not in ("start", "over")
            game_time_is_up = in_play and self.session.match.time_is_up(news.at)
            if news.kind in ("horn", "room horn") and game_time_is_up:
                self._nudged_in = None  # the round is to be scored now
            if cue := announcements.CUES.get(news.kind):
                self.cues.append(cue)
            page_is_open = self.phase in ("menu", "entry")
            if notice := announcements.of_news(news, page_is_open, game_time_is_up):
                self.navigator.say(notice, news.at)

    def handle(self, gesture: Gesture) -> None:
        self.advance(gesture.at)
        self.session.now = gesture.at
        only_wakes = self._waking.swallows(gesture, panel_was_blank=self.alarms.blank)
        self.alarms.touch(gesture.at)
        if self.room:
            self.room.follower.touch(gesture.at)
        if only_wakes or not self._reaction_time.allows(gesture):
            return
        try:
            match gesture.kind:
                case "slap":
                    self._slap(gesture.value)
                case "push":  # the knob stops the players' clocks as it goes down
                    self.session.do(Pause())
                case _:
                    self._use_knob(gesture)
        except Refusal as refusal:  # whatever page is open stays, and says why
            self.navigator.say(str(refusal))
        self._last_knob_use = self._knob_use()
        self._pass_on_news()

    def _use_knob(self, gesture: Gesture) -> None:
        self._nudged_in, stage_before = None, self.session.stage
        friendly_before = self._friendly_behind_the_offer()
        if gesture.kind == "turn":
            move = self._turn(gesture.value)
        else:
            move = self._click() if gesture.kind == "click" else self._hold()
        self.navigator.follow(move)
        self._set_offer_aside_if_changed(friendly_before)
        if gesture.kind == "click" and self.session.stage == "over" and stage_before != "over":
            self._reaction_time.final_card_appeared(gesture.at)

    def _friendly_behind_the_offer(self) -> object:
        """The friendly game that is set up while a club night's is on show. It is only ever compared."""
        session = self.session
        return (session.preferences.next_setup(), session.tossed) if session.offer else None

    def _set_offer_aside_if_changed(self, friendly_before: object) -> None:
        """Someone who sets a game up, in the menu or on a phone, means to play that and not the offer."""
        friendly = self._friendly_behind_the_offer()
        if self.room and friendly and friendly_before and friendly != friendly_before:
            self.room.set_offer_aside()

    def _slap(self, button: int) -> None:
        session, navigator = self.session, self.navigator
        while session.notes:
            session.do(CloseNote())
        if (page := navigator.page) and (move := page.slap(button)) is not None:
            navigator.follow(move)
            if navigator.page is not page:
                self._reaction_time.slap_closed_a_page(session.now)
            if page is self.hardware_test:
                self.cues.append("slap")
            return
        navigator.menus.clear()
        if practice := navigator.practice_page:
            if (move := practice.count_shot(button)) is not None:
                navigator.follow(move)
                self.cues.append("slap")
            return
        shooter = announcements.shooter(session)
        nudged_in, self._nudged_in = self._nudged_in, None
        result = session.run(Slap(button, nudged_in))
        if result is not SlapResult.IGNORED:
            navigator.say(announcements.of_slap(result, session, shooter))
        if result.counted:
            self.cues.append("slap")

    def _turn(self, detents: int) -> Move:
        if page := self.navigator.page:
            page.turn(detents)
        elif self.session.journal is None and self.room and self.room.has_offer:
            self.room.dial(detents)
        elif self.session.journal is None:
            self._dial_preset(detents)
        else:
            self._open_entry(detents)
        return Stay()

    def _open_entry(self, detents: int) -> None:
        """A turn of the knob in play begins the scoring. If it was only brushed, the next slap goes on."""
        match = self.session.match
        self.session.do(OpenEntry())
        # Where the first field is who won, the way that the knob was turned already says so.
        dials_the_result = match.rules.entry == "result"
        if dials_the_result and (entry := self.navigator.page):
            entry.turn(detents)
        a_slap_is_due = not match.play.clock.off or match.game_clock_waits(self.session.now)
        if a_slap_is_due or not dials_the_result:
            self._nudged_in = match.phase

    def _dial_preset(self, detents: int) -> None:
        names = self.session.preferences.on_the_dial
        place = names.index(self.session.preferences.preset.value)
        self.session.do(ChoosePreset(names[clamp(place + detents, len(names))]))

    def _click(self) -> Move:
        if page := self.navigator.page:
            return page.click()
        from crokiclock.ui.menus import pause, start  # the first frame does without the menus

        if self.session.journal is None:
            return Open(start.start_menu(self.session, self.warning))
        self.session.do(Pause())  # someone may have slapped while the knob was down
        return Open(pause.PauseMenu(self.session, lambda: self.warning))

    def _hold(self) -> Move:
        if page := self.navigator.page:
            return page.hold()
        if self.session.journal:
            return undo(self.session)
        self.session.run(ReopenLastMatch())
        return Stay("Last result. Hold: undo" if self.session.stage == "over" else "")
