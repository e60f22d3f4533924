"""The four networks, what each is marked down for, and how it is saved."""

from copy import deepcopy
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from coinbowl_vision.dice.networks import (
    ANSWERS,
    DIE,
    FACES,
    GLANCE,
    GROWTH,
    LEVEL,
    MAKES,
    NEITHER,
    PATCH,
    SLANT,
    SORTS,
    SPELT,
    SPOILT,
    STUDY,
    TURN,
    UPRIGHT,
    Make,
)
from coinbowl_vision.virtual.numerals import printed
from training.batches import FINDER_TILE, Batch


def layer(inputs: int, outputs: int, kernel: int = 3, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    return _settled(nn.Conv2d(inputs, outputs, kernel, stride, dilation, dilation, bias=False))


def last_layer(inputs: int, outputs: int, side: int) -> nn.Sequential:
    """It takes in the whole of what is left of the picture."""
    return _settled(_Whole(inputs, outputs, side, bias=False)).append(nn.Flatten())


def _settled(convolution: nn.Conv2d) -> nn.Sequential:
    return nn.Sequential(convolution, nn.BatchNorm2d(convolution.out_channels), nn.ReLU(inplace=True))


def as_rows(stack: Tensor) -> Tensor:
    """A row for each of a stack that has its channels last, in the same memory."""
    return stack.permute(0, 2, 3, 1).view(len(stack), -1)


class _Whole(nn.Conv2d):  # type: ignore[misc]
    """It is saved as a convolution, but learns far faster as a product of matrices."""

    def forward(self, features: Tensor) -> Tensor:
        if not self.training:
            return super().forward(features)
        return functional.linear(as_rows(features), as_rows(self.weight))[..., None, None]


class Net(nn.Sequential):  # type: ignore[misc]
    side: int  # of the pictures that it learns from

    def loss(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """How wrong it is, and a figure that tells how it did."""
        raise NotImplementedError

    def save(self, path: Path, free: dict[int, str]) -> None:
        """In an operator set that OpenCV 4.6 reads. `free` names the axes that may have any length."""
        axes = {"pictures": free, "said": {axis: f"{free[axis]} said" for axis in free}}
        names = {"input_names": ["pictures"], "output_names": ["said"]}
        net, example = deepcopy(self).eval(), (torch.zeros(1, 3, self.side, self.side),)
        torch.onnx.export(net, example, path, opset_version=11, dynamo=False, dynamic_axes=axes, **names)


class Finder(Net):
    side = FINDER_TILE

    def __init__(self) -> None:
        last = nn.Conv2d(32, 4, 1)
        last.bias.data[0] = -4  # few cells hold a die
        # An even kernel halves a picture without shifting its middle.
        halving = layer(3, 16, 4, 2), layer(16, 32, 4, 2)
        super().__init__(*halving, layer(32, 32), layer(32, 32, dilation=2), layer(32, 32), last)

    def loss(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """A focal loss, so that the many empty cells do not drown the few with dice. It gives all it said."""
        said, heat = self(batch["pictures"]).float(), batch["heat"]
        surprise = functional.binary_cross_entropy_with_logits(said[:, :1], heat, reduction="none")
        focal = surprise * (said[:, :1].sigmoid() - heat).abs() * batch["counts"]
        errors = (said[:, 1:] - batch["lie"]).abs() * (heat > 0.4)
        each = focal.sum((1, 2, 3)) + errors[:, :2].sum((1, 2, 3)) / 4 + errors[:, 2].sum((1, 2))
        return each.mean() / 8, said


class Sorter(Net):
    side = GLANCE.side

    def __init__(self) -> None:
        halving = layer(3, 16, 4, 2), layer(16, 32, 3, 2), layer(32, 32), layer(32, 64, 3, 2), layer(64, 64)
        super().__init__(*halving, layer(64, 64, 3, 2), last_layer(64, 128, 3), nn.Linear(128, SORTS.stop))

    def loss(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The figure is the chance that it gave to a die, in each picture."""
        said, sorts = self(batch["pictures"]).float(), batch["answers"].clamp(max=DIE)
        surprise = functional.cross_entropy(said[:, SORTS], sorts, reduction="none")
        each = surprise * batch["counts"] + _misplaced(said, batch)
        return each.mean(), said[:, SORTS].softmax(1)[:, DIE]


class Answers(nn.Module):  # type: ignore[misc]
    """A face's odds are its make's and its numeral's added, so a 7 on any die teaches it every 7."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        marks = [
            face if face is None else "pips" * make.pips + printed(make.kind, face) for make, face in FACES
        ]
        marks = [
            f"d4 {mark}" if make == Make("d4") else mark for mark, (make, _) in zip(marks, FACES, strict=True)
        ]
        parts, own = [*MAKES, *dict.fromkeys(marks)], ANSWERS.start + DIE
        sums = [
            [float(part in (make, mark)) for part in parts]
            for mark, (make, _) in zip(marks, FACES, strict=True)
        ]
        self.parts = nn.Linear(inputs, own + len(parts))
        self.register_buffer("sums", torch.block_diag(torch.eye(own), torch.tensor(sums)))

    def forward(self, features: Tensor) -> Tensor:
        return functional.linear(self.parts(features), self.sums)


class Reader(Net):
    side = STUDY.side

    def __init__(self) -> None:
        halving = layer(3, 16, 4, 2), layer(16, 32, 4, 2), layer(32, 32), layer(32, 64, 3, 2), layer(64, 64)
        super().__init__(*halving, layer(64, 96, 3, 2), layer(96, 96), last_layer(96, 256, 4), Answers(256))

    def loss(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The figure is the chance that it gave to the right answer."""
        said, answers, upright = self(batch["pictures"]).float(), batch["answers"], batch["upright"]
        odds, is_die = said[:, ANSWERS].log_softmax(1), answers >= DIE
        right = odds.gather(1, answers[:, None])[:, 0]
        # Of a die that is turned the wrong way, it need only say that it is one.
        surprise = -torch.where(
            is_die & (upright == 0), odds[:, DIE:].logsumexp(1), right + 0.01 * odds.mean(1)
        )

        def doubt(column: int, name: str) -> Tensor:
            return functional.binary_cross_entropy_with_logits(said[:, column], batch[name], reduction="none")

        lying = (said[:, SLANT] - batch["slants"]).abs().sum(1) + (said[:, TURN] - batch["turn"]).abs()
        lying = 2 * lying + (doubt(LEVEL, "level") + doubt(SPOILT, "spoilt")) / 2
        each = (
            (surprise + 2 * doubt(UPRIGHT, "upright")) * batch["counts"]
            + _misplaced(said, batch)
            + lying * upright
        )
        return each.mean(), (right.exp() * upright).sum() / upright.sum().clamp(min=1)


class Speller(Net):
    side = PATCH

    def __init__(self) -> None:
        halving = layer(3, 24, 4, 2), layer(24, 48, 3, 2), layer(48, 48), layer(48, 96, 3, 2), layer(96, 96)
        super().__init__(*halving, last_layer(96, 192, 4), nn.Linear(192, SPELT.stop))

    def loss(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The figure is the share that it had right."""
        said, answers = self(batch["pictures"]).float(), batch["answers"]
        surprise = functional.cross_entropy(said[:, SPELT], answers, label_smoothing=0.005)
        return surprise + _misplaced(said, batch).mean(), (said[:, SPELT].argmax(1) == answers).float().mean()


def _misplaced(said: Tensor, batch: Batch) -> Tensor:
    return (said[:, : GROWTH + 1] - batch["lie"]).abs().sum(1) * (batch["answers"] != NEITHER)
