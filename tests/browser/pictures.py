"""Makes the pictures of the simulator and the pages: python -m tests.browser.pictures"""

import io
import random
import tempfile
from pathlib import Path

from PIL import Image

from crokiclock.app.commands.dial import ChoosePreset
from tests.browser.live import launch, started, state_at, until
from tests.desk.laptop import Laptop
from tests.phone.evening import play
from tests.player import Player
from tests.players.edits import adding

IMAGES = Path(__file__).parents[2] / "docs" / "images"
CLUB = ["Ann", "Bo", "Cy", "Dee", "Émile", "Fay", "Gus", "Hal", "Zoë"]


def main():
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, launch() as browser:
        box = Player(Path(folder)).start("names: [Ann, Zoë]")
        box.score(2, 5, 1, 5).score(1, 4, 2, 3).slap("b").shots(3, 4).shots(1, 17).shots(2, 12).wait(1).off()
        with started("sim", "--port", 0, "--no-browser", "--data-dir", folder) as sim:
            board = browser.new_page(viewport={"width": 1280, "height": 720})
            board.goto(sim.url + "scoreboard")
            page = browser.new_page(viewport={"width": 1200, "height": 790})
            page.goto(sim.url)
            page.wait_for_selector(".lit")
            page.keyboard.press("a")  # a box that starts in a match is paused
            until(lambda: state_at(sim.url)["a"]["shot_ms"] < 8000)
            page.screenshot(path=IMAGES / "simulator.png")
            board.screenshot(path=IMAGES / "scoreboard.png")


def phone_pages():
    with tempfile.TemporaryDirectory() as folder, launch() as browser:
        box = Player(Path(folder)).on()
        box.sim.box.ask(adding(("Ann", "Bo", "Cy", "Zoë")))
        box.sim.box.ask(ChoosePreset("nca-singles", is_meant=True))
        play(play(play(box, "Ann", "Bo"), "Cy", "Zoë", "abbb"), "Ann", "Zoë", "aa=a").off()
        with started("sim", "--port", 0, "--no-browser", "--data-dir", folder) as sim:
            page = browser.new_page(viewport={"width": 360, "height": 640})
            picture = Image.new("RGB", (3 * 372 - 12, 640), "white")
            for place, path in enumerate(("sim/phone", "phone/players", "phone/results")):
                page.goto(sim.url + path)
                page.wait_for_selector("main h1")
                picture.paste(Image.open(io.BytesIO(page.screenshot())), (372 * place, 0))
            picture.save(IMAGES / "phone.png", optimize=True)


def tv_page():
    """The third game of a nine-player night, with two cards still to come."""
    with tempfile.TemporaryDirectory() as folder, launch() as browser:
        laptop = Laptop(folder).start()
        try:
            laptop.ask("/api/desk/begin", {"names": CLUB, "boards": 4, "minutes": 8})
            dice = random.Random(1)
            for game, boards in enumerate([range(1, 5), range(1, 5), range(1, 3)], 1):
                if game > 1:
                    laptop.ask("/api/tournament/next", {})
                for board in boards:
                    points = dice.randrange(9)
                    card = {"a_points": points, "b_points": 8 - points}
                    card |= {"a_twenties": dice.randrange(3, 12), "b_twenties": dice.randrange(3, 12)}
                    laptop.ask("/api/tournament/results", {"game": game, "board": board, **card})
            laptop.ask("/api/tournament/start", {})
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(laptop.url + "/tv")
            page.get_by_text("7:57").wait_for()
            page.screenshot(path=IMAGES / "tv.png")
        finally:
            laptop.kill()


if __name__ == "__main__":
    main()
    phone_pages()
    tv_page()
