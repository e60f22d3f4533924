"""Times the reader on this machine, with drawn coins and the table's own taught ones."""

import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

import numpy as np

from coinbowl.doctor.findings import Finding
from coinbowl_vision import Purse, VirtualDish
from coinbowl_vision.cameras.pi import FRAME_SIDE, WIDEST
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.scene import Scene
from coinbowl_vision.watcher import Watcher

FPS = 30
WIDER = round(FRAME_SIDE * (WIDEST - 1) / 2)  # pixels on each side, as a Pi's frame is oblong
TOSSES, GAP = 3, 1.5  # seconds between them
SLOW_FRAME, SLOW_READ = 0.066, 0.7  # seconds: half the frames missed, and a wait that a player notices


def speed(taught: Purse, clock: Callable[[], float] = time.perf_counter) -> Iterator[Finding]:
    scene = Scene(seed=1, side=FRAME_SIDE)
    for toss in range(1, TOSSES + 1):
        scene.toss(demo_coin()["heads"], rest=toss * GAP)
    watching: list[float] = []
    reading: list[float] = []
    with tempfile.TemporaryDirectory() as scratch:
        purse = Purse(Path(scratch))
        VirtualDish().teach(purse)
        if taught.kinds():
            purse.merge(taught.export())
        watcher = Watcher(purse)
        for number in range(round((TOSSES + 0.5) * GAP * FPS)):
            frame = np.pad(scene.draw(number / FPS), ((0, 0), (WIDER, WIDER), (0, 0)), "edge")
            start = clock()
            floor = watcher.see(frame, number / FPS)
            (reading if floor.landings else watching).append(clock() - start)
    if len(reading) != TOSSES:
        yield Finding("speed", "fault", f"The reader saw {len(reading)} landings where {TOSSES} were drawn.")
        return
    frame_time, read_time = median(watching), median(reading)
    text = f"Watching takes {1000 * frame_time:.1f} ms a frame, and reading a coin {1000 * read_time:.0f} ms."
    if frame_time > SLOW_FRAME or read_time > SLOW_READ:
        yield Finding(
            "speed", "note", text, "Answers will lag. Forget coins you no longer use, or use a newer Pi."
        )
    else:
        yield Finding("speed", "good", text)
