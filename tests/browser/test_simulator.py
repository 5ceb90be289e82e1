"""The box in a real browser, worked as a person would work it."""

import base64
import io
import time

import pytest
from PIL import Image

from crokiclock.app.commands.preferences import SetPreference
from crokiclock.ui.signals import TUNES
from tests.browser.live import started, state_at, until

expect = pytest.importorskip("playwright.sync_api").expect
PHONE = {"size": (390, 750), "has_touch": True, "is_mobile": True}


class Visitor:
    def __init__(self, page, url):
        self.page, self.url = page, url
        expect(page.locator(".lit").first).to_be_visible()

    def sees(self, **wanted):
        """Waits for the state to have these values. A pair is a's, then b's."""

        def values():
            state = state_at(self.url)
            return {key: state[key] if key in state else (state["a"][key], state["b"][key]) for key in wanted}

        until(values, wanted)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def dial(self, *fields):
        for detents in fields:
            self.keys(*["ArrowRight"] * detents, "Space")

    def thinks(self):
        """No shot is quicker than 0.3 s."""
        self.sees(phase="running")
        time.sleep(0.35)

    def middle(self, selector):
        box = self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.fixture
def sim(live, visit):
    """Opens the simulator's page on a box whose rig the test can look at."""

    def open_box(settings="", preset=None, **options):
        url = live.on(settings, preset, simulator=True).url
        return Visitor(visit(url, **{"size": (640, 520), "frozen": True} | options), url)

    return open_box


def test_a_singles_match_by_keyboard(visit, tmp_path):
    with started("sim", "--port", 0, "--no-browser", "--data-dir", tmp_path) as program:
        user = Visitor(visit(program.url, (640, 520), frozen=True), program.url)
        user.keys("l")
        for shot in range(16):
            user.thinks()
            user.keys("al"[shot % 2])
            user.sees(shots=(shot // 2 + 1, (shot + 1) // 2))
        user.sees(phase="entry")
        user.dial(2, 1, 1, 1)  # 45 to 25
        user.sees(phase="ready", round=2, starter="b", match_points=(2, 0))
        for fields in ((0, 1, 1, 0), (1, 0, 0, 4), (0, 0, 1, 0)):  # 5 to 20, 20 all, 0 to 20
            user.keys("ArrowLeft")
            user.dial(*fields)
        user.sees(phase="over", winner="b", match_points=(3, 5), twenties_sunk=(3, 3))
        time.sleep(0.5)  # or it is the second half of a double click
        user.keys("Enter")
        user.sees(phase="start")


def test_a_home_game_by_mouse_and_wheel(sim):
    user = sim(preset="home")
    page, knob = user.page, user.middle("#knob")
    page.mouse.click(*user.middle("#a"))
    user.thinks()
    page.mouse.click(*user.middle("#b"))
    user.sees(shots=(0, 1), turn="a")
    for fields, points in (((9, 1), (40, 0)), ((0, 3), (40, 15)), ((12, 0), (100, 15))):
        page.mouse.click(*user.middle("#anticlockwise"))
        for detents in fields:
            page.mouse.move(*knob)
            for _ in range(detents):
                page.mouse.wheel(0, 120)
            page.mouse.click(*knob)
        user.sees(match_points=points)
    user.sees(phase="over", winner="a")

    page.mouse.down()
    page.clock.run_for(600)
    user.sees(phase="entry", match_points=(40, 15))  # undone while the knob is still held
    page.mouse.up()


def test_a_finger_slaps_turns_the_knob_without_pushing_it_and_holds(sim):
    user = sim(preset="home", **PHONE)
    page, (x, y) = user.page, user.middle("#knob")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.touchscreen.tap(*user.middle("#b"))
    user.sees(phase="running", turn="a")

    devtools = page.context.new_cdp_session(page)

    def touch(kind, *points):
        touches = [{"x": x + right, "y": y + down} for right, down in points]
        devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})

    touch("Start", (0, -44))
    touch("Move", (44, 12))  # five detents round the rim, of which the first opens entry
    touch("End")
    page.touchscreen.tap(x, y)
    page.touchscreen.tap(*user.middle("#clockwise"))
    page.touchscreen.tap(x, y)
    user.sees(phase="ready", match_points=(15, 0))
    touch("Start", (0, 0))
    expect(page.locator("#knob.down")).to_be_visible()
    page.clock.run_for(1000)
    user.sees(phase="entry", match_points=(0, 0))
    touch("End")


def test_a_burst_with_no_time_in_it_counts_in_order(sim):
    user = sim()
    keys = [
        "l",
        "ArrowLeft",
        *["ArrowRight"] * 3,
        " ",
        " ",
        "ArrowRight",
        "ArrowRight",
        "ArrowLeft",
        " ",
        " ",
    ]
    user.page.evaluate(
        """keys => keys.forEach(key => ["keydown", "keyup"].forEach(type =>
            document.body.dispatchEvent(new KeyboardEvent(type, {key, code: key, bubbles: true}))))""",
        keys,
    )
    user.sees(round=2, twenties_sunk=(3, 1))


