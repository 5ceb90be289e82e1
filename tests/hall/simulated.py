"""A desk and its boxes on one simulated time. All is the real code but the broker and the links' threads."""

from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass, field

from paho.mqtt.client import topic_matches_sub

from crokiclock.app.commands.club import ChooseBoard
from crokiclock.desk.boards import why_behind
from crokiclock.desk.service import Desk, Host
from crokiclock.hall import box_link, desk_link, notes
from crokiclock.hall.connection import Arrival
from crokiclock.players.roster import Roster
from crokiclock.runtime import service
from crokiclock.runtime.right_of_way import RightOfWay
from crokiclock.settings.values import HallAddress, Settings
from crokiclock.tournament import requests
from tests.club.nights import LEAD_S, plan, run
from tests.player import Player

ADDRESS = HallAddress("127.0.0.1", 1884, "hall", "never4dialled")
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
STEP_S = 3  # well inside the silence that is taken for a loss


@dataclass
class Machine:
    now_ms: object
    workers: list = field(default_factory=list)


class WorkerByHand:
    """A service's worker, which does nothing until the hall gives it a turn."""

    def __init__(self, tend, machine):
        self._tend, self._jobs, self._machine = tend, deque(), machine
        machine.workers.append(self)

    def submit(self, job):
        self._jobs.append(job)
        return Future()

    def wake(self):
        pass

    def turn(self):
        while self._jobs:
            self._jobs.popleft()()
        self._tend()

    def close(self, wait_s):
        self.turn()
        self._machine.workers.remove(self)


class Wire:
    """In place of a `BrokerConnection`. It is up for as long as the hall is open."""

    def __init__(self, hall, _address, _id, subscriptions, worker, on_connect, on_arrival, will=None):
        self._hall, self._machine, self._worker, self._will = hall, hall.machine, worker, will
        self._subscriptions, self._on_connect, self._on_arrival = subscriptions, on_connect, on_arrival
        self.is_up, self.problem = False, ""
        hall.wires.append(self)

    def open(self):
        if self._hall.is_open and not self.is_up:
            self._on_connect()
        self.is_up, self.problem = self._hall.is_open, "" if self._hall.is_open else "No hall."

    def send(self, topic, payload):
        for wire in self._hall.wires if self._hall.is_open else ():
            wire.receive(topic, payload)

    def receive(self, topic, payload):
        if any(topic_matches_sub(each, topic) for each in self._subscriptions):
            self._hall.is_astir = True
            self._worker.submit(lambda: self._on_arrival(Arrival(topic, payload, self._machine.now_ms())))

    def close(self):
        self._hall.wires.remove(self)
        if self._will:
            self.send(*self._will)


class SimulatedHall:
    def __init__(self, folder, monkeypatch, box_count=3):
        self.wires, self.is_open, self.is_astir, self._now_us = [], False, False, 0
        self.machine = self._laptop = Machine(lambda: 987_654_321 + self._now_us // 1000)
        monkeypatch.setattr(service, "Worker", lambda name, tend, give_way: WorkerByHand(tend, self.machine))
        for module in (box_link, desk_link):
            monkeypatch.setattr(module, "monotonic_ms", lambda: self.machine.now_ms())
            monkeypatch.setattr(module, "BrokerConnection", lambda *given: Wire(self, *given))
        self._folder, self.desk, self._link, self._machines = folder, None, None, {}
        self.restart_desk()
        self.boxes = [self._new_box(board) for board in range(1, box_count + 1)]
        self.wait(5 * STEP_S)  # for the clocks to be compared

    def _new_box(self, board):
        box = Player(self._folder / f"box-{board}")
        notes.keep_joined(box.data_dir, ADDRESS, over=None)
        self._switch_on(box.on())
        run(box, ChooseBoard(board))
        return box

    def _switch_on(self, box):
        self.machine = self._machines[box] = Machine(lambda: box.sim._uptime_us() // 1000)
        box.sim.hall.membership.wake()

    def restart(self, box):
        self.machine = self._machines[box]
        self._switch_on(box.power_cut())
        return self.wait(0)

    def restart_desk(self):
        if self.desk:
            self.close_hall().desk.close()
        self.desk = Desk(self._folder / "desk", Settings(), Roster(), Host("on", now_ms=self._laptop.now_ms))
        self.desk.opened.result()
        return self.open_hall()

    def open_hall(self):
        if not self.is_open:
            self.machine, self.is_open = self._laptop, True
            self._link = desk_link.DeskLink(self.desk, ADDRESS, RightOfWay())
        return self

    def close_hall(self):
        if self.is_open:
            self.machine, self.is_open = self._laptop, False
            self._link.close()
        return self

    def close(self):
        self.close_hall().desk.close()
        for box, machine in self._machines.items():
            self.machine = machine
            box.off()

    def wait(self, seconds):
        """First it lets the rest catch up with any box whose gestures have taken time."""
        self._now_us = max([self._now_us, *(box.sim.now_us for box in self._machines)])
        until_us = self._now_us + round(seconds * 1e6)
        self._exchange()
        while self._now_us < until_us:
            self._now_us = min(until_us, self._now_us + STEP_S * 1_000_000)
            self._exchange()
        return self

    def _exchange(self):
        self.is_astir = True
        while self.is_astir:
            self.is_astir = False
            for box, machine in self._machines.items():
                box.wait((self._now_us - box.sim.now_us) / 1e6)
                self._give_a_turn(machine)
                box.wait(0)
            self._give_a_turn(self._laptop)
            self.desk.work(lambda: None).result()
            self._give_a_turn(self._laptop)

    def _give_a_turn(self, machine):
        self.machine = machine
        for worker in list(machine.workers):
            worker.turn()

    # The organiser

    def begin(self, preset="nca-singles", names=NAMES):
        self.desk.begin(lambda: requests.begin(names, plan(preset))).result()
        return self.wait(STEP_S)

    def ask(self, request, *arguments):
        self.wait(0).desk.ask(lambda tournament: request(tournament, *arguments)).result()
        return self.wait(0.3)

    def clock(self, verb):
        getattr(self.wait(0).desk, verb)().result()
        return self.wait(0)

    def start(self):
        return self.clock("start_clock").wait(LEAD_S + 1)

    def next_game(self):
        return self.ask(requests.next_game).start()

    @property
    def tournament(self):
        return self.wait(0).desk.snapshot.night.tournament

    def pairing(self, game=1, board=1):
        return requests.pairing_at(self.tournament, game, board)

    @property
    def behind(self):
        """What the organiser's page says, by board."""
        snapshot = self.wait(0).desk.snapshot
        return {box.board: why for box in snapshot.boxes if (why := why_behind(snapshot, box))}
