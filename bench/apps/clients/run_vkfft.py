"""Transforms of five shapes, by VkFFT or by SciPy on all cores. Usage: run_vkfft.py cpu|opencl OUTPUT"""

import sys
import time
from collections.abc import Callable

import numpy as np
import scipy.fft

# The shape of an array, and how many of its last axes are transformed.
CASES = ((512, 2048), 1), ((1000, 1000), 1), ((1024, 1024), 2), ((4, 360, 360), 2), ((96, 96, 96), 3)
REPEATS = 10


def on_opencl(data: np.ndarray, axes: int) -> tuple[Callable[[], object], np.ndarray]:
    import pyopencl as cl
    import pyopencl.array
    from pyvkfft.opencl import VkFFTApp

    queue = cl.CommandQueue(cl.create_some_context(interactive=False))
    source = pyopencl.array.to_device(queue, data)
    target = pyopencl.array.empty_like(source)
    plan = VkFFTApp(data.shape, data.dtype, queue, ndim=axes, inplace=False)

    def transform() -> None:
        plan.fft(source, target)
        queue.finish()

    transform()
    return transform, target.get()


def on_cpu(data: np.ndarray, axes: int) -> tuple[Callable[[], object], np.ndarray]:
    def transform() -> np.ndarray:
        return np.asarray(scipy.fft.fftn(data, axes=range(-axes, 0), workers=-1))

    return transform, transform()


def main(path: str, output: str) -> None:
    rng, values, seconds = np.random.default_rng(1), [], 0.0
    for shape, axes in CASES:
        data = rng.standard_normal((*shape, 2), np.float32).view(np.complex64)[..., 0]
        transform, result = (on_opencl if path == "opencl" else on_cpu)(data, axes)
        values.append(result.ravel()[::13].copy().view(np.float32) / np.float32(np.abs(result).mean()))
        start = time.perf_counter()
        for _ in range(REPEATS):
            transform()
        seconds += time.perf_counter() - start
    np.savez(output, values=np.concatenate(values), seconds=seconds)


main(*sys.argv[1:])
