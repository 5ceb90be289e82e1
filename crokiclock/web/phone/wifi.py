"""The routes behind the Wi-Fi page. Names travel in bodies only, since an address may be logged."""

from crokiclock import Refusal
from crokiclock.app.wifi import Wanted
from crokiclock.runtime.radio import Radio
from crokiclock.web.guarded import Actions, Guarded

NO_RADIO = "The simulator has no radio. On a real box, this page moves it to another Wi-Fi network."


class RadioHandler(Guarded):
    radio_if_any: Radio | None

    @property
    def radio(self) -> Radio:
        if self.radio_if_any is None:
            raise Refusal(NO_RADIO)
        return self.radio_if_any


class WifiNetworks(RadioHandler):
    def get(self) -> None:
        radio = self.radio
        is_busy = radio.is_busy  # read first, so that what follows is no older
        survey, attempt = radio.last_survey, radio.attempt
        self.write(
            {
                "current": survey.current,
                "saved": survey.saved,
                "nearby": [network._asdict() for network in survey.nearby],
                "countries": radio.countries_to_choose_from(),
                "attempt": attempt and attempt._asdict(),
                "is_busy": is_busy,
                "problem": radio.problem,
            }
        )


class WifiActions(RadioHandler, Actions):
    async def do_look(self) -> None:
        self.radio.look()

    def _check_seen(self) -> None:
        current = self.radio.last_survey.current
        self.seen.check("network", current, f"The box is now on {current or 'no network'}.")

    async def do_join(self, *, name: str, password: str = "", country: str = "") -> None:
        self._check_seen()
        self.radio.join(Wanted(name, password, country))

    async def do_forget(self, *, name: str) -> None:
        self._check_seen()
        self.radio.forget(name)
