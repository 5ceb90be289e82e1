"""A page as it is used in a hall: over a link that is slow and loses answers, by someone who taps twice."""

import asyncio
import re
from contextlib import contextmanager, suppress

import pytest

from tests.browser.live import until
from tests.desk.laptop import KEY
from tests.hall.proxy import Proxy

expect = pytest.importorskip("playwright.sync_api").expect
PHONE = {"size": (360, 740), "has_touch": True}
PAIRED = {"extra_http_headers": {"Authorization": f"Bearer {KEY}"}}
DELAY_S = 0.25

# The page times the second tap itself, so that a busy machine can't stretch the gap.
TAP_AGAIN = """() => {
  const click = new Promise((done) => addEventListener("click", done, { capture: true, once: true }));
  window.secondTap = click.then(async ({ clientX, clientY }) => {
    await new Promise((done) => setTimeout(done, 250));
    const again = new MouseEvent("click", { bubbles: true, cancelable: true, clientX, clientY, detail: 2 });
    document.elementFromPoint(clientX, clientY).dispatchEvent(again);
  });
}"""


class Link(Proxy):
    """Between a browser and a server, which takes one request on each connection.

    If it `is_rough`, each request under /api/ takes 250 ms longer, and each change's first answer is lost.
    """

    def __init__(self, url, is_rough):
        self.is_rough = is_rough
        self.made = {}  # the path of each change that the server accepted, by the change's key
        self._held_method = None
        super().__init__(int(re.search(r":(\d+)", url)[1]))
        self.url = f"http://127.0.0.1:{self.port}/"

    @contextmanager
    def holding(self, method):
        """Requests with this method hang meanwhile. With "GET", a page falls behind."""
        self._held_method = method
        if method == "GET":
            self._loop.call_soon_threadsafe(self._hang_up)  # or an event stream would go on
        try:
            yield
        finally:
            self._held_method = None

    async def _carry(self, from_browser, to_browser):
        self._writers.add(to_browser)
        with suppress(OSError, asyncio.IncompleteReadError):
            head = await from_browser.readuntil(b"\r\n\r\n")
            method, path, _ = head.decode().split(" ", 2)
            if self.is_rough and path.startswith("/api/"):
                await asyncio.sleep(DELAY_S)
            while method == self._held_method:
                await asyncio.sleep(0.02)
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._to_port)
            self._writers.add(to_server)
            to_server.write(head)
            sending = asyncio.create_task(self._pass_on(from_browser, to_server))
            status = await from_server.readline()
            if not self._loses_answer(head, path, status):
                to_browser.write(status)
                await self._pass_on(from_server, to_browser)
            to_browser.close()
            await sending
        to_browser.close()

    def _loses_answer(self, head, path, status):
        key = re.search(rb"Idempotency-Key: (\S+)", head, re.IGNORECASE)
        if not key or b" 200 " not in status or key[1] in self.made:
            return False
        self.made[key[1]] = path.partition("?")[0].rpartition("/")[2]
        return self.is_rough


class User:
    """Works one page. On a `link`, every tap is a double one."""

    def __init__(self, page, link=None):
        self.page, self.link, self._counted = page, link, 0

    @property
    def top(self):
        """The sheet that is in front, or else the page."""
        return self.page.locator("main, dialog[open]").last

    def tap(self, label):
        """A button's label, or its locator."""
        target = self.top.get_by_role("button", name=label).first if isinstance(label, str) else label
        expect(target.locator("xpath=ancestor-or-self::*[@aria-busy]")).to_have_count(0)
        if self.link:
            self.page.evaluate(TAP_AGAIN)
        target.tap()
        self.page.evaluate("window.secondTap")
        return self

    def fill(self, label, text):
        self.top.get_by_label(label).and_(self.page.locator("input, textarea")).first.fill(str(text))
        return self

    def choose(self, label, option):
        self.top.get_by_label(label).first.select_option(label=option)
        return self

    def tick(self, label):
        self.top.get_by_label(label).tap()
        return self

    def unfold(self, summary):
        self.top.get_by_text(summary).tap()
        return self

    def upload(self, label, content):
        data = content if isinstance(content, bytes) else content.encode()
        chooser = self.top.locator(f"input[aria-label='{label}']")
        chooser.set_input_files({"name": "chosen.csv", "mimeType": "text/plain", "buffer": data})
        return self

    def go(self, link_text):
        with self.page.expect_event("load"):
            self.page.get_by_role("link", name=link_text, exact=True).tap()
        return self

    def sees(self, words):
        expect(self.top).to_contain_text(words)
        return self

    def no_longer_sees(self, words):
        expect(self.top).not_to_contain_text(words)
        return self

    def is_told(self, words):
        expect(self.page.locator("#toast:visible")).to_contain_text(words)
        return self

    def has_sheets(self, count):
        expect(self.page.locator("dialog")).to_have_count(count)
        return self

    def has_made(self, *changes):
        """All that this page has changed since this was last asked, by the last part of each path."""
        until(lambda: self.page.title() and list(self.link.made.values())[self._counted :], list(changes))
        self._counted += len(changes)
        return self

    def gives_way(self, words):
        """Is told what has changed since the page showed it, and leaves that as it is."""
        return self.sees("This has changed since your page showed it").sees(words).tap("Cancel")
