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


@pytest.mark.parametrize("fps", [30, 15])
def test_a_clip_keeps_real_time_and_replays_its_landing(tmp_path, purse, fps):
    scene, now = Scene(seed=4, side=640), [0.0]
    scene.toss(demo_coin()["tails"], rest=1.2)

    def sleep(seconds):
        now[0] += seconds

    frame = functools.cache(lambda number: scene.draw(number / fps))

    path = tmp_path / "clip.mp4"
    path.write_bytes(clip.record(lambda: frame(int(now[0] * fps)), 2, lambda: now[0], sleep))
    assert len(list(frames(path))) == 2 * fps
    (landing,) = [one for _, floor in watch_video(path, purse) for one in floor.landings]
    assert landing.coin.face == "tails"
    assert 1.1 < landing.time < 1.7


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
