"""From an empty table to the right tally, with a film as a phone's camera, over HTTPS."""

import re
from contextlib import closing

from playwright.sync_api import expect

from coinbowl_vision.pictures import jpeg
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.scene import Scene
from tests.phones import Hosted, Phone, chromium

RATE = 30  # frames a second, at which Chromium plays a file
TEN_SECONDS_ON = """Object.defineProperty(
    performance, "timeOrigin", { value: performance.timeOrigin + 10_000, configurable: true }
)"""
SLOWLY = {"timeout": 60_000}


def record(path, lying="", thrown=""):
    """Coins lie there, and then more are thrown. A long stillness follows, as the film plays in a loop."""
    scene, faces = Scene(7, side=600), {"H": demo_coin()["heads"], "T": demo_coin()["tails"]}
    for face in lying:
        scene.lay(faces[face])
    for number, face in enumerate(thrown):
        scene.toss(faces[face], 3 + 1.5 * number)
    frames = [
        jpeg(scene.draw(n / RATE), 85) for n in range(round(RATE * (2 + 1.5 * len(thrown))) if thrown else 1)
    ]
    (draft := path.with_suffix(".new")).write_bytes(
        b"".join(frames + frames[-1:] * RATE * (60 if thrown else 1))
    )
    draft.replace(path)


def test_a_phone_over_the_dish_counts_a_combat_and_survives_being_cut_off(sit, browser, tmp_path):
    table, film = sit(settings={"mount": None}), tmp_path / "film.mjpeg"
    table.service.attach_camera(None, "none")
    record(film)
    with (
        closing(Hosted(table, https=True)) as hosted,
        chromium(film, browser) as with_a_camera,
        closing(Phone(browser, hosted.port, hosted.key("gm"))) as gm,
        closing(Phone(with_a_camera, hosted.port, hosted.key("player"), ignore_https_errors=True)) as camera,
    ):

        def cut_off_and_come_back(**scene):
            """Chromium opens the film afresh with the page."""
            camera.context.set_offline(True)
            expect(camera("#sender-status")).to_contain_text("does not answer")
            table.wait(10)
            camera.context.add_init_script(TEN_SECONDS_ON)  # or its frames would all be late
            expect(gm("main")).to_contain_text(re.compile("gone quiet|gives no picture"), **SLOWLY)
            record(film, **scene)
            camera.page.goto("about:blank")
            camera.context.set_offline(False)
            camera.page.goto(address)
            expect(camera("#sender")).to_contain_text("It sees", **SLOWLY)

        gm.tap("Just the coins")
        camera.unfold("Let a camera read the coins")
        camera.page.get_by_text("Use this device’s camera").click()
        expect(camera("#insecure")).to_contain_text("Show Details")
        camera.page.get_by_text("Go on").click()
        expect(camera.button("Camera above")).to_have_attribute("aria-pressed", "false", **SLOWLY)
        camera.tap("Camera above")
        address = camera.page.url
        assert address.startswith("https://coinbowl.local:")
        camera(".corner").first.press("ArrowRight")
        expect(camera.button("Find it again")).to_be_visible()
        camera.tap("That is right")

        gm.fill("#first-archers", character="Wren")
        gm.tap("Tip coins in")
        cut_off_and_come_back(lying="HHHHTTT")
        expect(gm('#tipped [name="count"]')).to_have_value("7", **SLOWLY)
        gm.tap("4 coins")
        gm.tap("Start playing")

        counts = gm("[data-count]")
        cut_off_and_come_back(thrown="THTH")
        expect(gm.button("Yes, tails is up")).to_be_visible(**SLOWLY)
        gm.tap("Yes, tails is up")  # the first is no shot
        expect(counts).to_have_text(["4", "2", "1"], **SLOWLY)
        cut_off_and_come_back(lying="HTHT", thrown="TH")  # coins that nobody saw land are asked about
        expect(counts).to_have_text(["2", "3", "2"], **SLOWLY)
        assert table.question
        while table.question:
            gm.tap("No new shot", "#questions")
        gm.tap("Recover arrows")
        assert (table.coins(), table.question) == ((5, 0, 0, 2), None)
        assert not any(url.startswith("https:") for url in gm.requests)
