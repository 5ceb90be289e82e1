"""A phone without a browser, for a box on simulated time: it turns the loop while it waits for an answer."""

import http.client
import json
import select
import time
from typing import NamedTuple

from crokiclock.app.commands.box import ReportLink
from crokiclock.app.session import Link
from crokiclock.settings.values import Address
from crokiclock.ui.menus.phone import PairingPage
from crokiclock.ui.pages import Close, Open
from crokiclock.web.server import Server
from crokiclock.web.site import Site
from tests.browser.live import PATIENCE_S


class Answer(NamedTuple):
    status: int
    body: bytes
    headers: http.client.HTTPMessage

    @property
    def text(self):
        return self.body.decode()


class Caller:
    """It follows the box through a restart, and keeps its cookie as a browser does."""

    def __init__(self, player):
        self.player, self.cookie = player, ""
        self._box = self._server = None
        self._port = 0

    def serve(self):
        if self._box is not self.player.sim.box:
            self.close()
            self._box = self.player.sim.box
            self.site = Site(self._box, self.player.sim.hall)
            self._server = Server(Address("127.0.0.1", self._port), self.site.routes, keys=self.site.keys)
            self._port = self._server.address.port
            self._box.ask(ReportLink(Link(f"http://127.0.0.1:{self._port}/")))
            self.player.wait(0)
        return self

    def close(self):
        if self._server:
            self._server.close()

    def send(self, method, path, body=None, **headers):
        """Bytes go as they are, and any other body as JSON."""
        self.serve()
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        connection = http.client.HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_S)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path, data, {"Cookie": self.cookie} | headers)
        give_up_s = time.monotonic() + PATIENCE_S
        while not select.select([connection.sock], [], [], 0.002)[0]:
            assert time.monotonic() < give_up_s
            self.player.wait(0)
        with connection.getresponse() as response:
            answer = Answer(response.status, response.read(), response.headers)
        connection.close()
        if cookie := answer.headers["Set-Cookie"]:
            self.cookie = cookie.partition(";")[0]
        self.player.wait(0)
        return answer

    def pair(self):
        """With no walk down the menu, which the tests of pairing make."""
        box = self.serve().player.sim.box
        box.controller.navigator.follow(Open(PairingPage(box.session)))
        self.post("/api/pair", code=self.player.wait(0).frame.view.digits)
        box.controller.navigator.follow(Close())
        self.player.wait(1)
        return self

    def get(self, path):
        return _accepted(self.send("GET", path))

    def post(self, path, body=None, /, **fields):
        return _accepted(self.send("POST", path, fields if body is None else body))

    def refusal(self, path, body=None, /, **fields):
        """The words with which a POST is refused."""
        answer = self.send("POST", path, fields if body is None else body)
        assert answer.status == 400, answer
        return answer.text


def _accepted(answer):
    assert answer.status == 200, answer.text
    return json.loads(answer.body or "{}")
