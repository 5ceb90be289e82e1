import pytest

from crokiclock.settings.values import Address
from crokiclock.web.server import Server
from tests.browser.live import CHROMIUM, PATIENCE_S, LiveBox, launch


@pytest.fixture(scope="session")
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    if CHROMIUM is None:
        pytest.skip("there is no Chromium on PATH; on Debian, run: sudo apt install chromium-headless-shell")
    playwright.expect.set_options(timeout=PATIENCE_S * 1000)
    with launch() as browser:
        yield browser


@pytest.fixture
def visit(chromium):
    """Opens a page. A script error, a blocked resource or a request to another host fails the test.

    A frozen page's clock moves only by hand, so that a busy machine can't stretch a click into a hold.
    """
    contexts, faults = [], []

    def open_page(url, size=(1280, 720), frozen=False, **options):
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(chromium.new_context(viewport=viewport, reduced_motion="reduce", **options))
        page, site = contexts[-1].new_page(), "/".join(url.split("/")[:3])
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(site) or faults.append(request.url))
        if frozen:
            page.clock.install(time=0)
            page.clock.pause_at(3600)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def live(tmp_path):
    """A real-time box with a scoreboard, not yet switched on. It shares its data folder with `box`."""
    live_box = LiveBox(tmp_path / "data")
    yield live_box
    live_box.off()


@pytest.fixture
def serve():
    """Serves routes on loopback, with no box. It returns the address, which ends with a slash."""
    servers = []

    def start(routes, **options):
        servers.append(Server(Address("127.0.0.1", 0), routes, **options))
        return f"http://127.0.0.1:{servers[-1].address.port}/"

    yield start
    for server in servers:
        server.close()


@pytest.fixture
def users(visit, monkeypatch):
    """Gives `open_as(server_url, path, link)`. The link is "quick" or "rough", or None for a careful user."""
    from tests.browser.rough import KEY, PAIRED, PHONE, Link, User

    monkeypatch.setenv("CROKICLOCK_KEY", KEY)
    opened = []

    def open_as(url, path, link=None, paired=True):
        link = link and Link(url, is_rough=link == "rough")
        address = f"{(link.url if link else url).rstrip('/')}/{path}"
        opened.append(User(visit(address, **PHONE, **(PAIRED if paired else {})), link))
        return opened[-1]

    yield open_as
    for user in opened:
        user.page.close()
        if user.link:
            user.link.close()


@pytest.fixture(params=["quick", "rough"])
def link(request):
    """On a quick link a second tap finds what the first brought up. On a rough one it finds no answer."""
    return request.param
