"""From a coin's coming to rest in one browser's camera to its moment on the Display in another."""

import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from coinbowl_vision.pictures import jpeg
from coinbowl_vision.virtual.dish import DEMO_COIN, VirtualDish
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.scene import Scene
from tests.phones import TABLET, Hosted, Phone, chromium
from tests.sitting import Sitting

THROWS, GAP, FIRST, RATE = 20, 3, 6, 30
# A corner of the film turns faintly blue at the frame in which a coin comes to rest.
RESTS = """() => {
    const video = document.getElementById("viewfinder"), pixel = new OffscreenCanvas(1, 1).getContext("2d");
    let before = true;
    window.rests = [];
    const look = () => {
        pixel.drawImage(video, 2, 2, 8, 8, 0, 0, 1, 1);
        const [red, , blue] = pixel.getImageData(0, 0, 1, 1).data, marked = blue - red > 10;
        if (marked && !before) rests.push(Date.now());
        before = marked;
        video.requestVideoFrameCallback(look);
    };
    video.requestVideoFrameCallback(look);
}"""
SHOWN = """() => {
    window.shown = [];
    let last;
    document.addEventListener("shown", async () => {
        const moment = document.querySelector(".moment.now");
        if (!moment || moment.id === last) return;
        last = moment.id;
        await moment.querySelector("img").decode();
        requestAnimationFrame(() => shown.push(Date.now()));
    });
}"""


def record(path):
    scene, rests = Scene(3), [FIRST + GAP * n for n in range(THROWS)]
    for rest in rests:  # no hand is drawn, so a coin that left just before the next came might be that one
        scene.toss(scene.random.choice(list(demo_coin().values())), rest).lift(rest + 2 * GAP + 1)
    with path.open("wb") as film:
        for number in range(RATE * (rests[-1] + 10)):
            frame = scene.draw(now := number / RATE)
            frame[:16, :16] = (44 if any(0 <= now - rest < 0.6 for rest in rests) else 20, 20, 20)
            film.write(jpeg(frame, 85))


class InRealTime(Sitting):
    now = property(lambda self: time.monotonic(), lambda self, value: None)


def main():
    with tempfile.TemporaryDirectory() as scratch, closing(InRealTime(Path(scratch), mount="above")) as table:
        record(film := Path(scratch, "film.mjpeg"))
        VirtualDish().teach(table.service.purse)
        table.do("add_character", name="Wren", arrows=100)
        table.do("claim_coin", character="Wren", coin=DEMO_COIN)
        table.do("set_device", camera="browser")
        with closing(Hosted(table, https=True)) as hosted, chromium() as one, chromium(film, one) as other:
            screen = Phone(one, hosted.port, hosted.key("player"), viewport=TABLET).open("display").page
            screen.evaluate(SHOWN)
            camera = Phone(other, hosted.port, hosted.key("player"), ignore_https_errors=True).page
            camera.goto(f"https://coinbowl.local:{hosted.https_port}/send")
            camera.evaluate(RESTS)
            camera.wait_for_timeout(1000 * (FIRST + GAP * THROWS + 1))
            rests, shown = camera.evaluate("rests"), screen.evaluate("shown")
    delays = [(at - min(rests, key=lambda rest: abs(at - 300 - rest))) / 1000 for at in shown]
    median = statistics.median(delays)
    assert len(shown) == THROWS, f"Only {len(shown)} of {THROWS} throws were shown."
    print(f"The longest of {THROWS} took {max(delays):.2f} s.")
    print(f"The median is {median:.2f} s, or {median * RATE:.1f} of the film's frames.")


if __name__ == "__main__":
    main()
