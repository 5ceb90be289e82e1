"""The box's own Wi-Fi network."""

from crokiclock.app.commands.box import ReportLink
from crokiclock.app.commands.hotspot import ReportHotspot
from crokiclock.app.hotspot import HotspotState, Network
from crokiclock.app.session import Link
from crokiclock.hal import wifi


def offer(box):
    box.on().sim.box.ask(ReportHotspot(False, HotspotState("off")))
    return box.wait(0).choose("hotspot")


def turned_on(box, state):
    offer(box).click().sim.box.ask(ReportHotspot(True, state))
    return box.wait(0)


def join(box):
    return turned_on(box, HotspotState("up", Network("Croki4821", "mw7kq2xmw9")))


def open_the_page(box):
    join(box).sim.box.ask(ReportLink(Link("http://10.42.0.1:8080/")))
    box.click(2).sim.box.session.pairing_code.digits = "480926"
    return box.wait(0)


SCREENS = {
    "hotspot-offer": offer,
    "hotspot-join": join,
    "hotspot-stay": lambda box: join(box).click(),
    "hotspot-open": open_the_page,
    "hotspot-no-country": lambda box: turned_on(box, HotspotState("failed", problem=wifi.NO_COUNTRY)),
}
