"""A kernel's source with its launches and their right results: all that a driver's process needs, and a repro."""

import math
import os
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from tests.differential.language.dialect import Language

Fill = Literal["zeros", "bits", "floats", "extremes"]
MODERATE_EXPONENTS = bytes([0x3F, 0x40, 0xBF, 0xC0]) * 64
_EDGES = [2.0**bits * factor for bits in (31, 32, 63, 64) for factor in (1, 1 - 2**-24)]
EXTREMES = [math.nan, 0.0] + [
    sign * size for sign in (1, -1) for size in (0.5, 3.0, 300.5, 1e10, 1e30, math.inf, *_EDGES)
]
"""Floating-point numbers in and beyond the ranges of the integer types."""
MOST_CANDIDATES = 15 if os.environ.get("KEEL_DEVICES") == "gpu" else 12
"""A search has no more candidates than this for one variant."""


@dataclass(frozen=True)
class Buffer:
    name: str
    size: int
    element_size: int
    first_index: int
    fill: Fill

    def contents(self) -> bytes:
        """What it holds before a launch. With `floats`, every float and double is finite and not far from 1."""
        if self.fill == "zeros":
            return bytes(self.size)
        if self.fill == "extremes":
            numbers = random.Random(self.name).choices(EXTREMES, k=self.size // self.element_size)
            return np.array(numbers, f"f{self.element_size}").tobytes()
        data = bytearray(random.Random(self.name).randbytes(self.size))
        if self.fill == "floats":
            data[3::4] = data[3::4].translate(MODERATE_EXPONENTS)
        return bytes(data)


@dataclass(frozen=True)
class Launch:
    local_size: tuple[int, ...]
    groups: tuple[int, ...]
    offset: tuple[int, ...]
    arguments: dict[str, int]

    @property
    def global_size(self) -> tuple[int, ...]:
        return tuple(size * count for size, count in zip(self.local_size, self.groups, strict=True))

    @property
    def items(self) -> int:
        return math.prod(self.global_size)


Changes = dict[str, dict[int, str]]
"""For each buffer that a launch changes: the runs of new bytes, in hexadecimal, by their offsets."""


@dataclass(frozen=True)
class Trial:
    language: Language
    source: str
    buffers: list[Buffer]
    launches: list[tuple[Launch, Changes]]


def changes(buffer: Buffer, after: bytes | bytearray) -> dict[int, str]:
    size = buffer.element_size
    differs = np.frombuffer(buffer.contents(), f"V{size}") != np.frombuffer(after, f"V{size}")
    edges = (np.flatnonzero(np.diff(differs, prepend=False, append=False)) * size).tolist()
    return {start: after[start:end].hex() for start, end in zip(edges[::2], edges[1::2], strict=True)}


Launcher = Callable[[Launch, list[NDArray[np.uint8]]], object]
"""Runs a launch on these buffers, which it updates."""


def first_difference(trial: Trial, run: Launcher) -> str | None:
    """Says where the first launch that is wrong differs."""
    repeats = MOST_CANDIDATES if os.environ.get("KEEL_SEARCH") == "always" else 0
    for launch, wanted in trial.launches + trial.launches[-1:] * repeats:
        arrays = [np.frombuffer(buffer.contents(), np.uint8).copy() for buffer in trial.buffers]
        run(launch, arrays)
        for buffer, array in zip(trial.buffers, arrays, strict=True):
            if difference := _difference(buffer, array.tobytes(), wanted.get(buffer.name, {})):
                return f"{launch}: {difference}"
    return None


def _difference(buffer: Buffer, got: bytes, runs: dict[int, str]) -> str | None:
    want, size = bytearray(buffer.contents()), buffer.element_size
    for start, text in runs.items():
        want[start : start + len(text) // 2] = bytes.fromhex(text)
    if got == want:
        return None
    wrong = [at for at in range(0, buffer.size, size) if got[at : at + size] != want[at : at + size]]
    shown = (
        f"{buffer.name}[{at // size + buffer.first_index}] is 0x{got[at : at + size][::-1].hex()}, "
        f"not 0x{want[at : at + size][::-1].hex()}"
        for at in wrong[:4]
    )
    return f"{len(wrong)} wrong: {'; '.join(shown)}"
