"""Runs a trial of the CUDA form in this process, on whichever runtime its library was built for."""

import ctypes
import functools
import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tests.differential.trial import Launch, Trial, first_difference
from tests.support.cuda import CudaError, Driver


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


@functools.cache
def _loaded(path: Path) -> tuple[Driver, ctypes.c_void_p, dict[int, str]]:
    driver = Driver()
    names = re.findall(r"\.entry (_ZN9generated\d+n(\d+)1kE\w+)", path.with_suffix(".ptx").read_text())
    return driver, driver.new("cuModuleLoad", bytes(path)), {int(number): name for name, number in names}


def wrong_values_of_module(path: Path, number: int, trial: Trial) -> str | None:
    """The same through the driver API, for a module that lies beside its PTX."""
    driver, module, names = _loaded(path)

    def run(launch: Launch, arrays: list[NDArray[np.uint8]]) -> None:
        integers = map(ctypes.c_int, launch.arguments.values())
        driver.run(module, names[number], launch.groups, launch.local_size, *arrays, *integers)

    return first_difference(trial, run)
