"""Keep a pool of freshly drawn scenes, and cut from it each network's pictures, with the truth about them."""

import math
import os
from collections.abc import Iterator
from functools import cache
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.utils.data import DataLoader, Dataset

from coinbowl_vision.dice.networks import (
    COIN,
    DEPTH,
    DIE,
    EVENING,
    GLANCE,
    NEITHER,
    STRIDE,
    STUDY,
    USUAL,
    Window,
)
from coinbowl_vision.pictures import Array
from training.camera import between, blur, photograph, sometimes
from training.records import SIDE, THINGS
from training.scenes import TRUTH, any_scene
from training.stock import Stock
from training.tracer import calls as tracer

Batch = dict[str, Tensor]
FINDER_TILE = 64  # pixels that the finder is shown at once
MOST_WORKERS = 12  # that lay scenes out
WRONG_TURNS = 0.33  # the share of the reader's pictures
NEARLY_UPRIGHT = 0.3  # radians
FAINT = 0.07  # how often a die that can hardly be read is chosen, beside a plain one
HIDDEN, LOST = 0.12, 0.6  # of a face's marks: enough to spoil a die, and to leave it out


class Layouts(Dataset):  # type: ignore[misc]
    """Endless lots of scenes, as bytes for the tracer and numbers for the truth."""

    def __init__(self, stock: Stock, lot: int) -> None:
        self._stock, self._lot = stock, lot

    def __getitem__(self, seed: int) -> tuple[Array, Array]:
        luck = Random(seed)
        scenes, truths = zip(*(any_scene(luck, self._stock) for _ in range(self._lot)), strict=True)
        as_bytes = np.stack(scenes).view(np.uint8).reshape(self._lot, -1)
        return as_bytes, np.stack(truths).view(np.float32).reshape(self._lot, THINGS, -1)

    def lots(self, seed: int) -> Iterator[tuple[Array, Array]]:
        workers = min(MOST_WORKERS, (os.cpu_count() or 1) // 4 * 3)
        yield from (
            DataLoader(
                self,
                None,
                sampler=range(seed * 10**9, (seed + 1) * 10**9),
                num_workers=workers,
                collate_fn=tuple,
            )
        )


class Pool:
    """The newest scenes. Each `refresh` draws a lot in place of the oldest."""

    def __init__(self, stock: Stock, lots: int, lot: int, device: torch.device, seed: int) -> None:
        self._layouts, self._device, self._next = Layouts(stock, lot).lots(seed), device, 0
        records = stock.records.view(np.uint8)
        self._stock = [torch.from_numpy(part).to(device) for part in (records, stock.tiles, stock.grounds)]
        self.pictures = torch.zeros(lots * lot, SIDE, SIDE, 3, dtype=torch.uint8, device=device)
        self._truths = torch.zeros(lots * lot, THINGS, TRUTH.itemsize // 4, device=device)
        self.hidden = torch.ones(lots * lot, THINGS, device=device)
        self.truth = {name: _field(self._truths, name) for name in TRUTH.names or ()}
        self.places = torch.zeros_like(self.hidden, dtype=torch.complex64)
        self.plain = torch.zeros_like(self.hidden)
        self.sorts = torch.zeros_like(self.hidden)

    def refresh(self) -> None:
        scenes, truths = map(self._send, next(self._layouts))
        rows = slice(self._next, self._next + len(scenes))
        self._next = rows.stop % len(self.pictures)
        drawn = tracer.draw(self._stock, scenes)
        photos = photograph(drawn[..., :3].permute(0, 3, 1, 2).contiguous()).permute(0, 2, 3, 1)
        self.pictures[rows] = 255 * photos + 0.5
        self.plain[rows] = _plainness(photos, drawn[..., 3] > 0, drawn[..., 4].long())
        self._truths[rows] = truths
        self.places[rows] = torch.complex(*_field(truths, "place").unbind(2))
        self.sorts[rows] = _field(truths, "answers")[..., 0].clamp(max=DIE)
        probes = _field(truths, "probes").round()
        x, y = probes.clamp(0, SIDE - 1).long().unbind(3)
        owners = drawn[..., 4].flatten(1).gather(1, (y * SIDE + x).flatten(1)).view_as(x)
        shows = (owners == torch.arange(1, THINGS + 1, device=x.device)[:, None]) & _in_scene(probes).all(3)
        self.hidden[rows] = 1 - shows.float().mean(2) * (_field(truths, "size") > 0)

    def _send(self, numbers: Array) -> Tensor:
        """From pinned memory, so as not to wait for the card to finish its work."""
        tensor = torch.from_numpy(numbers)
        return tensor.pin_memory().cuda(non_blocking=True) if self._device.type == "cuda" else tensor

    def some(self, count: int, weights: Tensor) -> tuple[Tensor, Tensor]:
        """Things that are in view, each as its scene and its number in that."""
        ends = (weights * (self.hidden < LOST)).flatten().double().cumsum(0)
        chosen = torch.searchsorted(ends, torch.rand(count, device=ends.device).clamp(min=1e-9) * ends[-1])
        return chosen // THINGS, chosen % THINGS

    def cut(self, scenes: Tensor, places: Tensor, steps: Tensor, side: int, tight: Tensor) -> Tensor:
        """`steps` go from a pixel to the next on its right. The picture ends `tight` from the place."""
        # Now and then a photo has been resized out of shape.
        oval = _scatter(places, 0.012) + _scatter(places, 0.07) * (_even(places) < 0.12)
        across, down = steps + oval * steps.conj(), 1j * (steps - oval * steps.conj())
        middle = torch.view_as_real(places)
        bounds = ((middle + way * tight[:, None]).clamp(0, SIDE - 1) for way in (-1, 1))
        ways = map(torch.view_as_real, (across, down))
        return tracer.cut(self.pictures, torch.cat([scenes[:, None], middle, *ways, *bounds], 1), side)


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


def _field(truths: Tensor, name: str) -> Tensor:
    dtype, offset = np.dtype(TRUTH).fields[name][:2]  # type: ignore[index]
    return truths[..., offset // 4 : (offset + dtype.itemsize) // 4].view(*truths.shape[:2], *dtype.shape)


def _in_scene(pixels: Tensor) -> Tensor:
    return (pixels >= 0) & (pixels < SIDE)


def _even(like: Tensor, low: float = 0, high: float = 1) -> Tensor:
    return torch.empty(len(like), device=like.device).uniform_(low, high)


def _scatter(like: Tensor, spread: float) -> Tensor:
    return torch.view_as_complex(spread * torch.randn(len(like), 2, device=like.device))


def _any_turn(like: Tensor) -> Tensor:
    angles = _even(like, 0, math.tau)
    return torch.complex(angles.cos(), angles.sin())


def finder_batch(pool: Pool, count: int) -> Batch:
    scenes, things = pool.some(count, torch.where(pool.sorts == DIE, pool.plain, 0.5) * pool.truth["size"])
    # Now and then the dice are too large or too small, as they are in most of the finder's looks.
    zoom = torch.where(_even(scenes) < 0.72, _even(scenes, -0.45, 0.45), _even(scenes, -1.4, 0.8)).exp()
    steps = pool.truth["size"][scenes, things] / USUAL * zoom * _any_turn(scenes)
    middles = pool.places[scenes, things] + _scatter(scenes, FINDER_TILE / 4) * steps
    middles = torch.view_as_complex(torch.view_as_real(middles).clamp(0.2 * SIDE, 0.8 * SIDE))
    tiles = pool.cut(scenes, middles, steps, FINDER_TILE, torch.full_like(zoom, SIDE))
    detail = (pictures := _recoloured(tiles)) - _evened(pictures)

    cells = (torch.arange(FINDER_TILE // STRIDE, device=zoom.device) + 0.5) * STRIDE - FINDER_TILE / 2
    places = (pool.places[scenes] - middles[:, None]) / steps[:, None]
    offsets = places[..., None, None] - (cells + 1j * cells[:, None])
    sizes = (pool.truth["size"][scenes] / steps.abs()[:, None]).clamp(min=0.01)[..., None, None]
    is_die = (pool.sorts[scenes] == DIE)[..., None, None]
    growth, apart = (sizes / USUAL).log(), offsets.abs() / sizes
    shows = (pool.hidden[scenes] < LOST) & (pool.plain[scenes] > FAINT)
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
    means = _box(pictures.device)
    return means @ pictures @ means.T


@cache
def _box(device: torch.device) -> Tensor:
    """OpenCV's blur along one axis of a tile, as a matrix."""
    padded = functional.pad(torch.eye(FINDER_TILE, device=device)[None], [EVENING // 2] * 2, "reflect")
    return functional.avg_pool1d(padded, EVENING, 1)[0].T.contiguous()


def things_at(pool: Pool, count: int, astray: float, coins: float) -> Batch:
    """Places at which a die or a coin lies, though not quite there or of that size."""
    large_enough = ((pool.truth["size"] - 12) / 22).clamp(0, 1)
    scenes, things = pool.some(
        count, ((pool.sorts == DIE) * pool.plain + 0.8 * coins * (pool.sorts == COIN)) * large_enough
    )
    astray_each = astray * _even(scenes, 0.3, 1.4)
    shift = _scatter(scenes, 1) * astray_each
    growth = (1.5 * astray_each * torch.randn_like(astray_each)).clamp(-0.45, 0.45)
    sizes = pool.truth["size"][scenes, things] / growth.exp()
    places = pool.places[scenes, things] - shift * sizes
    return {
        "scenes": scenes,
        "things": things,
        "places": places,
        "sizes": sizes,
        "real": torch.ones_like(sizes),
    }


def nothing_at(pool: Pool, count: int) -> Batch:
    """A decoy or a part of one, a pip or a numeral, the gap beside a die, a heap, a tray, or anywhere."""
    scenes, things = pool.some(
        count, pool.truth["size"] * (1 + 5 * (pool.sorts == NEITHER) + (pool.sorts == COIN))
    )
    size, place = pool.truth["size"][scenes, things], pool.places[scenes, things]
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
    which = torch.randint(len(choices), (1, count), device=size.device)
    places, sizes = (torch.stack(column).gather(0, which)[0] for column in zip(*choices, strict=True))
    return _empty(pool, scenes, places, sizes)


def mistaken_at(pool: Pool, tiles: Batch, said: Tensor) -> Batch:
    """The two places in each tile at which the finder most wrongly saw a die."""
    odds = said[:, :1] - 99 * (functional.max_pool2d(tiles["heat"], 3, 1, 1) > 0.3)
    peaks = torch.where(odds == functional.max_pool2d(odds, 3, 1, 1), odds, -99).flatten(1).topk(2).indices
    places, growth = (values.flatten(1).gather(1, peaks) for values in (tiles["cells"], said[:, 3]))
    sizes = tiles["sizes"][:, None] * growth.clamp(-0.5, 0.5).exp()
    return _empty(pool, tiles["scenes"].repeat_interleave(2), places.flatten(), sizes.flatten())


def _empty(pool: Pool, scenes: Tensor, places: Tensor, sizes: Tensor) -> Batch:
    things, others = torch.zeros_like(scenes), pool.truth["size"][scenes].clamp(min=0.01)
    near = (pool.places[scenes] - places[:, None]).abs() < 0.45 * others
    taken = (near & ((sizes[:, None] / others).log().abs() < 0.55) & (pool.sorts[scenes] != NEITHER)).any(1)
    # Where a thing does lie after all, the truth is neither that nor nothing, so the place does not count.
    return {"scenes": scenes, "things": things, "places": places, "sizes": sizes, "real": -taken.float()}


def joined(*batches: Batch) -> Batch:
    return {name: torch.cat([batch[name] for batch in batches]) for name in batches[0]}


def sorter_batch(pool: Pool, at: Batch) -> Batch:
    sorts = pool.sorts[at["scenes"], at["things"]] * (at["real"] > 0)
    return _crops(pool, at, _any_turn(sorts), GLANCE) | {"answers": sorts.long()}


def reader_batch(pool: Pool, at: Batch) -> Batch:
    """Each picture is centred near one face. Most are turned so that its numeral is nearly upright."""
    truth = {name: values[at["scenes"], at["things"]] for name, values in pool.truth.items()}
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
    sides = torch.randint(2, 6, real.shape, device=real.device)
    wrong = torch.where(_even(real) < 0.5, (1 + (_even(real) * (sides - 1)).floor()) / sides, _even(real))
    alike = (_even(real) * truth["alike"]).floor() / truth["alike"]
    angles = math.tau * (wrong * (_even(real) < WRONG_TURNS) + alike) + 0.12 * torch.randn_like(real)
    period = math.tau / truth["alike"]
    out = (angles + period / 2) % period - period / 2
    turns = 1j * up / (up.abs() + 1e-9) * torch.complex(angles.cos(), angles.sin())
    hidden = pool.hidden[at["scenes"], at["things"]] > HIDDEN
    return _crops(pool, at | {"places": places}, turns, STUDY) | {
        "answers": answers,
        "slants": torch.view_as_real(slant / turns),
        "level": (face == level)[:, 0].float(),
        "spoilt": torch.maximum(truth["askew"], hidden.float()),
        "upright": ((out.abs() < NEARLY_UPRIGHT) & (answers >= DIE)).float(),
        "turn": -out,
    }


def _crops(pool: Pool, at: Batch, turns: Tensor, window: Window) -> Batch:
    scenes, things, places, sizes = at["scenes"], at["things"], at["places"], at["sizes"]
    tight = torch.where(_even(sizes) < 0.05, sizes * _even(sizes, 0.62, 0.9), SIDE)
    steps, margin = turns * sizes * (2 * window.reach / window.side), window.side // 4
    pictures = _recoloured(pool.cut(scenes, places, steps, window.side, tight))
    spread, mean = torch.std_mean(pictures[..., margin:-margin, margin:-margin], (1, 2, 3), keepdim=True)
    shift = (pool.places[scenes, things] - places) / sizes / turns
    growth = (pool.truth["size"][scenes, things].clamp(min=1) / sizes).log()
    return {
        "pictures": (pictures - mean) / (spread + 8),
        "counts": (at["real"] >= 0).float(),
        "lie": torch.stack([shift.real, shift.imag, growth], 1) * (at["real"] > 0)[:, None],
    }


def _any_aim(slants: Tensor) -> Tensor:
    """What the reader will be told of the floor's slant: nearly the truth, a part of it, or nothing."""
    known = _even(slants, -0.5, 1.7).clamp(0, 1)
    aims = slants * known + _scatter(slants, 0.08)
    return aims / (aims.abs() / 0.7).clamp(min=1)


def _recoloured(cut: Tensor) -> Tensor:
    """So that a scene looks different each time that it is used. From 0 to 255."""
    pictures = cut.permute(0, 3, 1, 2).contiguous()
    pictures = torch.lerp(pictures, pictures.roll(1, 1), sometimes(0.25, pictures))
    pictures = torch.lerp(pictures, pictures.flip(1), sometimes(0.25, pictures))
    pictures[::6] = blur(pictures[::6], between(0.3, 1, pictures[::6]))
    return pictures.mul_(between(0.7, 1.1, pictures) * between(0.92, 1.08, pictures, 3))
