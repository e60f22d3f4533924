"""Cut each network's pictures from a lot of scenes, with the truth about them."""

import math
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

from coinbowl_vision.dice.networks import (
    COIN,
    DEPTH,
    DIE,
    EVENING,
    GLANCE,
    MARKS,
    NEITHER,
    NO_MARK,
    PATCH,
    STRIDE,
    STUDY,
    USUAL,
    Window,
)
from training.pool import FAINT, HIDDEN, LOST, Lot
from training.records import SIDE, THINGS
from training.scenes import SPOTS

Batch = dict[str, Tensor]
FINDER_TILE = 64  # pixels that the finder is shown at once
WRONG_TURNS, WRONG_MARKS = 0.33, 0.14  # the share of the reader's pictures, and of the speller's
NEARLY_UPRIGHT = 0.3  # radians
FIRST_PIPS = MARKS.index("1 pips")


def _even(like: Tensor, low: float = 0, high: float = 1) -> Tensor:
    return torch.empty(len(like)).uniform_(low, high)


def _scatter(like: Tensor, spread: float) -> Tensor:
    return torch.view_as_complex(spread * torch.randn(len(like), 2))


def _any_turn(like: Tensor) -> Tensor:
    angles = _even(like, 0, math.tau)
    return torch.complex(angles.cos(), angles.sin())


def _ways(steps: Tensor) -> tuple[Tensor, Tensor]:
    """From a pixel to the next on its right, and below. Now and then a photo was resized out of shape."""
    oval = _scatter(steps, 0.012) + _scatter(steps, 0.07) * (_even(steps) < 0.12)
    return steps + oval * steps.conj(), 1j * (steps - oval * steps.conj())


def standard(pictures: Tensor) -> Tensor:
    """As `networks.standard` does to one."""
    margin = pictures.shape[-1] // 4
    middles = pictures[..., margin:-margin, margin:-margin].contiguous()
    mean = middles.mean((1, 2, 3), keepdim=True)
    spread = (middles - mean).square_().mean((1, 2, 3), keepdim=True).sqrt()
    return pictures.sub_(mean).div_(spread + 8)


