"""Keeps the C library from hoarding freed memory, of which the smallest Pi has little."""

import ctypes
import platform

# From malloc.h.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8


def be_thrifty() -> None:
    """Call it before any thread starts, or they spread over many heaps, and each heap keeps its peak."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(M_ARENA_MAX, 2)
        mallopt(M_MMAP_THRESHOLD, 4_000_000)  # above a frame's size, so that frames reuse their memory
        mallopt(M_TRIM_THRESHOLD, 8_000_000)
