"""A video of coins, a button on a pin, and a tally in Chromium."""

import json
import threading
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from coinbowl_vision.cameras.video import VideoCamera
from coinbowl_vision.virtual.dish import VirtualDish
from tests.phones import Hosted, Phone
from tests.vision.film import render_video

REAL = Path(__file__).parents[3] / "shared/coins/videos/plain-czech-10.mp4"


class Projector:
    """Stands in for real time: the video plays only as far as the test has let it."""

    def __init__(self, table):
        self._table = table
        self._changed = threading.Condition()
        self._allowed = self._wanted = self._shown = 0.0

    def elapsed(self):
        return self._shown

    def wait_until(self, seconds):
        with self._changed:
            self._wanted = seconds
            self._changed.notify_all()
            self._changed.wait_for(lambda: seconds <= self._allowed)
        self._table.now += seconds - self._shown
        self._shown = seconds

    def play_to(self, seconds, *, wait=True):
        with self._changed:
            self._allowed = seconds
            self._changed.notify_all()
            assert not wait or self._changed.wait_for(lambda: self._wanted > seconds, 60)


def rendered(table, folder):
    results = ["heads", "tails", "tails", "heads", "heads"]
    render_video(folder / "flips.mp4", results, first=2, gap=2, seed=3)
    VirtualDish().teach(table.service.purse)
    return folder / "flips.mp4", [(2 + 2 * n, result) for n, result in enumerate(results)], 0


def photographed(table, folder):
    """Nothing is taught, so the table asks at first."""
    landings = json.loads(REAL.with_suffix(".json").read_text())["landings"]
    return REAL, [(landing["rest"], landing["result"]) for landing in landings], len(landings) // 2


# Real photographs are not ours to ship, so they are a further case only where they are at hand.
@pytest.mark.parametrize("video", [rendered, *[photographed] * REAL.exists()])
def test_coins_in_a_video_change_the_tally_on_a_phone(sit, browser, tmp_path, video):
    table = sit({"Wren": 20})
    path, landings, most_asks = video(table, tmp_path)
    projector, asks = Projector(table), 0
    table.service.attach_camera(lambda: VideoCamera(path, projector))
    with closing(Hosted(table.wire())) as hosted, closing(Phone(browser, hosted.port)) as phone:
        try:
            for time, result in landings:
                projector.play_to(time - 1.2)
                table.press("shoot")
                expect(phone("#questions")).to_contain_text("Wren, flip a coin.")
                projector.play_to(time + 0.7)
                table.settle()
                if table.question:
                    assert table.question.unsure
                    asks += 1
                    table.press(result)
        finally:
            projector.play_to(float("inf"), wait=False)
        heads = sum(result == "heads" for _, result in landings)
        tally = [20 - len(landings), heads, len(landings) - heads]
        expect(phone("[data-count]")).to_have_text([str(number) for number in tally])
    assert asks <= most_asks
