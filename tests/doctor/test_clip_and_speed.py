import functools
import itertools

import pytest

from coinbowl.doctor import clip
from coinbowl.doctor.speed import speed
from coinbowl.storage.trouble import Trouble
from coinbowl_vision import Purse, VirtualDish, watch_video
from coinbowl_vision.cameras.video import frames
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.scene import Scene


@pytest.fixture
def purse(tmp_path):
    purse = Purse(tmp_path / "coins")
    VirtualDish().teach(purse)
    return purse


PACES = {
    "a webcam": [n / 30 for n in range(150)],
    "a phone, which hurries while things move": [0, 1, *(2 + n / 15 for n in range(30)), 4.5],
}


@pytest.mark.parametrize("pace", PACES)
def test_a_clip_keeps_each_frames_own_time_and_replays_its_landing(tmp_path, purse, pace):
    scene, now = Scene(seed=4, side=640), [0.0]
    scene.toss(demo_coin()["tails"], rest=3.2)

    def sleep(seconds):
        now[0] += seconds

    frame = functools.cache(lambda time: (100 + time, scene.draw(time)))

    def latest():
        return frame(max(time for time in PACES[pace] if time <= now[0]))

    path = tmp_path / "clip.mp4"
    path.write_bytes(clip.record(latest, 5, lambda: now[0], sleep))
    assert [time for time, _ in frames(path)] == pytest.approx(PACES[pace], abs=0.01)
    (landing,) = [one for _, floor in watch_video(path, purse) for one in floor.landings]
    assert landing.coin.face == "tails"
    assert 3.1 < landing.time < 3.7


def test_a_camera_that_has_stopped_gives_no_clip():
    with pytest.raises(Trouble, match="camera stopped"):
        clip.record(lambda: None, 2)


@pytest.mark.parametrize(("tick", "verdict"), [(0.004, "good"), (0.1, "note")])
def test_the_speed_is_that_of_the_clock(purse, tick, verdict):
    kinds = purse.kinds()
    (finding,) = speed(purse, itertools.count(step=tick).__next__)
    assert finding.verdict == verdict
    assert f"{1000 * tick:.1f} ms a frame" in finding.text
    assert purse.kinds() == kinds
