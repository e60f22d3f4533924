"""Train the dice networks from nothing, on drawn dice alone. `make networks` runs this."""

import argparse
import time
from pathlib import Path

import cv2
import torch
from torch import Tensor

from coinbowl_vision.dice.networks import READER
from training.batches import (
    finder_batch,
    joined,
    mistaken_at,
    nothing_at,
    reader_batch,
    sorter_batch,
    speller_batch,
    things_at,
)
from training.fonts import Fonts
from training.learning import Learner
from training.nets import Finder, Reader, Sorter, Speller
from training.patches import Patches
from training.pool import Lot, Pool
from training.stock import Stock

STEPS = 30000
RATE, WARMING = 2.8e-3, 100  # the steps in which the rate rises to this. It then falls to nothing
REPORT_EVERY, SAVE_EVERY = 200, 1000  # steps
MOULDS, GROUNDS = 4400, 1000
FIRST_SCENES, SCENES_A_STEP = 300, 1
FRESH = 0.8  # the share of the training during which scenes are drawn, as later ones would be little used
DRAWN_AT_ONCE, LOT = 4, 160  # scenes
BATCH = 128  # of the reader's pictures
SPELL_EVERY = 3  # steps


class School:
    """The networks learn side by side, as each is shown the places that misled the one before it."""

    def __init__(self, stock: Stock) -> None:
        self._patches = Patches(stock)
        self._finder, self._sorter = Learner(Finder()), Learner(Sorter())
        self._reader, self._speller = Learner(Reader()), Learner(Speller())

    def find_and_read(self, lot: Lot, rate: float) -> Tensor:
        """The three networks' losses, and the chance that the reader gave to the right answers."""
        tiles = finder_batch(lot, BATCH // 10)
        found, said = self._finder.learn(tiles, rate)
        empty = joined(mistaken_at(lot, tiles, said), nothing_at(lot, BATCH // 8))
        glances = sorter_batch(lot, joined(empty, things_at(lot, BATCH // 3, astray=0.12, coins=3)))
        sorted_, dice = self._sorter.learn(glances, rate)
        hardest = (dice * glances["counts"])[: len(empty["real"])].topk(BATCH // 12).indices
        places = things_at(lot, BATCH - len(hardest), astray=0.05, coins=0.5)
        places = joined(places, {name: part[hardest] for name, part in empty.items()})
        return torch.stack([found, sorted_, *self._reader.learn(reader_batch(lot, places), rate)])

    def spell(self, lot: Lot, rate: float) -> Tensor:
        """Its loss, and the share that it had right."""
        return torch.stack(
            self._speller.learn(joined(self._patches.batch(BATCH // 2), speller_batch(lot, BATCH)), rate)
        )

    def save(self, into: Path) -> None:
        self._finder.net.save(into / "finder.onnx", {2: "height", 3: "width"})
        self._sorter.net.save(into / "sorter.onnx", {0: "count"})
        self._reader.net.save(into / "reader.onnx", {0: "count"})
        self._speller.net.save(into / "speller.onnx", {0: "count"})


def train(stock: Stock, steps: int, seed: int, into: Path) -> None:
    scenes = FIRST_SCENES + FRESH * SCENES_A_STEP * steps
    pool, school = Pool(stock, round(scenes) + 2 * DRAWN_AT_ONCE, seed), School(stock)
    read, spelt = [], []
    for step in range(1, steps + 1):
        while len(pool) < min(FIRST_SCENES + SCENES_A_STEP * step, scenes):
            pool.grow(DRAWN_AT_ONCE)
        lot, rate = pool.lot(LOT), RATE * min(step / WARMING, 1, 1.15 * (1.005 - step / steps))
        read.append(school.find_and_read(lot, rate))
        if step % SPELL_EVERY == 0:
            spelt.append(school.spell(lot, rate))
        if step % REPORT_EVERY == 0:
            figures = torch.cat([torch.stack(read).mean(0), torch.stack(spelt).mean(0)])
            report = "finder {:.3f}, sorter {:.3f}, reader {:.3f} ({:.0%}), speller {:.3f} ({:.0%})"
            print(f"step {step}, {time.process_time():.0f} s: {report.format(*figures)}", flush=True)
            read, spelt = [], []
        if step % SAVE_EVERY == 0 or step == steps:
            school.save(into)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, help="a folder that holds the packages in fonts.txt, unpacked")
    parser.add_argument("--into", type=Path, default=READER.path.parent, help="where the networks are saved")
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    cv2.setNumThreads(0)
    torch.manual_seed(arguments.seed)
    torch.set_flush_denormal(True)
    stock = Stock(Fonts(arguments.fonts), MOULDS, GROUNDS)
    train(stock, arguments.steps, arguments.seed, arguments.into)


if __name__ == "__main__":
    main()
