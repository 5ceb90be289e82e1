"""A simulated box at a club night: one that hosts it, or one whose desk is far away."""

from dataclasses import replace

from crokiclock.app.commands.club import HearDesk, ReportDeskProblem, TakeReceipt
from crokiclock.desk.boards import ReportReader, state_for
from crokiclock.desk.service import Desk, Host
from crokiclock.players.roster import Roster
from crokiclock.settings.presets import PRESETS
from crokiclock.settings.values import Settings
from crokiclock.tournament import requests
from crokiclock.tournament.plan import Plan
from crokiclock.ui.signals import TUNES

FIVE = ["Ann", "Bo", "Cy", "Di", "Ed"]
HORN_HERTZ = TUNES["room horn"][0][0]
GAME_S, LEAD_S = 90, 3


def plan(preset="nca-singles", game_s=GAME_S, **more):
    """A timed game is cut short, so that waiting for its horn is quick."""
    rules = PRESETS[preset].rules
    if rules.game_time_ms:
        rules = replace(rules, game_time_ms=game_s * 1000)
    return Plan(preset=preset, rules=rules, **more)


def run(box, command):
    answer = box.sim.box.ask(command)
    box.wait(0)
    return answer.result(timeout=0)


def horns_during(box, seconds):
    """Waits, and gives the seconds at which a horn began."""
    began_us, horns, quiet_since = box.sim.now_us, [], -1
    for _ in range(round(seconds * 20)):
        passed_s = (box.wait(0.05).sim.now_us - began_us) / 1e6
        if box.sim.rig.hertz == HORN_HERTZ:
            if passed_s - quiet_since > 0.5:
                horns.append(round(passed_s, 1))
            quiet_since = passed_s
    return horns


class _Night:
    """The organiser's side. Each step ends with the box and the desk agreeing, if they can talk."""

    def begin(self, names=FIVE, plan_=None):
        self.desk.begin(lambda: requests.begin(names, plan_ or plan())).result()
        return self.settle()

    def ask(self, request, *arguments):
        self.settle().desk.ask(lambda tournament: request(tournament, *arguments)).result()
        return self.settle()

    def clock(self, verb, *arguments):
        getattr(self.desk, verb)(*arguments).result()
        return self.settle()

    def start(self):
        """Waits out the countdown too."""
        self.clock("start_clock").box.wait(LEAD_S + 0.05)
        return self.settle()

    def settle(self):
        for _ in range(5):  # a result, its receipt and the next offer are each one more exchange
            self.box.wait(0)
            self._exchange()
            self.desk.work(lambda: None).result()
        self.box.wait(0)
        return self

    def pairing(self, game=1, board=1):
        return requests.pairing_at(self.desk.snapshot.night.tournament, game, board)

    def card(self, game=1, board=1):
        return self.settle().desk.snapshot.night.tournament.card(self.pairing(game, board))

    @property
    def points(self):
        return {line.player: line.points for line in self.settle().desk.snapshot.night.tables[0].standings}

    @property
    def left_ms(self):
        """On the box's game clock."""
        return self.box.match.game_left_ms(self.box.sim.box.session.now)


class HostedNight(_Night):
    def __init__(self, box):
        self.box = box

    @property
    def desk(self):
        return self.box.sim.hall.desk.open()

    def _exchange(self):
        """The box's own link does it."""


class FarNight(_Night):
    """The desk's clock is unrelated to the box's, and runs on through the box's power cuts."""

    def __init__(self, box, data_dir):
        self.box, self.is_linked, self.desk = box, True, None
        self._data_dir, self._receipts = data_dir, []
        self.open_desk("first", began_ms=987_654_321)

    def open_desk(self, power_on, began_ms):
        if self.desk:
            self.desk.close()
        host = Host(power_on, now_ms=lambda: began_ms + self.box.sim.now_us // 1000)
        self.desk = Desk(self._data_dir, Settings(), Roster(), host)
        self.desk.opened.result()
        self._reader = ReportReader(self.desk, self._receipts.append)

    def cut(self):
        self.is_linked = False
        run(self.box, ReportDeskProblem("The desk can't be reached."))
        return self

    def mend(self):
        self.is_linked = True
        run(self.box, ReportDeskProblem(""))
        return self.settle()

    def state(self, **changes):
        """As the box would be told it now."""
        report = self.box.sim.box.snapshot.report
        state = state_for(self.desk.snapshot, report.board if report else None)
        return replace(state, **changes).shifted(self._offset_ms())

    def _offset_ms(self):
        return self.box.wait(0).sim.box.session.now - self.desk.now_ms()

    def _exchange(self):
        if not self.is_linked:
            return
        run(self.box, HearDesk(self.state()))
        while self._receipts:
            run(self.box, TakeReceipt(self._receipts.pop(0)))
        self._reader.read(self.box.sim.box.snapshot.report.shifted(-self._offset_ms()))
