"""A paired phone. The guest can't read a code off the panel, so the key is put where pairing would put it."""

import json
import time
import urllib.request

from crokiclock.store import phones_file
from crokiclock.web.keys import hash_of
from tests.system.shell import DATA, until

KEY = "only-for-the-guest"


def pair_from_the_next_start():
    (DATA / phones_file.FILE.name).write_bytes(phones_file.FILE.to_bytes(sha256=[hash_of(KEY)]))


def ask(path, host="127.0.0.1", **fields):
    """With fields, it is a POST."""
    body = json.dumps(fields).encode() if fields else None
    headers = {"Authorization": f"Bearer {KEY}", "Content-Type": "application/json"}
    request = urllib.request.Request(f"http://{host}:8080{path}", body, headers)
    with urllib.request.urlopen(request, timeout=180) as answer:
        return json.loads(answer.read() or "{}")


def networks(host="127.0.0.1"):
    """What the Wi-Fi sheet shows once the radio has done all that was asked of it, and has looked around."""

    def answer_if_idle():
        time.sleep(2)
        answer = ask("/api/phone/wifi", host)
        return not answer["is_busy"] and answer

    ask("/api/phone/wifi/look", host, answers={})
    answer = until(answer_if_idle, "the radio", 300)
    assert answer["problem"] == ""
    return answer