def finder_batch(lot: Lot, count: int) -> Batch:
    scenes, things = lot.some(count, torch.where(lot.sorts == DIE, lot.plain, 0.5) * lot.truth["size"])
    # Now and then the dice are too large or too small, as they are in most of the finder's looks.
    zoom = torch.where(_even(scenes) < 0.72, _even(scenes, -0.45, 0.45), _even(scenes, -1.4, 0.8)).exp()
    steps = lot.truth["size"][scenes, things] / USUAL * zoom * _any_turn(scenes)
    middles = lot.places[scenes, things] + _scatter(scenes, FINDER_TILE / 4) * steps
    middles = torch.view_as_complex(torch.view_as_real(middles).clamp(0.2 * SIDE, 0.8 * SIDE))
    tiles = lot.cut(scenes, middles, _ways(steps), FINDER_TILE, torch.full_like(zoom, SIDE)).contiguous()
    detail = tiles - _evened(tiles)

    cells = (torch.arange(FINDER_TILE // STRIDE) + 0.5) * STRIDE - FINDER_TILE / 2
    places = (lot.places[scenes] - middles[:, None]) / steps[:, None]
    offsets = places[..., None, None] - (cells + 1j * cells[:, None])
    sizes = (lot.truth["size"][scenes] / steps.abs()[:, None]).clamp(min=0.01)[..., None, None]
    is_die = (lot.sorts[scenes] == DIE)[..., None, None]
    growth, apart = (sizes / USUAL).log(), offsets.abs() / sizes
    shows = (lot.hidden[scenes] < LOST) & (lot.plain[scenes] > FAINT)
    wanted = is_die & (growth.abs() < 0.45) & shows[..., None, None]
    heat, nearest = (torch.exp(-((apart / 0.27) ** 4)) * wanted).max(1, keepdim=True)
    excused = (is_die & ~wanted & (growth.abs() < 0.8) & (apart < 0.45)).any(1, keepdim=True)
    lie = [offsets.real / STRIDE, offsets.imag / STRIDE, growth.expand_as(apart)]
    return {
        "pictures": detail / (_evened(_grey(detail.abs())) + 6),
        "heat": heat,
        "scenes": scenes,
        "cells": middles[:, None, None] + steps[:, None, None] * (cells + 1j * cells[:, None]),
        "sizes": USUAL * steps.abs(),
        "counts": (~excused).float(),
        "lie": torch.cat([part.gather(1, nearest) for part in lie], 1),
    }


def _grey(pictures: Tensor) -> Tensor:
    return 0.114 * pictures[:, :1] + 0.587 * pictures[:, 1:2] + 0.299 * pictures[:, 2:]


def _evened(pictures: Tensor) -> Tensor:
    means = _box()
    return means @ pictures @ means.T


@cache
def _box() -> Tensor:
    """OpenCV's blur along one axis of a tile, as a matrix."""
    padded = functional.pad(torch.eye(FINDER_TILE)[None], [EVENING // 2] * 2, "reflect")
    return functional.avg_pool1d(padded, EVENING, 1)[0].T.contiguous()


def things_at(lot: Lot, count: int, astray: float, coins: float) -> Batch:
    """Places at which a die or a coin lies, though not quite there or of that size."""
    large_enough = ((lot.truth["size"] - 12) / 22).clamp(0, 1)
    scenes, things = lot.some(
        count, ((lot.sorts == DIE) * lot.plain + 0.8 * coins * (lot.sorts == COIN)) * large_enough
    )
    astray_each = astray * _even(scenes, 0.3, 1.4)
    shift = _scatter(scenes, 1) * astray_each
    growth = (1.5 * astray_each * torch.randn_like(astray_each)).clamp(-0.45, 0.45)
    sizes = lot.truth["size"][scenes, things] / growth.exp()
    places = lot.places[scenes, things] - shift * sizes
    return {
        "scenes": scenes,
        "things": things,
        "places": places,
        "sizes": sizes,
        "real": torch.ones_like(sizes),
    }


def nothing_at(lot: Lot, count: int) -> Batch:
    """A decoy or a part of one, a pip or a numeral, the gap beside a die, a heap, a tray, or anywhere."""
    scenes, things = lot.some(
        count, lot.truth["size"] * (1 + 5 * (lot.sorts == NEITHER) + (lot.sorts == COIN))
    )
    size, place = lot.truth["size"][scenes, things], lot.places[scenes, things]
    anywhere = torch.complex(_even(size, 0, SIDE), _even(size, 0, SIDE))
    choices = [
        (place + _scatter(size, 0.08) * size, size * _even(size, 0.75, 1.3)),
        (place + _scatter(size, 0.25) * size, size * _even(size, 0.4, 0.9)),
        (place + _scatter(size, 0.25) * size, size * _even(size, 0.2, 0.56)),
        (place + _any_turn(size) * size * _even(size, 0.6, 1.2), size * _even(size, 0.6, 1.3)),
        (place + _scatter(size, 0.4) * size, size * _even(size, 1.8, 4.5)),
        (SIDE * (0.5 + 0.5j) + _scatter(size, 8), SIDE * _even(size, 0.35, 0.8)),
        (anywhere, 14 * 6 ** _even(size)),
        (anywhere, 14 * 3 ** _even(size)),
    ]
    which = torch.randint(len(choices), (1, count))
    places, sizes = (torch.stack(column).gather(0, which)[0] for column in zip(*choices, strict=True))
    return _empty(lot, scenes, places, sizes)


def mistaken_at(lot: Lot, tiles: Batch, said: Tensor) -> Batch:
    """The two places in each tile at which the finder most wrongly saw a die."""
    odds = said[:, :1] - 99 * (functional.max_pool2d(tiles["heat"], 3, 1, 1) > 0.3)
    peaks = torch.where(odds == functional.max_pool2d(odds, 3, 1, 1), odds, -99).flatten(1).topk(2).indices
    places, growth = (values.flatten(1).gather(1, peaks) for values in (tiles["cells"], said[:, 3]))
    sizes = tiles["sizes"][:, None] * growth.clamp(-0.5, 0.5).exp()
    return _empty(lot, tiles["scenes"].repeat_interleave(2), places.flatten(), sizes.flatten())


def _empty(lot: Lot, scenes: Tensor, places: Tensor, sizes: Tensor) -> Batch:
    things, others = torch.zeros_like(scenes), lot.truth["size"][scenes].clamp(min=0.01)
    near = (lot.places[scenes] - places[:, None]).abs() < 0.45 * others
    taken = (near & ((sizes[:, None] / others).log().abs() < 0.55) & (lot.sorts[scenes] != NEITHER)).any(1)
    # Where a thing does lie after all, the truth is neither that nor nothing, so the place does not count.
    return {"scenes": scenes, "things": things, "places": places, "sizes": sizes, "real": -taken.float()}


def joined(*batches: Batch) -> Batch:
    return {name: torch.cat([batch[name] for batch in batches]) for name in batches[0]}


def sorter_batch(lot: Lot, at: Batch) -> Batch:
    sorts = lot.sorts[at["scenes"], at["things"]] * (at["real"] > 0)
    return _crops(lot, at, _any_turn(sorts), GLANCE) | {"answers": sorts.long()}


def reader_batch(lot: Lot, at: Batch) -> Batch:
    """Each picture is centred near one face. Most are turned so that its numeral is nearly upright."""
    truth = {name: values[at["scenes"], at["things"]] for name, values in lot.truth.items()}
    real, level = (at["real"] > 0).float(), truth["level"].long()[:, None]
    slants, ups = (torch.complex(truth[name][..., 0], truth[name][..., 1]) for name in ("looks", "ups"))
    aims = _any_aim(slants.gather(1, level)[:, 0])
    towards = (1 - aims.abs() ** 2).sqrt()[:, None] * truth["looks"][..., 2]
    face = ((slants * aims.conj()[:, None]).real + towards).argmax(1, keepdim=True)
    slant, up, answers = (values.gather(1, face)[:, 0] for values in (slants, ups, truth["answers"]))
    answers = (answers * real).long()
    centred = aims + (slant - aims) * _even(real, -0.6, 2).clamp(0, 1)
    places = at["places"] + DEPTH * centred * at["sizes"] * (answers >= DIE)

    # A face's own symmetries are the most misleading of the wrong turns.
    sides = torch.randint(2, 6, real.shape)
    wrong = torch.where(_even(real) < 0.5, (1 + (_even(real) * (sides - 1)).floor()) / sides, _even(real))
    alike = (_even(real) * truth["alike"]).floor() / truth["alike"]
    angles = math.tau * (wrong * (_even(real) < WRONG_TURNS) + alike) + 0.12 * torch.randn_like(real)
    period = math.tau / truth["alike"]
    out = (angles + period / 2) % period - period / 2
    turns = 1j * up / (up.abs() + 1e-9) * torch.complex(angles.cos(), angles.sin())
    hidden = lot.hidden[at["scenes"], at["things"]] > HIDDEN
    return _crops(lot, at | {"places": places}, turns, STUDY) | {
        "answers": answers,
        "slants": torch.view_as_real(slant / turns),
        "level": (face == level)[:, 0].float(),
        "spoilt": torch.maximum(truth["askew"], hidden.float()),
        "upright": ((out.abs() < NEARLY_UPRIGHT) & (answers >= DIE)).float(),
        "turn": -out,
    }


def speller_batch(lot: Lot, count: int) -> Batch:
    """Marks as they lie in the scenes. A pyramid's are stretched upright, as the speller is shown them."""
    spots = lot.truth["spots"]
    middles, rights, downs = torch.view_as_complex(spots[..., 1:].unflatten(3, (3, 2)).contiguous()).unbind(3)
    legible = ((downs.abs() - 3) / 5).clamp(0, 1) * (lot.plain * (lot.hidden < HIDDEN))[..., None]
    legible = legible * torch.where(spots[..., 0] == NO_MARK, 0.25, 1)
    chosen = torch.multinomial(legible.flatten(), count, replacement=True)
    marks, middles, rights, downs = (one.flatten()[chosen] for one in (spots[..., 0], middles, rights, downs))
    wrong = (_even(marks) < WRONG_MARKS) & (marks < FIRST_PIPS)
    quarters = (4 * _even(marks)).floor() * (marks >= FIRST_PIPS)
    angles = 0.11 * torch.randn(count) + wrong * _even(marks, 0.6, math.tau - 0.6) + quarters * math.pi / 2
    growth, astray = 0.11 * torch.randn(count), _scatter(marks, 1) * _even(marks, 0.05, 0.22)
    # A small error in where a pyramid lies is a large one in how far its numerals are shortened.
    shortened = downs.abs() < 0.7 * rights.abs()
    downs = downs * (shortened * 0.15 * torch.randn(count)).exp() + rights * 0.04 * torch.randn(count)
    astray = torch.complex(astray.real, astray.imag * (1 + shortened))
    cos, sin = angles.cos() / growth.exp(), angles.sin() / growth.exp()
    rights, downs = cos * rights + sin * downs, cos * downs - sin * rights
    places = middles - astray.real * rights - astray.imag * downs
    scenes, ways = chosen // (THINGS * SPOTS), (rights * 2 / PATCH, downs * 2 / PATCH)
    return {
        "pictures": standard(lot.cut(scenes, places, ways, PATCH, torch.full_like(marks, SIDE))),
        "answers": torch.where(wrong, NO_MARK, marks).long(),
        "lie": torch.stack([astray.real, astray.imag, growth], 1),
    }


def _crops(lot: Lot, at: Batch, turns: Tensor, window: Window) -> Batch:
    scenes, things, places, sizes = at["scenes"], at["things"], at["places"], at["sizes"]
    tight = torch.where(_even(sizes) < 0.05, sizes * _even(sizes, 0.62, 0.9), SIDE)
    steps = turns * sizes * (2 * window.reach / window.side)
    shift = (lot.places[scenes, things] - places) / sizes / turns
    growth = (lot.truth["size"][scenes, things].clamp(min=1) / sizes).log()
    return {
        "pictures": standard(lot.cut(scenes, places, _ways(steps), window.side, tight)),
        "counts": (at["real"] >= 0).float(),
        "lie": torch.stack([shift.real, shift.imag, growth], 1) * (at["real"] > 0)[:, None],
    }


def _any_aim(slants: Tensor) -> Tensor:
    """What the reader will be told of the floor's slant: nearly the truth, a part of it, or nothing."""
    known = _even(slants, -0.5, 1.7).clamp(0, 1)
    aims = slants * known + _scatter(slants, 0.08)
    return aims / (aims.abs() / 0.7).clamp(min=1)
