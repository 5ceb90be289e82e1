"""What loads a desk in the hall's benchmark: boards' links with no box behind them, and people's phones."""

import asyncio
import os
import re
import threading
import uuid
from dataclasses import replace
from pathlib import Path

from crokiclock.app.commands.club import HearDesk, TakeReceipt
from crokiclock.hall.box_link import BoxLink
from crokiclock.hall.messages import Lists
from crokiclock.protocol.box_report import BoxReport, BoxResult, LiveGame, Playing
from crokiclock.runtime.right_of_way import RightOfWay
from crokiclock.tournament.cards import Card
from tests.hall.processes import until

STANDINGS_REST_S = 2  # as on the page of standings, which asks most often of those on phones


def cpu_s(pid):
    _, _, after_name = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")
    user_ticks, system_ticks = after_name.split()[11:13]
    return (int(user_ticks) + int(system_ticks)) / os.sysconf("SC_CLK_TCK")


def peak_mb(pid):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024


class LinkThatSkimsLists(BoxLink):
    """Notes only their serial. Real boxes each have a processor to read them with, but these share one."""

    def _receive(self, arrival):
        if not arrival.topic.endswith("/lists"):
            super()._receive(arrival)
        elif self._desk:
            serial = re.search(rb'"serial": ?(\d+)', arrival.payload)[1]
            self._desk.take(Lists(self._desk.run_id, int(serial)))


class StandIn:
    """Every fourth round ends its game. A further game revises the same result, with the other winner."""

    def __init__(self, address, board):
        self.report = BoxReport(board)
        self._booking, self._match_id, self._round_count = None, uuid.uuid4().hex, 0
        self._link = LinkThatSkimsLists(address, lambda: self.report, self._hear, RightOfWay())
        self._link.wake()

    @property
    def has_an_offer(self):
        return self._booking is not None and self._link.clock_error_ms is not None

    @property
    def is_delivered(self):
        return not self.report.results

    def score_a_round(self):
        self._round_count += 1
        revision, rounds = divmod(self._round_count, 4)
        if rounds:
            live = LiveGame((2 * rounds, 0), ((2, 0),) * rounds)
            self.report = replace(self.report, playing=Playing(self._booking, live))
        else:
            card = Card(8, 0, 5, 3) if revision % 2 else Card(0, 8, 3, 5)
            result = BoxResult(self._booking, self._match_id, revision, card)
            self.report = BoxReport(self.report.board, results=(result,))
        self._link.wake()

    def close(self):
        self._link.close()

    def _hear(self, news):
        if isinstance(news, TakeReceipt):
            self.report = replace(self.report, results=())
        elif isinstance(news, HearDesk) and self._booking is None and news.state.offers:
            self._booking = news.state.offers[0].booking


class Viewers:
    """Each follows the room's stream, and fetches the standings when they have changed, as a page does."""

    def __init__(self, port, count):
        self._port, self.updates = port, [0] * count
        self._loop, self._done = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._loop.run_until_complete, args=(self._watch(),))
        self._thread.start()
        until(lambda: all(self.updates))

    def close(self):
        self._loop.call_soon_threadsafe(self._done.set)
        self._thread.join()
        self._loop.close()

    async def _watch(self):
        async with asyncio.TaskGroup() as group:
            tasks = []
            for number in range(len(self.updates)):
                changed = asyncio.Event()
                tasks += map(
                    group.create_task, (self._follow(number, changed), self._fetch_standings(changed))
                )
            await self._done.wait()
            for task in tasks:
                task.cancel()

    async def _get(self, path):
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        writer.write(f"GET {path} HTTP/1.0\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n\r\n".encode())
        try:
            status = await reader.readline()
            assert b" 200 " in status, status
            while data := await reader.read(65536):
                yield data
        finally:
            writer.close()

    async def _follow(self, number, changed):
        async for data in self._get("/api/room/events"):
            self.updates[number] += data.count(b"data:")
            if b'"version":' in data:
                changed.set()

    async def _fetch_standings(self, changed):
        while await changed.wait():
            changed.clear()
            async for _ in self._get("/api/room/standings"):
                pass
            await asyncio.sleep(STANDINGS_REST_S)
