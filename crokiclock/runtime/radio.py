"""The Wi-Fi radio. It is a hotspot or on one network, never both, so one thread does all that changes it."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from crokiclock import Refusal
from crokiclock.app.commands.box import Tell
from crokiclock.app.commands.hotspot import SetHotspot
from crokiclock.app.commands.phones import PhoneChange
from crokiclock.app.wifi import Survey, Wanted
from crokiclock.hal import wifi_country
from crokiclock.hal.wifi import Wifi
from crokiclock.hal.wifi_helper import NO_HELPER, Helper
from crokiclock.runtime.hotspot import IN_PLAY_S, Hotspot
from crokiclock.runtime.port import Port
from crokiclock.runtime.service import Service

REJOIN_S = 30.0
BEFORE_LEAVING_S = 2.0  # for the phone to get its answer, over the network that the box is about to leave
JOINED = "Put your phone on it too. If the page is gone, pair again in the menu."


class Attempt(NamedTuple):
    """The last network that a phone asked for."""

    name: str
    is_over: bool = False
    problem: str = ""


class Radio(Service):
    """The web's thread may use all that is public, and none of it waits: a radio is slower than a page is
    patient, and whoever asked may be about to lose the box. Tests give it a `root` of their own.
    """

    def __init__(self, box: Port, root: Path = Path("/")) -> None:
        super().__init__("radio")
        self._box, self._root = box, root
        self._wifi, self._helper = Wifi(root), Helper(root)
        self._hotspot = Hotspot(box, self._wifi, before_it_comes_up=self._look_while_it_can)
        self._rejoin_at, self._rejoin_count = time.monotonic() + REJOIN_S, 0
        self.attempt: Attempt | None = None
        self.last_survey = Survey("", [], [])
        self.problem = ""  # why the last thing that was asked for could not be done
        self._last_job: Future[None] | None = None
        self.wake_on_change(box, lambda snapshot: snapshot.hotspot_wanted)

    @property
    def is_busy(self) -> bool:
        return self._last_job is not None and not self._last_job.done()

    def countries_to_choose_from(self) -> dict[str, str]:
        return {} if wifi_country.is_set(self._root) else wifi_country.names(self._root)

    def look(self) -> None:
        if not self.is_busy:
            self._do_and_survey(lambda: None)

    def join(self, wanted: Wanted) -> None:
        """The panel and `attempt` say how it went."""
        self._check_is_free()
        wifi_country.check(self._root, wanted.country)
        self.attempt = Attempt(wanted.name)
        self._do_and_survey(lambda: self._join(wanted))

    def forget(self, name: str) -> None:
        self._check_is_free()
        self.attempt = None
        self._do_and_survey(lambda: self._forget(name))

    def keep_as_wanted(self) -> float | None:
        hotspot_s = self._hotspot.keep_as_wanted()
        return self._stay_on_a_network() if hotspot_s is None else hotspot_s

    def _check_is_free(self) -> None:
        if not self._helper.is_installed:
            raise Refusal(NO_HELPER)
        if self.attempt and not self.attempt.is_over:
            raise Refusal("The box is still trying a network. Wait until its panel says how that went.")

    def _do_and_survey(self, change: Callable[[], None]) -> None:
        def job() -> None:
            self.problem = ""
            try:
                change()
                self._survey()
            except Refusal as refusal:
                self.problem = str(refusal)

        self._last_job = self._worker.submit(job)

    def _stay_on_a_network(self) -> float:
        if (wait_s := self._rejoin_at - time.monotonic()) > 0:
            return wait_s
        if self._helper.is_installed and self._wifi.has_no_link():
            if self._box.snapshot.a_turn_is_timed:
                return IN_PLAY_S
            self._rejoin_count += 1
            with suppress(Refusal):
                self._wifi.rejoin(self._rejoin_count)
        self._rejoin_at = time.monotonic() + REJOIN_S
        return REJOIN_S

    def _survey(self) -> None:
        survey = self._helper.survey()
        if self._box.snapshot.hotspot_wanted and not survey.nearby:
            survey = survey._replace(nearby=self.last_survey.nearby)
        self.last_survey = survey

    def _look_while_it_can(self) -> None:
        """A radio that is a hotspot can't scan, and that is when a phone most needs the list."""
        with suppress(Refusal):
            self._survey()

    def _forget(self, name: str) -> None:
        time.sleep(BEFORE_LEAVING_S)
        self._helper.forget(name)

    def _join(self, wanted: Wanted) -> None:
        time.sleep(BEFORE_LEAVING_S)
        try:
            self._helper.join(wanted)
        except Refusal as refusal:
            self.attempt = Attempt(wanted.name, is_over=True, problem=str(refusal))
            self._box.ask(PhoneChange(Tell("Wi-Fi not joined", f"{wanted.name}\n{refusal}")))
        else:
            self._box.ask(SetHotspot(False)).result()  # before the hotspot is next kept as wanted
            self.attempt = Attempt(wanted.name, is_over=True)
            self._box.ask(PhoneChange(Tell("Wi-Fi joined", f"{wanted.name}\n{JOINED}")))
