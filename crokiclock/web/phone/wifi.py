"""The routes behind the Wi-Fi page. Names travel in bodies only, since an address may be logged."""

import asyncio

from tornado.routing import URLSpec
from tornado.web import url

from crokiclock import Refusal
from crokiclock.app.wifi import Wanted
from crokiclock.runtime.radio import Radio
from crokiclock.web.guarded import Guarded

NO_RADIO = "The simulator has no radio. On a real box, this page moves it to another Wi-Fi network."


def routes(radio: Radio | None) -> list[URLSpec]:
    given = {"radio": radio}
    return [
        url("/api/phone/wifi", WifiNetworks, given),
        url("/api/phone/wifi/join", Join, given),
        url("/api/phone/wifi/forget", Forget, given),
    ]


class RadioHandler(Guarded):
    def initialize(self, radio: Radio | None) -> None:
        self._radio = radio

    @property
    def radio(self) -> Radio:
        if self._radio is None:
            raise Refusal(NO_RADIO)
        return self._radio


class WifiNetworks(RadioHandler):
    async def get(self) -> None:
        radio = self.radio
        if not radio.is_joining:
            await asyncio.wrap_future(radio.survey())
        survey, attempt = radio.last_survey, radio.attempt
        self.write(
            {
                "current": survey.current,
                "saved": survey.saved,
                "nearby": [network._asdict() for network in survey.nearby],
                "countries": radio.countries_to_choose_from(),
                "attempt": attempt and attempt._asdict(),
            }
        )


class Join(RadioHandler):
    def post(self) -> None:
        password, country = self.field("password", str, default=""), self.field("country", str, default="")
        self.radio.join(Wanted(self.field("name", str), password, country))
        self.write({})


class Forget(RadioHandler):
    async def post(self) -> None:
        await asyncio.wrap_future(self.radio.forget(self.field("name", str)))
        self.write({})
