"""The types with which a kernel set's cases.py describes launches and their expected results."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Shape = int | tuple[int, ...]


@dataclass(eq=False)
class Out:
    """A buffer that the kernels write. It holds 0xFF bytes (NaN, -1) beforehand."""

    shape: Shape
    dtype: type[np.generic] = np.float32


@dataclass(eq=False)
class Image:
    """A read-only RGBA image2d_t, from a uint8 array of (height, width, 4)."""

    pixels: Array


Argument = Array | Out | Image | int | float


@dataclass
class Launch:
    """One enqueue. Arguments: arrays (inputs), Out, Image, int (32 bits) or float (32 bits)."""

    kernel: str
    global_size: tuple[int, ...]
    local_size: tuple[int, ...] | None  # None leaves it to the driver
    args: list[Argument]


@dataclass
class Expect:
    """The expected contents of `out`, or of `out[at]` where a whole reference would be too slow."""

    out: Out
    want: Array
    at: Array | None = None
    rtol: float = 0.0
    atol: float = 0.0
    outliers: float = 0.0  # share that may differ, where one rounding can flip a branch

    def mismatch(self, got: Array) -> str | None:
        """Says what is wrong with `got`, or returns None."""
        if got.dtype.kind == "f" and not np.isfinite(got).all():
            return "unwritten or non-finite values"
        if self.at is not None:
            got = got[self.at]
        if self.rtol or self.atol:
            bad = np.abs(got - self.want) > self.atol + self.rtol * np.abs(self.want)
        else:
            bad = got != self.want
        if np.count_nonzero(bad) <= self.outliers * bad.size:
            return None
        first = np.flatnonzero(bad)[0]
        return (
            f"{np.count_nonzero(bad)} of {bad.size} values wrong, first {got.flat[first]} for {self.want.flat[first]}"
        )


@dataclass
class Case:
    """Launches that are timed together. Running them again must give the same outputs."""

    launches: list[Launch]
    expects: list[Expect]
    options: str = ""


def uniform(rng: np.random.Generator, shape: Shape, low: float = 0.0, high: float = 1.0) -> Array:
    values = rng.random(shape, dtype=np.float32)
    values *= high - low
    values += low
    return values


def sample(rng: np.random.Generator, n: int, count: int) -> Array:
    """Up to about `count` random indices below n, always with the first and the last."""
    if n <= count:
        return np.arange(n)
    return np.unique(np.r_[0, n - 1, rng.integers(n, size=count)])


def side(base: int, size: int, dims: int) -> int:
    """The edge, a multiple of 64, of a `dims`-dimensional grid `size` times as large as base's."""
    return 64 * round(base * math.pow(size, 1 / dims) / 64)
