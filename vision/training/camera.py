"""What a cheap camera does to a stack of pictures, each differently. Their values go from 0 to 1."""

import math
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional


def between(low: float, high: float, like: Tensor, channels: int = 1) -> Tensor:
    """A random number for each picture."""
    return torch.empty(len(like), channels, 1, 1).uniform_(low, high)


def sometimes(share: float, like: Tensor) -> Tensor:
    return (between(0, 1, like) < share).float()


def photograph(scenes: Tensor) -> Tensor:
    """Uneven light and shadows, then the lens, the sensor, and the camera's own improvements."""
    light = 1 + _blotches(scenes, 3) * between(0, 0.18, scenes)
    shadow = (_blotches(scenes, 4) * between(3, 30, scenes) - 3).clamp(0, 1)
    light = light * (1 - sometimes(0.25, scenes) * between(0.15, 0.6, scenes) * shadow)
    exposure = between(0.75, 1.2, scenes) * between(-0.7, 0.5, scenes).mul(sometimes(0.35, scenes)).exp()
    pictures = scenes * light * exposure * between(0.88, 1.12, scenes, 3)
    pictures = blur(pictures, 0.25 + 0.9 * between(0, 1, scenes) ** 3)
    grain = 0.6 * torch.randn_like(pictures)
    grain = torch.lerp(grain, grain[:, :1], between(0, 1, scenes))
    pictures = pictures + grain * (0.004 + 0.035 * between(0, 1, scenes) ** 4)
    sharper = sometimes(0.35, scenes) * between(0.3, 1.5, scenes)
    pictures = pictures + sharper * (pictures - blur(pictures, between(0.8, 2, scenes)))
    grey = pictures.mean(1, keepdim=True)
    colourful = (1 - sometimes(0.07, scenes)) * between(-0.35, 0.5, scenes).exp()
    pictures = torch.lerp(grey, pictures, colourful).clamp(0, 1) ** between(0.75, 1.5, scenes)
    veil = sometimes(0.3, scenes) * between(-0.12, 0.3, scenes)
    return _packed((veil + (1 - 1.3 * veil) * pictures).clamp(0, 1)).clamp(0, 1)


def blur(pictures: Tensor, sigmas: Tensor) -> Tensor:
    count, channels, height, width = pictures.shape
    bell = (-((torch.arange(-4, 5) / sigmas) ** 2) / 2).exp()
    bell = (bell / bell.sum(3, keepdim=True)).repeat_interleave(channels, 0)
    planes = functional.pad(pictures.reshape(1, -1, height, width), (4, 4, 4, 4), "replicate")
    for kernel in (bell, bell.mT):
        planes = functional.conv2d(planes, kernel, groups=count * channels)
    return planes.reshape(pictures.shape)


def _blotches(like: Tensor, across: int) -> Tensor:
    coarse = torch.randn(len(like), 1, across, across)
    return functional.interpolate(coarse, like.shape[2:], mode="bicubic")


def _packed(pictures: Tensor) -> Tensor:
    """As JPEG and video do: colour at half the resolution, and the fine waves in each block rounded off."""
    count, _, height, width = pictures.shape
    grey = 0.11 * pictures[:, :1] + 0.59 * pictures[:, 1:2] + 0.3 * pictures[:, 2:]
    colour = functional.interpolate(
        functional.avg_pool2d(pictures - grey, 2), scale_factor=2, mode="bilinear"
    )
    waves, fineness = _waves()
    blocks = grey.reshape(count, height // 8, 8, width // 8, 8).transpose(2, 3)
    steps = fineness * (0.001 + 0.014 * between(0, 1, pictures) ** 2)[..., None]
    blocks = waves.T @ ((waves @ blocks @ waves.T / steps).round() * steps) @ waves
    return blocks.transpose(2, 3).reshape(grey.shape) + colour


@cache
def _waves() -> tuple[Tensor, Tensor]:
    steps = torch.arange(8.0)
    waves = torch.cos(steps[:, None] * (steps + 0.5) * math.pi / 8)
    return waves / waves.norm(dim=1, keepdim=True), 2 + steps + steps[:, None]
