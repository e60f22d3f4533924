"""A damaged video is watched to its end."""

import cv2
import pytest

from coinbowl_vision import watch_video
from coinbowl_vision.cameras.video import DAMAGED
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.scene import Scene

FPS = 10
JPEG = b"\xff\xd8\xff"


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    """Four seconds, with a landing at 2. Each frame is a JPEG of its own, which is easy to find and spoil."""
    path, scene = tmp_path_factory.mktemp("film") / "film.avi", Scene(1, side=360)
    scene.toss(demo_coin()["heads"], 2)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FPS, (360, 360))
    for number in range(4 * FPS + 1):
        writer.write(scene.draw(number / FPS))
    writer.release()
    return path.read_bytes()


def watch(data, tmp_path, purse):
    (tmp_path / "film.avi").write_bytes(data)
    floors = [floor for _, floor in watch_video(tmp_path / "film.avi", purse)]
    return [one.coin.face for floor in floors for one in floor.landings], {
        floor.fault for floor in floors
    } - {None}


@pytest.mark.parametrize("spoilt", [[], [5], [3, 4, 5, 6]])
def test_watching_goes_on_past_damaged_frames_and_says_so(film, spoilt, tmp_path, taught):
    parts = film.split(JPEG)
    frames = [JPEG + part for part in parts[1:]]
    for number in spoilt:  # all but the header of the next frame's chunk
        frames[number] = bytes(len(frames[number]) - 8) + frames[number][-8:]
    assert watch(parts[0] + b"".join(frames), tmp_path, taught) == (["heads"], {DAMAGED} if spoilt else set())


def test_a_video_that_is_cut_short_is_said_to_be_damaged(film, tmp_path, taught):
    assert watch(JPEG.join(film.split(JPEG)[:10]), tmp_path, taught) == ([], {DAMAGED})
