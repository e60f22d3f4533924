"""Takes the pictures of the phone page, and draws the home screen's icon. Run it with `make screenshots`."""

import io
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from coinbowl_vision.virtual.dish import DEMO_COIN
from tests import showcase
from tests.phones import TABLET, Hosted, Phone, chromium
from tests.sitting import Sitting

PICTURES = Path(__file__).parent / "pictures"
STATIC = Path(__file__).parents[1] / "web/coinbowl_web/static"


def save(page, path):
    # A palette makes a picture a third of the size, which matters in a repository.
    Image.open(io.BytesIO(page.screenshot())).quantize(256, Image.Quantize.FASTOCTREE).save(
        path, optimize=True
    )


def save_display(table, tablet):
    tablet.open("display").caught_up()
    table.do("claim_coin", character="Wren", coin=DEMO_COIN)
    table.wait(5)
    table.land("H", kind=DEMO_COIN)
    tablet(".moment.now").wait_for()
    save(tablet.page, PICTURES / "display.png")


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        closing(Sitting(Path(folder))) as table,
    ):
        showcase.stage(table)
        showcase.shoot(table)
        table.do("end_camera_set_up")
        with closing(Hosted(table)) as hosted:
            phone = Phone(browser, hosted.port, hosted.key("player"), device_scale_factor=1.5)
            for name in ("play", "hunt", "stalk", "packs", "care", "kids"):
                save(phone.open(name).page, PICTURES / f"phone-{name}.png")
            save_display(table, Phone(browser, hosted.port, hosted.key("player"), viewport=TABLET))
            table.do("search")
            save(phone.open("recap")("#recap-picture"), PICTURES / "recap.png")
            icon = Phone(browser, hosted.port, viewport={"width": 180, "height": 180})
            save(icon.open("static/icon.svg").page, STATIC / "icon-180.png")


if __name__ == "__main__":
    main()
