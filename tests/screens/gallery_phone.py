"""Pairing a phone."""

from crokiclock.app.commands.box import ReportLink
from crokiclock.app.commands.phones import PairPhone
from crokiclock.app.session import Link


def code_at(box, host):
    box.on().sim.box.ask(ReportLink(Link(f"http://{host}:8080/")))
    box.wait(0).choose("phone", "pair").sim.box.session.pairing_code.digits = "480926"
    return box.wait(0)


def guessed(box, *guesses):
    code_at(box, "192.168.100.142")
    for digits in guesses:
        box.sim.box.ask(PairPhone(digits, "a hash"))
    return box.wait(0)


SCREENS = {
    "phone-menu": lambda box: box.on().choose("phone"),
    "phone-code": lambda box: code_at(box, "10.42.0.1"),
    "phone-paired": lambda box: guessed(box, "480926"),
    "phone-code-spent": lambda box: guessed(box, *"12345"),
}
