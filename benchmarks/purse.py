"""What a large purse costs: at the start of `read` and `serve`, and while it is merged into another.

python -m benchmarks.purse
"""

import random
import resource
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

from coinbowl_vision import Disc, Purse
from coinbowl_vision.circle import Circle
from coinbowl_vision.coins.exports import pack
from coinbowl_vision.coins.kept import MOST_KINDS, MOST_LOOKS
from coinbowl_vision.coins.looks import Look
from coinbowl_vision.virtual.dish import photograph
from coinbowl_vision.virtual.mint import SIDE, Struck
from tests.vision import mint

ROUNDS = 5
COINBOWL = [sys.executable, "-c", "from coinbowl.cli import main; main()"]


def disc(face: Struck, chance: random.Random) -> Disc:
    middle = (SIDE - 1) / 2
    turning = cv2.getRotationMatrix2D((middle, middle), chance.uniform(0, 360), 1)
    picture = cv2.warpAffine(face.lit(chance.uniform(0, 6.3))[..., :3], turning, (SIDE, SIDE))
    return Disc.cut(np.clip(picture, 0, 255).astype(np.uint8), Circle(middle, middle, SIDE / 2))


def export(kinds: int, looks: int) -> bytes:
    """With so many looks of each face."""
    chance = random.Random(0)
    sides = [(f"Coin {n}", face, struck) for n in range(kinds) for face, struck in mint.coin(n).items()]
    return pack([Look(kind, face, disc(struck, chance).jpeg()) for kind, face, struck in sides * looks])


def cpu(job: Callable[[Path], object], *folders: Path) -> list[float]:
    """For each data folder in turn, the least CPU time of the processes that the job runs."""

    def once(data: Path) -> float:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        job(data)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    return np.min([[once(data) for data in folders] for _ in range(ROUNDS)], axis=0).tolist()


def run(data: Path, *words: object, status: int = 0) -> None:
    done = subprocess.run([*COINBOWL, "--data", data, *map(str, words)], capture_output=True, check=False)
    assert done.returncode == status, done.stderr


def serve_one_page(data: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    words = ["serve", "--data", data, "--camera", "none", "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(
        [*COINBOWL, *words], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as server:
        while server.poll() is None:
            with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/"):
                server.kill()
                return
            time.sleep(0.01)
    sys.exit("`serve` ended without a page.")


def merge_during_play(purse: Purse, data: bytes) -> None:
    merge, waits = threading.Thread(target=purse.merge, args=[data]), []
    look = disc(mint.coin(0)["heads"], random.Random(1))
    start, cost = time.perf_counter(), time.process_time()
    merge.start()
    while merge.is_alive():
        asked = time.perf_counter()
        purse.teach(look, "heads", kind="Coin 0", lesson="slip")
        purse.unlearn("slip")
        waits.append(time.perf_counter() - asked)
        merge.join(0.2)
    took, cost = time.perf_counter() - start, time.process_time() - cost
    print(f"Merging a full purse: {took:.1f} s ({cost:.1f} s of CPU, with the lessons meanwhile).")
    print(f"A lesson and its undoing took {max(waits):.2f} s at most, {max(waits) / took:.1%} of that.")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        none, ten, full, photo = (Path(scratch, name) for name in ("none", "ten", "full", "coin.png"))
        cv2.imwrite(str(photo), photograph(mint.coin(0)["heads"], 0))
        Purse(ten / "coins").merge(export(10, 5))
        merge_during_play(Purse(full / "coins"), export(MOST_KINDS, MOST_LOOKS))
        shutil.copytree(full, cold := Path(scratch, "cold"), ignore=shutil.ignore_patterns("cache"))
        empty, *others = cpu(lambda data: run(data, "read", photo), none, ten, full)
        print(f"`read` takes {empty:.2f} s. With 100 looks, full: {np.divide(others, empty).round(2)} times.")
        empty, *others = cpu(serve_one_page, none, ten, full, cold)
        print(
            f"`serve` takes {empty:.2f} s. The same, and with no cache: {np.divide(others, empty).round(2)}."
        )
        lesson = "teach", "One more", "--heads", photo, "--tails", photo
        [refusal] = cpu(lambda data: run(data, *lesson, status=1), cold)
        print(f"A kind too many is refused after {refusal:.2f} s.")


if __name__ == "__main__":
    main()
