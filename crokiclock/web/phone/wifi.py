"""The routes behind the Wi-Fi page. Names travel in bodies only, since an address may be logged."""

from tornado.routing import URLSpec
from tornado.web import url

from crokiclock import Refusal
from crokiclock.app.wifi import Wanted
from crokiclock.runtime.radio import Radio
from crokiclock.web.fields import with_fields
from crokiclock.web.guarded import Guarded

NO_RADIO = "The simulator has no radio. On a real box, this page moves it to another Wi-Fi network."


def routes(radio: Radio | None) -> list[URLSpec]:
    given = {"radio_if_any": radio}
    return [
        url("/api/phone/wifi", WifiNetworks, given),
        url("/api/phone/wifi/look", Look, given),
        url("/api/phone/wifi/join", Join, given),
        url("/api/phone/wifi/forget", Forget, given),
    ]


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


class Look(RadioHandler):
    def post(self) -> None:
        self.radio.look()
        self.write({})


class Join(RadioHandler):
    @with_fields
    def post(self, *, name: str, password: str = "", country: str = "") -> None:
        self.radio.join(Wanted(name, password, country))
        self.write({})


class Forget(RadioHandler):
    @with_fields
    def post(self, *, name: str) -> None:
        self.radio.forget(name)
        self.write({})
