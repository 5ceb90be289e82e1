"""A desk on time that is moved by hand."""

from crokiclock.archive.evenings import evening_of
from crokiclock.desk.intake import Upload
from crokiclock.desk.service import Desk, Host
from crokiclock.players.roster import Roster
from crokiclock.settings.presets import PRESETS
from crokiclock.settings.values import Settings
from crokiclock.sheets.reading import read_sheet
from crokiclock.sheets.writing import write_sheet
from crokiclock.tournament import requests, views
from crokiclock.tournament.plan import Plan

FIVE = ["Ann", "Bo", "Cy", "Di", "Ed"]
TIMED = Plan(preset="nca-singles", rules=PRESETS["nca-singles"].rules)


class Desks:
    """Opens one desk after another on the same data folder."""

    def __init__(self, data_dir):
        self.data_dir = data_dir
        self.now_ms = 1_000_000
        self._desk = None

    def open(self, power_on="first", roster=None):
        self.close()
        host = Host(power_on, now_ms=lambda: self.now_ms)
        self._desk = Desk(self.data_dir, Settings(), roster or Roster(), host)
        self._desk.opened.result()
        return self._desk

    def begin(self, names=FIVE, plan=TIMED, roster=None):
        desk = self.open(roster=roster)
        desk.begin(lambda: requests.begin(names, plan, "Club night")).result()
        return desk

    def close(self):
        if self._desk:
            self._desk.close()


def saved_sheet(desk):
    night = desk.snapshot.night
    return write_sheet(views.sheet(night.tournament), night.origin.id, evening_of(night.origin).date)


def take_sheet(desk, text, answers=None):
    """Without `answers` there is nobody to ask, as in a command."""
    return desk.take_sheet(Upload(read_sheet(text), Plan(), answers=answers)).result()
