"""Call the tracer with tensors, on the device that they are on."""

import ctypes

import torch
from torch import Tensor

from training.records import SIDE
from training.tracer.compiling import library


def draw(stock: list[Tensor], scenes: Tensor) -> Tensor:
    """For each pixel: blue, green and red from 0 to about 1, its numeral, and its thing from 1.

    The stock is the moulds, their tiles and the grounds.
    """
    pixels = torch.empty(len(scenes), SIDE, SIDE, 5, device=scenes.device)
    _call("draw", [*stock, scenes, pixels], len(scenes))
    return pixels


def cut(pictures: Tensor, views: Tensor, side: int) -> Tensor:
    """For each pixel: blue, green and red from 0 to 255."""
    pixels = torch.empty(len(views), side, side, 3, device=views.device)
    _call("cut", [pictures, views.contiguous(), pixels], len(views), side)
    return pixels


def _call(name: str, tensors: list[Tensor], *numbers: int) -> None:
    pointers = [ctypes.c_void_p(tensor.data_ptr()) for tensor in tensors]
    if error := library(tensors[0].device.type)[name](*pointers, *numbers):
        raise RuntimeError(f"The tracer failed with CUDA's error {error}.")