@pytest.mark.parametrize("leaving", ["blur", "navigate"])
def test_nothing_stays_pressed(sim, live, leaving, monkeypatch):
    monkeypatch.setattr("crokiclock.sim.hands.LET_GO_AFTER_S", 600)  # so that only the page can let go
    page, pins = sim().page, [live.rig.inputs[name] for name in ("a", "b")]
    page.keyboard.down("a")
    page.keyboard.down("l")
    until(lambda: all(pin.grounded for pin in pins))
    time.sleep(0.1)
    if leaving == "blur":
        page.evaluate("dispatchEvent(new Event('blur'))")
    else:
        page.goto("about:blank")
    until(lambda: not any(pin.grounded for pin in pins))


def test_the_page_shows_the_panel_the_lamps_and_the_dimming_and_plays_the_buzzer(sim, live):
    user = sim("clocks: {standard: {shot: 10:00}}", frozen=False)
    page, panel = user.page, user.page.locator("#panel")

    def shows_the_panel():
        png = base64.b64decode(panel.evaluate("canvas => canvas.toDataURL()").partition(",")[2])
        shown = Image.open(io.BytesIO(png)).getchannel("A").convert("1")
        return shown.getbbox() and shown.tobytes() == live.rig.oled.image().tobytes()

    def brightness():
        return float(panel.evaluate("canvas => getComputedStyle(canvas).opacity"))

    until(shows_the_panel)
    assert panel.bounding_box()["width"] % 128 == 0
    expect(page.locator(".lit")).to_have_count(2)

    page.evaluate("""() => {
        const set = AudioParam.prototype.setValueAtTime;
        window.heard = [];
        AudioParam.prototype.setValueAtTime = function (...change) {
            heard.push(change);
            return set.apply(this, change);
        };
    }""")
    user.keys("l")
    until(lambda: page.evaluate("heard.length") == 3)
    (hertz, _), (volume, on_s), (silence, off_s) = page.evaluate("heard")
    assert hertz == TUNES["slap"][0][0] and volume > silence == 0 and off_s - on_s > 0.015
    expect(page.locator(".lit")).to_have_id("a")
    until(shows_the_panel)

    bright = brightness()
    live.box.ask(SetPreference("brightness", 1))
    until(lambda: 0.2 < brightness() < bright)

    with page.expect_popup() as opened:
        page.get_by_role("link", name="Scoreboard").click()
    expect(opened.value.locator("#status")).to_have_text("Left to shoot")

    live.off()
    expect(page.locator("#lost")).to_be_visible()
    live.on(simulator=True)
    expect(page.locator("#lost")).to_be_hidden()
    until(shows_the_panel)


@pytest.mark.parametrize(("rest_ms", "above_middle"), [(250, 0), (550, 0.8)])
def test_a_rest_on_the_knob_before_a_drag_is_only_a_turn(sim, rest_ms, above_middle):
    user = sim(preset="home")
    page, (x, y) = user.page, user.middle("#knob")
    y -= above_middle * page.locator("#knob").bounding_box()["height"] / 2
    user.keys("l")
    user.sees(phase="running")
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.extend(request.post_data_json))
    page.mouse.move(x, y)
    page.mouse.down()
    page.clock.run_for(rest_ms)
    page.mouse.move(x + 20, y)
    page.mouse.up()
    user.sees(phase="entry")
    page.mouse.click(*user.middle("#a"))
    until(lambda: page.title() and ["press", "a"] in sent)  # asking the page delivers its requests
    assert ["turn", 1] in sent and ["press", "knob"] not in sent


@pytest.mark.parametrize(("down_ms", "phase"), [(450, "menu"), (650, "start")])
def test_a_pointer_that_lifts_without_moving_is_a_click_or_a_hold(sim, down_ms, phase):
    user = sim()
    user.keys("l")
    user.sees(phase="running")
    user.page.mouse.move(*user.middle("#knob"))
    user.page.mouse.down()
    user.page.clock.run_for(down_ms)
    user.page.mouse.up()
    user.sees(phase=phase)


@pytest.mark.parametrize("key", ["Space", "Enter"])
def test_the_keys_work_the_knob_after_a_click_on_a_link(sim, key):
    user = sim()
    with user.page.expect_popup() as opened:
        user.page.get_by_role("link", name="History").click()
    opened.value.close()
    user.keys(key)
    user.sees(phase="menu")


def test_the_panel_at_its_true_size_on_a_screen_that_is_measured_once(sim):
    page = sim().page

    def size_mm(selector):
        box = page.locator(selector).bounding_box()
        return [box[side] * 25.4 / 96 for side in ("width", "height")]

    page.get_by_role("button", name="True size").click()
    assert size_mm("#panel") == pytest.approx([29.4, 14.7], abs=0.05)
    page.get_by_role("slider").fill("1.5")
    page.reload()
    page.get_by_role("button", name="True size").click()
    assert size_mm("#panel") == pytest.approx([1.5 * 29.4, 1.5 * 14.7], abs=0.05)
    assert size_mm(".ruler")[0] == pytest.approx(1.5 * 54, abs=0.05)
