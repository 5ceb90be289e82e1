"""`crokiclock desk` as a real process, which a test can kill and start again."""

import json
import os
import re
import subprocess
import sys
import urllib.error
import urllib.request

from tests.browser.live import PATIENCE_S, answer_to

KEY = "a key for the tests"


class Laptop:
    def __init__(self, data_dir):
        self.data_dir, self.port, self.process = data_dir, 0, None

    def start(self, *flags, key=KEY):
        """At the same port as last time. `link` is then the organiser's link, as it was printed."""
        self.kill()
        command = [sys.executable, "-m", "crokiclock", "desk", f"--web=127.0.0.1:{self.port}"]
        self.process = subprocess.Popen(
            [*command, f"--data-dir={self.data_dir}", *map(str, flags)],
            env=os.environ | {"CROKICLOCK_KEY": key},
            stdout=subprocess.PIPE,
            text=True,
        )
        self.link = re.search(r"http://\S+", self.process.stdout.readline())[0]
        self.port = int(re.search(r":(\d+)/", self.link)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.communicate(timeout=PATIENCE_S)
            self.process = None

    def send(self, path, body=None, key=KEY):
        """Returns the status and the text. With a body it is a POST."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        try:
            with answer_to(urllib.request.Request(self.url + path, data, headers)) as answer:
                return answer.status, answer.read().decode()
        except urllib.error.HTTPError as error:
            with error:
                return error.code, error.read().decode()

    def ask(self, path, body=None, key=KEY):
        status, text = self.send(path, body, key)
        assert status == 200, text
        return json.loads(text or "{}")

    def board_link(self, board):
        """What the board's code holds."""
        path = f"/api/desk/board-code?board={board}&as=link"
        request = urllib.request.Request(self.url + path, headers={"Authorization": f"Bearer {KEY}"})
        with answer_to(request) as answer:
            return answer.url
