"""Photos and videos of the demo coin, for tests that go through files."""

import cv2

from coinbowl.dish.mount import through
from coinbowl_vision.virtual.dish import photograph
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.scene import Scene

FPS = 30
MOST_COINS = 6


def render_photo(path, face, seed):
    """A photo that shows this face."""
    assert cv2.imwrite(str(path), photograph(demo_coin()[face], seed))


def render_video(path, results, *, first, gap, seed):
    """An MP4 filmed from below. `results` are the faces up; coin n rests at `first + n * gap` seconds.

    A coin is in the air for 0.8 s. With more than six coins, `gap` should be 2 s or more, as old
    coins are then lifted out between throws.
    """
    scene = Scene(seed, side=640)
    for n, result in enumerate(results):
        rest = first + n * gap
        if n >= MOST_COINS:
            scene.things[n - MOST_COINS].lift(rest - gap + 0.3)
        scene.toss(demo_coin()[through("below", result)], rest)
    film(path, scene, first + max(len(results) - 1, 0) * gap + 1)


def film(path, scene, seconds):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"mp4v"), FPS, (scene.side, scene.side))
    assert writer.isOpened()
    state = frame = None
    for number in range(round(seconds * FPS)):
        if (now := scene.state(number / FPS)) != state:
            state, frame = now, scene.draw(number / FPS)
        writer.write(frame)
    writer.release()
