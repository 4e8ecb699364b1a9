"""Runs a trial of the CUDA form in this process, on whichever runtime its library was built for."""

import ctypes
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tests.differential.trial import Launch, Trial, first_difference


class CudaError(Exception):
    """A call of the runtime failed."""


def wrong_values(library: Path, number: int, trial: Trial) -> str | None:
    """Says where the first launch that is wrong differs. `number` is the kernel's in the library."""
    launch_kernel = ctypes.CDLL(str(library)).launch_kernel
    launch_kernel.restype = ctypes.c_char_p

    def run(launch: Launch, arrays: list[NDArray[np.uint8]]) -> None:
        shape = (ctypes.c_uint * 6)(*(*launch.groups, 1, 1)[:3], *(*launch.local_size, 1, 1)[:3])
        buffers = (ctypes.c_void_p * len(arrays))(*(array.ctypes.data for array in arrays))
        sizes = (ctypes.c_size_t * len(arrays))(*(array.size for array in arrays))
        integers = (ctypes.c_int * len(launch.arguments))(*launch.arguments.values())
        if error := launch_kernel(number, shape, len(arrays), buffers, sizes, len(integers), integers):
            raise CudaError(error.decode())

    return first_difference(trial, run)
