"""Takes the pictures of the page, and draws the home screen's icon. Run it with `make screenshots`."""

import io
import os
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from coinbowl_vision import Floor
from coinbowl_vision.annotate import annotate_floor
from coinbowl_vision.virtual.dish import DEMO_COIN, FRAME, SILVER_COIN, VirtualDish
from coinbowl_vision.watcher import Watcher
from tests import showcase
from tests.phones import LAPTOP, Hosted, Phone, chromium
from tests.sitting import Sitting

PICTURES = Path(__file__).parent / "pictures"
STATIC = Path(__file__).parents[1] / "web/coinbowl_web/static"
FRAMES_OF_A_THROW = 130
# A phone's own type, in place of the desktop's.
FONTS = """<fontconfig><include>/etc/fonts/fonts.conf</include><match>
<test name="family" compare="contains"><string>sans</string></test>
<edit name="family" mode="prepend" binding="strong"><string>Roboto</string></edit></match></fontconfig>"""


class Unhurried:
    """A pace that never waits."""

    def elapsed(self):
        return 0

    def wait_until(self, seconds):
        pass


class Thrower:
    """Throws things into the virtual dish, and has the real watcher tell the table of them."""

    def __init__(self, table):
        self.table, self.dish, self.watcher = table, VirtualDish(2, Unhurried()), Watcher(table.service.purse)
        self.watcher.dice = True

    def throw(self, dice=(), coins=()):
        self.dish.throw(dice, coins)
        for _ in range(FRAMES_OF_A_THROW):
            frame = self.dish.read()
            self.table.now += FRAME
            self.table.see(self.watcher.see(frame, self.table.now))
        self.table.service.camera_picture = lambda: annotate_floor(frame, self.table.floor, ())


def save(page, name):
    picture = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    picture.save(PICTURES / f"{name}.jpg", quality=82, optimize=True)


def fight(table):
    VirtualDish(1).teach(table.service.purse, SILVER_COIN)
    table.do("add_character", name="Moss", arrows=8)
    table.do("claim_coin", character="Wren", coin=DEMO_COIN)
    table.do("claim_coin", character="Bram", coin=SILVER_COIN)
    table.see(Floor())
    table.do("end_camera_set_up")
    table.shoot("HT", character="Moss")
    thrower = Thrower(table)
    thrower.throw(coins=[(SILVER_COIN, "tails")])
    thrower.throw([("d8", 6), ("d12", 3)])
    thrower.throw([("d20", 17)], [(DEMO_COIN, "heads")])


def take_pictures(table, browser):
    showcase.stage(table)
    with closing(Hosted(table)) as hosted:
        phone = Phone(browser, hosted.port, hosted.key("player"), device_scale_factor=1.5)
        for name in ("hunt", "stalk", "packs", "care", "kids"):
            save(phone.open(name).page, f"phone-{name}")
        showcase.sight(table)
        table.do("creep", {"creep": 1})
        table.do("shoot", {"shot": [2, 4]})
        table.flip("H")
        table.do("search")
        fight(table)
        save(phone.open().page, "phone-play")
        laptop = Phone(browser, hosted.port, hosted.key("player"), viewport=LAPTOP)
        laptop.page.wait_for_function("() => document.getElementById('camera').naturalWidth")
        save(laptop.page, "seat")
        save(laptop.open("display").page, "display")
        table.do("search")
        laptop.page.set_viewport_size({"width": 1366, "height": 1400})
        laptop.open("recap")('#recap-picture[src^="data:"]').wait_for()
        save(laptop("#recap-picture"), "recap")
        icon = Phone(browser, hosted.port, viewport={"width": 180, "height": 180})
        icon.open("static/icon.svg").page.screenshot(path=STATIC / "icon-180.png")


def main():
    with tempfile.TemporaryDirectory() as folder:
        (fonts := Path(folder, "fonts.conf")).write_text(FONTS)
        os.environ["FONTCONFIG_FILE"] = str(fonts)
        with chromium() as browser, closing(Sitting(Path(folder, "data"), mount="above")) as table:
            take_pictures(table, browser)


if __name__ == "__main__":
    main()
