"""Single faces from close by, for the speller. They are shaded flat, at a hundredth of the tracer's cost."""

import math
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from coinbowl_vision.dice.networks import MARK_REACH, PATCH, Make
from coinbowl_vision.virtual.numerals import REACH
from training.batches import Batch, standard
from training.camera import between, blur, sometimes
from training.materials import any_colour, any_material
from training.stock import Stock

# For a face of each kind: its edges, their distance from its middle, and how its neighbours are shortened.
SHAPES = {
    "d4": (4, 0.44, 0.1),
    "d6": (4, 0.5, 0.05),
    "d8": (3, 0.33, 0.33),
    "d10": (3, 0.36, 0.55),
    "d100": (3, 0.37, 0.55),
    "d12": (5, 0.365, 0.45),
    "d20": (3, 0.237, 0.75),
}
PALETTES = 5000
BARE = 0.03  # the share that are only cloth with lint on it
WRONG_TURNS = 0.16  # the share of numerals that are not upright


class Patches:
    def __init__(self, stock: Stock) -> None:
        rows = []
        for mould, record in zip(stock.moulds, stock.records, strict=True):
            make = mould.make or Make("d6", pips=True)
            for face in range(0 if make == Make("d4") else len(mould.answers)):
                first, other = record["first_tile"], (face + 2) % record["faces"]
                often = 1.5 if make.pips else 0.6 if make.kind == "d20" else 1
                shape = *SHAPES[make.kind], MARK_REACH[make], make.pips, mould.ball if make.pips else 9
                rows.append((often, first + face, first + other, mould.mark(face), *shape))
        self._rows = torch.tensor(np.array(rows, np.float32))
        self._tiles = torch.from_numpy(stock.tiles)
        self._blank = self._tiles.flatten(1).amax(1).argmin().float()
        luck = Random(0)
        made = [any_material(luck, luck.choice(["die", "die", "pips"])) for _ in range(PALETTES)]
        made = [one if one.get("flecks", 0) > 0.24 else one | {"fleck": one["body"]} for one in made]
        colours = [
            [one[part if part in one else "body"] for part in ("body", "vein", "fleck", "ink")]
            for one in made
        ]
        grounds = np.array([[any_colour(luck)] for _ in made])
        self._palettes = torch.tensor(np.hstack([np.sqrt(colours), grounds])).float()
        steps = torch.linspace(-1, 1, PATCH + 1)[1:] - 1 / PATCH
        self._grid = steps + 1j * steps[:, None]

    def batch(self, count: int) -> Batch:
        rows = self._rows[torch.multinomial(self._rows[:, 0], count, replacement=True)]
        _, own, other, marks, edges, room, squash, reach, pips, ball = rows.T[..., None, None, None]
        wrong = sometimes(WRONG_TURNS, own) * (1 - pips)
        turn = 0.11 * _normal(own) + wrong * between(0.6, math.tau - 0.6, own)
        turn = turn + pips * between(0, 4, own).floor() * math.pi / 2
        astray = (
            (0.05 + 0.17 * between(0, 1, own)) * torch.complex(_normal(own), _normal(own)) * (1 - pips / 2)
        )
        growth = 0.11 * _normal(own)
        places = self._grid - astray
        places = places + 0.055 * torch.complex(_normal(own), _normal(own)) * places.conj()
        places = places * torch.polar(reach / growth.exp(), turn)
        bare = sometimes(BARE, own)
        own, room, ball = torch.lerp(own, self._blank, bare), room + 9 * bare, ball + 9 * bare
        pictures = self._shaded(places, own, other, (edges, room * between(0.92, 1.1, own), squash, ball))
        return {
            "pictures": standard(pictures),
            "answers": (marks * (1 - wrong) * (1 - bare)).flatten().long(),
            "lie": torch.cat([astray.real, astray.imag, growth], 1).flatten(1),
        }

    def _shaded(self, places: Tensor, own: Tensor, other: Tensor, shape: tuple[Tensor, ...]) -> Tensor:
        """From 0 to 255. Each edge has its neighbour beyond it, and the ground lies beyond those."""
        edges, room, squash, ball = shape
        edge = ((places.angle() - math.pi / 2) * edges / math.tau).round()
        beside = places * torch.polar(torch.ones_like(edge), -edge * math.tau / edges)
        beyond = beside.imag - room
        lots = (edge % edges * between(1, 9, own) + between(0, 9, own)).sin()  # a random number for each edge
        along = beyond / (squash + lots * between(0, 0.4, own).square() * 3).clamp(0.02, 0.95)
        folded = torch.complex(beside.real, along - room)
        folded = folded * torch.polar(torch.ones_like(edge), (9 * lots).round() * math.tau / edges)
        outside = (beyond * 50 + 0.5).clamp(0, 1)
        depth = torch.lerp(self._sampled(own, places), self._sampled(other, folded), outside)
        far_marks = self._sampled(other, places.conj() * 1.2 + 0.2 * _normal(own)) * sometimes(0.12, own)

        palettes = self._palettes[torch.randint(PALETTES, (len(own),))]
        body, vein, fleck, ink, ground = palettes.transpose(0, 1)[..., None, None]
        colour = torch.lerp(body, vein, (_noise(own, 4) * between(0.5, 4, own)).sigmoid())
        streaks = (_noise(own, 3) * between(1, 7, own)).sin() * between(0, 0.6, own) ** 2
        colour = torch.lerp(
            colour * (1 + streaks), fleck, (4 * (_noise(own, 18) - between(0.3, 2, own))).clamp(0, 1)
        )
        specks = (4 * (_noise(own, 22) - between(1.5, 2.6, own))).clamp(0, 1) * (
            sometimes(0.2, own) + (room > 2)
        )
        inked = ((depth - between(0.26, 0.47, own)) * 5 + 0.5).clamp(0, 1)
        colour = torch.lerp(colour, ink, (inked + specks + far_marks * between(0, 0.45, own)).clamp(max=1))
        down, across = ((depth.roll(1, axis) - depth.roll(-1, axis)) * _normal(own) for axis in (2, 3))
        slope = down + across
        colour = colour * (1 + slope * between(0, 0.45, own) + outside * (lots - 0.5) * between(0, 0.5, own))
        gleam = (-((beyond / between(0.008, 0.035, own)) ** 2)).exp() * (lots + 0.5).clamp(min=0)
        colour = (
            colour
            + gleam * between(0, 0.7, own) ** 2
            + (slope - 0.3).clamp(min=0) * between(0, 0.7, own) ** 2
        )
        off = torch.maximum((along - 2.3 * room) * outside, 4 * (places.abs() - (ball**2 - 0.15).sqrt()))
        ground = torch.lerp(ground, body, sometimes(0.25, own) * between(0.5, 0.95, own))
        colour = torch.lerp(colour, ground * (1 + 0.15 * _noise(own, 8)), (off * 8).clamp(0, 1))
        colour = colour * between(0.45, 1.3, own) + between(0, 0.55, own) ** 2 * (1 + 0.4 * _noise(own, 2))
        colour = torch.lerp(colour, colour.mean(1, keepdim=True), sometimes(0.1, own))
        colour = colour + _noise(own, PATCH) * between(0.05, 0.22, own) ** 2
        return 255 * blur(colour, 0.25 + 1.4 * between(0, 1, own) ** 2.5).clamp(0, 1)

    def _sampled(self, tiles: Tensor, places: Tensor) -> Tensor:
        pictures = self._tiles[tiles.flatten().long(), None].float()
        grid = torch.view_as_real(places[:, 0] / REACH)
        return functional.grid_sample(pictures, grid, align_corners=False) / 255


def _normal(like: Tensor) -> Tensor:
    return torch.randn(len(like), 1, 1, 1)


def _noise(like: Tensor, blotches: int) -> Tensor:
    coarse = torch.randn(len(like), 1, blotches, blotches)
    return functional.interpolate(coarse, (PATCH, PATCH), mode="bilinear")
