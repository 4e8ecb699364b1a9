"""A kernel's source with its launches and their right results: all that a driver's process needs, and a repro."""

import math
import random
from dataclasses import dataclass
from typing import Literal

import numpy as np

from tests.support.calls import ClError, call
from tests.support.opencl import CL3, shared_cl

Fill = Literal["zeros", "bits", "floats"]
MODERATE_EXPONENTS = bytes([0x3F, 0x40, 0xBF, 0xC0]) * 64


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
    source: str
    buffers: list[Buffer]
    launches: list[tuple[Launch, Changes]]


def changes(buffer: Buffer, after: bytes | bytearray) -> dict[int, str]:
    size = buffer.element_size
    differs = np.frombuffer(buffer.contents(), f"V{size}") != np.frombuffer(after, f"V{size}")
    edges = (np.flatnonzero(np.diff(differs, prepend=False, append=False)) * size).tolist()
    return {start: after[start:end].hex() for start, end in zip(edges[::2], edges[1::2], strict=True)}


def wrong_values(trial: Trial) -> str | None:
    """Runs a trial on this process's driver, and says where the first launch that is wrong differs."""
    cl = shared_cl()
    cl.messages.clear()
    kernel = cl.kernel(trial.source, f"{CL3} -w -cl-fp32-correctly-rounded-divide-sqrt")
    try:
        for launch, wanted in trial.launches:
            arrays = [np.frombuffer(buffer.contents(), np.uint8).copy() for buffer in trial.buffers]
            scalars = map(np.int32, launch.arguments.values())
            cl.run(kernel, launch.global_size, launch.local_size, *arrays, *scalars, offset=launch.offset)
            for buffer, array in zip(trial.buffers, arrays, strict=True):
                if difference := _difference(buffer, array.tobytes(), wanted.get(buffer.name, {})):
                    return f"{launch}: {difference}"
    except ClError as error:
        error.add_note("\n".join(cl.messages))
        raise
    finally:
        call("clReleaseKernel", kernel)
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
