"""The scenes that have been drawn so far, with the truth about each thing in them."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor

from coinbowl_vision.dice.networks import DIE
from coinbowl_vision.pictures import Array
from training.camera import photograph
from training.records import SIDE, THINGS
from training.scenes import TRUTH, any_scene
from training.stock import Stock
from training.tracer.drawing import draw

FAINT = 0.07  # how often a die that can hardly be read is chosen, beside a plain one
HIDDEN, LOST = 0.12, 0.6  # of a face's marks: enough to spoil a die, and to leave it out
SWAPS = np.array([np.eye(3)[list(order)] for order in ((0, 1, 2), (2, 0, 1), (2, 1, 0), (0, 2, 1))])


@dataclass(frozen=True)
class Lot:
    """Some of the pool's scenes. Each tensor has a row for each scene, and a column for each thing."""

    pictures: list[Array]
    truth: dict[str, Tensor]
    places: Tensor
    sorts: Tensor
    hidden: Tensor  # the share of its face that does not show
    plain: Tensor  # how well its marks stand out, up to 1

    def some(self, count: int, weights: Tensor) -> tuple[Tensor, Tensor]:
        """Things that are in view, each as its scene and its number in that."""
        chosen = torch.multinomial((weights * (self.hidden < LOST)).flatten(), count, replacement=True)
        return chosen // THINGS, chosen % THINGS

    def cut(
        self, scenes: Tensor, places: Tensor, ways: tuple[Tensor, Tensor], side: int, tight: Tensor
    ) -> Tensor:
        """Squares from 0 to 255, each in new colours so that a scene looks different each time.

        The `ways` go from a pixel to the next on its right, and below. A scene ends `tight` from the place.
        """
        count = len(scenes)
        swaps = SWAPS[torch.multinomial(torch.tensor([9.0, 3, 3, 1]), count, replacement=True)]
        gains = torch.empty(count, 1, 1).uniform_(0.7, 1.1) * torch.empty(count, 3, 1).uniform_(0.92, 1.08)
        blurs = torch.empty(count).uniform_(0.3, 1) * (torch.rand(count) < 1 / 6)
        squares = np.empty((count, side, side, 3), np.float32)
        rows = zip(*(one.tolist() for one in (scenes, places, *ways, tight, blurs)), strict=True)
        tints: Array = swaps * gains.numpy()
        for square, colours, row in zip(squares, tints, rows, strict=True):
            scene, place, across, down, reach, blur = row
            pixels = _square(self.pictures[scene], place, across, down, reach, side)
            square[:] = cv2.transform(cv2.GaussianBlur(pixels, (5, 5), blur) if blur else pixels, colours)
        return torch.from_numpy(squares).permute(0, 3, 1, 2)


class Pool:
    def __init__(self, stock: Stock, room: int, seed: int) -> None:
        self._stock, self._luck = stock, Random(seed)
        self._pictures: list[Array] = []
        self._truths = np.zeros((room, THINGS), TRUTH)
        self._hidden, self._plain = torch.ones(room, THINGS), torch.zeros(room, THINGS)

    def __len__(self) -> int:
        return len(self._pictures)

    def grow(self, count: int) -> None:
        laid_out = zip(*(any_scene(self._luck, self._stock) for _ in range(count)), strict=True)
        scenes, truths = map(np.stack, laid_out)
        rows = slice(len(self), len(self) + count)
        drawn = torch.from_numpy(draw(self._stock, scenes))
        photos = photograph(drawn[..., :3].permute(0, 3, 1, 2).contiguous()).permute(0, 2, 3, 1)
        self._pictures += list((255 * photos + 0.5).byte().contiguous().numpy())
        self._truths[rows] = truths
        self._plain[rows] = _plainness(photos, drawn[..., 3] > 0, drawn[..., 4].long())
        self._hidden[rows] = _hidden(torch.tensor(truths["probes"]), drawn[..., 4])

    def lot(self, count: int) -> Lot:
        """A batch is chosen from a lot, as weighing the whole pool would take longer than learning."""
        rows = torch.randint(len(self), (count,))
        truths = self._truths[rows.numpy()]
        truth = {name: torch.tensor(truths[name]) for name in TRUTH.names or ()}
        return Lot(
            [self._pictures[row] for row in rows.tolist()],
            truth,
            torch.view_as_complex(truth["place"]),
            truth["answers"][..., 0].clamp(max=DIE),
            torch.where(truth["size"] > 0, self._hidden[rows], 1),
            self._plain[rows],
        )


def _square(scene: Array, place: complex, across: complex, down: complex, tight: float, side: int) -> Array:
    """Beyond the scene's edge its last pixel is repeated, as it is when a real picture is read."""
    left, top = (min(max(round(middle - tight), 0), SIDE - 1) for middle in (place.real, place.imag))
    right, bottom = (max(round(middle + tight), 0) + 1 for middle in (place.real, place.imag))
    finer = 1 if abs(across) < 1.5 else 2  # so that what is shrunk does not alias
    corner = place - complex(left, top) - (across + down) * (side - 1 / finer) / 2
    across, down = across / finer, down / finer
    placing = np.array([[across.real, down.real, corner.real], [across.imag, down.imag, corner.imag]])
    pixels = cv2.warpAffine(
        scene[top:bottom, left:right],
        placing,
        (finer * side, finer * side),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return cv2.resize(pixels, (side, side), interpolation=cv2.INTER_AREA)


def _hidden(probes: Tensor, owners: Tensor) -> Tensor:
    """The share of each thing's probes at which something else shows."""
    probes = probes.round()
    x, y = probes.clamp(0, SIDE - 1).long().unbind(3)
    seen = owners.flatten(1).gather(1, (y * SIDE + x).flatten(1)).view_as(x)
    in_scene = ((probes >= 0) & (probes < SIDE)).all(3)
    return 1 - ((seen == torch.arange(1, THINGS + 1)[:, None]) & in_scene).float().mean(2)


def _plainness(photos: Tensor, marked: Tensor, owners: Tensor) -> Tensor:
    """How well each thing's marks stand out, up to 1. One who is taught faint dice sees them anywhere."""
    parts = (2 * owners + marked).flatten(1)[..., None].expand(-1, -1, 5)
    values = torch.cat([photos, photos.square().sum(3, keepdim=True), torch.ones_like(photos[..., :1])], 3)
    sums = values.new_zeros(len(photos), 2 * THINGS + 2, 5).scatter_add_(1, parts, values.flatten(1, 2))
    means = sums / sums[..., 4:].clamp(min=1)
    body, ink = means[:, 2::2], means[:, 3::2]
    mottling = (body[..., 3] - body[..., :3].square().sum(2)).clamp(min=0).sqrt()
    contrast = (ink - body)[..., :3].norm(dim=2) * ink[..., 4]
    return ((contrast / (mottling + 0.06) - 0.6) / 0.8).clamp(FAINT, 1)
