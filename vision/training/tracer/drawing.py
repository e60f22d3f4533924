"""Compile the tracer, and draw scenes with it."""

import ctypes
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from coinbowl_vision.pictures import Array
from training.records import SIDE, declarations
from training.stock import Stock

SOURCE = Path(__file__).with_name("tracer.cpp")
COMPILER = (
    "c++ -std=c++17 -O3 -shared -fopenmp -fPIC -Wall -Wextra -march=native"
    " -fno-math-errno -fno-trapping-math -fassociative-math -fno-signed-zeros -ffinite-math-only"
)


def draw(stock: Stock, scenes: Array) -> Array:
    """For each pixel: blue, green and red from 0 to about 1, its numeral, and its thing from 1."""
    pixels = np.empty((len(scenes), SIDE, SIDE, 5), np.float32)
    arrays = stock.records, stock.tiles, stock.grounds, scenes, pixels
    _library().draw(*(array.ctypes for array in arrays), len(scenes))
    return pixels


@cache
def _library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "records.h").write_text(declarations())
        built = f"{folder}/tracer.so"
        subprocess.run([*COMPILER.split(), "-I", folder, "-o", built, SOURCE], check=True)
        return ctypes.CDLL(built)
