"""Compile the tracer for the graphics card, or for the processor."""

import ctypes
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from training.records import declarations

SOURCE = Path(__file__).with_name("tracer.cpp")
COMPILERS = {
    "cuda": "nvcc -x cu -arch=native --use_fast_math -Xcompiler -fPIC",
    "cpu": "c++ -fopenmp -fPIC -Wall -Wextra -march=native -fno-math-errno -fno-trapping-math"
    " -fassociative-math -fno-signed-zeros -ffinite-math-only",
}


@cache
def library(device: str) -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "records.h").write_text(declarations())
        built = f"{folder}/tracer.so"
        flags = ["-std=c++17", "-O3", "-shared", "-I", folder, "-o", built]
        subprocess.run([*COMPILERS[device].split(), *flags, SOURCE], check=True)
        return ctypes.CDLL(built)
