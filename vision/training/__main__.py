"""Train the dice networks from nothing, on drawn dice alone. `make networks` runs this."""

import argparse
import math
import time
from pathlib import Path

import cv2
import torch

from coinbowl_vision.dice.networks import READER
from training.batches import (
    Pool,
    finder_batch,
    joined,
    mistaken_at,
    nothing_at,
    reader_batch,
    sorter_batch,
    things_at,
)
from training.fonts import Fonts
from training.learning import Learner
from training.nets import Finder, Reader, Sorter, Speller
from training.patches import Patches
from training.stock import Stock

STEPS, SPELLER_STEPS = 3100, 1500
RATE = 3.5e-3
SAVE_EVERY = 400  # steps
MOULDS, GROUNDS = 2200, 320
LOTS, LOT = 3700, 2  # that the pool holds; scenes that are drawn for each step
FRESH = 0.75  # the share of the training during which scenes are drawn, as later ones would be little used
BATCH = 96  # of the reader's pictures


def train(
    pool: Pool, learners: list[Learner], steps: int, seconds: float, into: Path, state: Path | None
) -> None:
    finder, sorter, reader = learners
    started, figures = time.monotonic(), []
    step, done = 0, 0.0
    while done < 1:
        step += 1
        done = min(1, max(step / steps, (time.monotonic() - started) / seconds))
        rate = RATE * min(step / 40, 1, 1.15 * (1.01 - done))
        if done < FRESH:
            pool.refresh()
        tiles = finder_batch(pool, BATCH // 8)
        found, said = finder.learn(tiles, rate)
        empty = joined(mistaken_at(pool, tiles, said), nothing_at(pool, BATCH // 6))
        glances = sorter_batch(pool, joined(empty, things_at(pool, BATCH // 3, astray=0.12, coins=3)))
        sorted_, dice = sorter.learn(glances, rate)
        # The reader is shown the empty places that the sorter was most taken in by.
        hardest = (dice * glances["counts"])[: len(empty["real"])].topk(BATCH // 10).indices
        places = things_at(pool, BATCH - len(hardest), astray=0.05, coins=0.5)
        places = joined(places, {name: part[hardest] for name, part in empty.items()})
        figures.append(torch.stack([found, sorted_, *reader.learn(reader_batch(pool, places), rate)]))
        if step % 100 == 0:
            report = "losses {:.3f}, {:.3f} and {:.3f}; {:.0%} right".format(
                *torch.stack(figures[-100:]).mean(0)
            )
            print(f"step {step}, {done:.0%} done, {time.process_time():.0f} s: {report}", flush=True)
        if step % SAVE_EVERY == 0 or done == 1:
            finder.net.save(into / "finder.onnx", {2: "height", 3: "width"})
            sorter.net.save(into / "sorter.onnx", {0: "count"})
            reader.net.save(into / "reader.onnx", {0: "count"})
            if state:
                torch.save([one.net.state_dict() for one in learners], state)


def train_speller(patches: Patches, speller: Learner, into: Path) -> None:
    for step in range(1, SPELLER_STEPS + 1):
        rate = RATE * min(step / 40, 1, 1.15 * (1.01 - step / SPELLER_STEPS))
        loss, right = speller.learn(patches.batch(2 * BATCH), rate)
        if step % 100 == 0:
            print(f"step {step}, {time.process_time():.0f} s: loss {loss:.3f}; {right:.0%} right", flush=True)
    speller.net.save(into / "speller.onnx", {0: "count"})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, help="a folder that holds the packages in fonts.txt, unpacked")
    parser.add_argument("--into", type=Path, default=READER.path.parent, help="where the networks are saved")
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--minutes", type=float, default=math.inf, help="hurry, so as to end within these")
    parser.add_argument("--state", type=Path, help="a file to save the weights in, now and then")
    parser.add_argument("--resume", type=Path, help="such a file, to start from in place of nothing")
    parser.add_argument("--seed", type=int, default=0, help="of the scenes")
    arguments = parser.parse_args()
    device = torch.device("cuda" if torch.cuda.device_count() else "cpu")
    cv2.setNumThreads(0)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    torch.set_float32_matmul_precision("high")
    torch.backends.cudnn.benchmark = True
    stock = Stock(Fonts(arguments.fonts), MOULDS, GROUNDS)
    with torch.random.fork_rng():
        train_speller(Patches(stock, device), Learner(Speller(), device), arguments.into)
    pool = Pool(stock, LOTS, LOT, device, arguments.seed)
    for _ in range(100):
        pool.refresh()
    learners = [Learner(net, device) for net in (Finder(), Sorter(), Reader())]
    if arguments.resume:
        for learner, state in zip(learners, torch.load(arguments.resume), strict=True):
            learner.net.load_state_dict(state)
    train(pool, learners, arguments.steps, 60 * arguments.minutes, arguments.into, arguments.state)


if __name__ == "__main__":
    main()
