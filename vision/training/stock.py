"""The moulds and grounds that every scene is made from."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np

from coinbowl_vision.dice.networks import Make
from coinbowl_vision.pictures import Array
from training import decoys
from training.fonts import Fonts
from training.grounds import any_ground
from training.moulds import Mould, any_die
from training.records import MOULD

# How often each sort of thing is drawn.
MAKERS: list[tuple[int, Callable[[Random, Fonts], Mould]]] = [
    (15, partial(any_die, make=Make("d6", pips=True))),
    (4, partial(any_die, make=Make("d4", long=True))),
    (13, partial(any_die, make=Make("d4"))),
    (9, partial(any_die, make=Make("d6"))),
    (8, partial(any_die, make=Make("d8"))),
    (10, partial(any_die, make=Make("d10"))),
    (8, partial(any_die, make=Make("d100"))),
    (9, partial(any_die, make=Make("d12"))),
    (21, partial(any_die, make=Make("d20"))),
    (11, decoys.coin),
    (2, decoys.chip),
    (2, decoys.domino),
    (2, decoys.block),
    (2, decoys.button),
    (3, decoys.stick),
]
WHEEL = [maker for often, maker in MAKERS for _ in range(often)]
TRAY_EVERY = 4  # grounds


class Stock:
    def __init__(self, fonts: Fonts, moulds: int, grounds: int) -> None:
        made = [WHEEL[seed % len(WHEEL)](Random(seed), fonts) for seed in range(moulds)]
        self.grounds = np.stack([any_ground(Random(seed), seed % TRAY_EVERY == 0) for seed in range(grounds)])
        self.tiles = np.stack([tile for mould in made for tile in mould.tiles])
        self.records = _records(made)
        self.moulds = [replace(mould, tiles=[]) for mould in made]

    def any_mould(self, luck: Random) -> int:
        return luck.randrange(len(self.moulds))

    def any_ground(self, luck: Random, tray: bool) -> int:
        return luck.randrange(0, len(self.grounds), TRAY_EVERY if tray else 1)


def _records(moulds: list[Mould]) -> Array:
    records, tiles = np.zeros(len(moulds), MOULD), 0
    for mould, record in zip(moulds, records, strict=True):
        solid = mould.solid
        record["planes"], record["faces"], record["first_tile"] = len(solid.depths), len(solid.ups), tiles
        record["edge"], record["ball"], record["hole"] = mould.edge, mould.ball, mould.hole
        for name in ("normals", "depths", "rights", "ups", "numerals", "red"):
            rows = getattr(solid if hasattr(solid, name) else mould, name)
            record[name][: len(rows)] = rows
        tiles += len(mould.tiles)
    return records
