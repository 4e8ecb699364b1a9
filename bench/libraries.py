"""Times SGEMM through cuBLAS beside numpy's OpenBLAS, and cuFFT beside scipy.fft, each on all cores."""

import argparse
import functools
import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import scipy.fft

from tests.libraries.binding import TYPES, Device, Library, Way, close, on_host, random
from tests.support.environment import RELEASE

# The sizes are m, n and k.
PRODUCTS = [
    *(((1024, 1024, 1024), it) for it in ("NN", "NT", "TN", "TT")),
    ((256, 256, 256), "NN"),
    ((2048, 2048, 2048), "NN"),
    ((3072, 256, 768), "TN"),
    ((768, 3072, 256), "NT"),
    *(((4096, n, 1024), it) for n in (1, 4, 16, 64) for it in ("NN", "TN")),
    ((16, 4096, 1024), "TN"),
    ((16, 4096, 1024), "NT"),
    ((64, 64, 16384), "TN"),
]
# The kind, the batch and the shape.
TRANSFORMS = [
    ("C2C", 2048, (1024,)),
    ("Z2Z", 1024, (1000,)),
    ("C2C", 1, (1 << 20,)),
    ("C2C", 512, (1009,)),
    ("C2C", 1, (1024, 1024)),
    ("C2C", 1, (128, 128, 128)),
    ("R2C", 2048, (1024,)),
    ("R2C", 1, (1024, 1024)),
    ("C2R", 1, (1024, 1024)),
    ("D2Z", 1, (96, 96, 96)),
]
LEAST_SPEED, MOST_TIME = 0.85, 1.2
# Idle threads spin for a while, and would slow the other library.
PAUSE_SECONDS = 0.15

# A case's name, then Keel's call and the other library's.
Case = tuple[str, Callable[[], object], Callable[[], object]]


def products(device: Device) -> Iterator[Case]:
    blas = Library(device, "blas", Way())
    blas.handle = blas("Create", ...)
    blas("SetStream", device.stream.value)
    for (m, n, k), ops in PRODUCTS:
        a, b, c = (
            np.asarray(random(np.float32, *size), order="F" if op == "N" else "C")
            for size, op in zip([(m, k), (k, n), (m, n)], ops + "N", strict=True)
        )
        first, second, third = ((it, it.shape[op == "T"]) for it, op in zip((a, b, c), ops + "N", strict=True))
        arguments = "OP_" + ops[0], "OP_" + ops[1], m, n, k, np.float32(1), *first, *second, np.float32(0), *third
        blas.run("Sgemm", *arguments)
        close(c, a @ b)
        yield f"{m} x {n} x {k} {ops}", blas.prepare("Sgemm", arguments), functools.partial(np.matmul, a, b, out=c)


def transforms(device: Device) -> Iterator[Case]:
    fft = Library(device, "fft", Way())
    for kind, count, shape in TRANSFORMS:
        axes, values = list(range(1, len(shape) + 1)), random(TYPES[kind[0].replace("R", "S")], count, *shape)
        function = scipy.fft.rfftn if kind[0] in "RD" else scipy.fft.fftn
        if kind == "C2R":
            values, function = scipy.fft.rfftn(values.real), functools.partial(scipy.fft.irfftn, norm="forward")
        peer = functools.partial(function, values, axes=axes, workers=len(os.sched_getaffinity(0)))
        plan = fft("PlanMany", ..., len(shape), on_host(shape, np.int32), 0, 1, 0, 0, 1, 0, kind, count)
        fft("SetStream", plan, device.stream.value)
        arguments = plan, values, (result := 0 * peer()), *[-1] * (kind[0] == kind[2])
        fft.run("Exec" + kind, *arguments)
        close(result, peer())
        yield f"{kind} {count} of {' x '.join(map(str, shape))}", fft.prepare("Exec" + kind, arguments), peer


def best_times(
    device: Device, calls: list[Callable[[], object]], rounds: int, clock: Callable[[], float]
) -> list[float]:
    """In milliseconds. The calls take turns, so that both meet the same load."""
    best = [np.inf] * len(calls)
    for index, call in list(enumerate(calls)) * rounds:
        time.sleep(PAUSE_SECONDS)
        for _ in range(8):
            start = clock()
            call()
            device.call("StreamSynchronize", device.stream)
            best[index] = min(best[index], 1e3 * (clock() - start))
    return best


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=RELEASE, metavar="DIR", help="the folder that holds libkeel.so")
    parser.add_argument("--rounds", type=int, default=4, help="each has eight calls")
    parser.add_argument("--only", choices=["sgemm", "fft"])
    parser.add_argument("--cpu-time", action="store_true", help="for a busy machine, with `taskset` for one core")
    options = parser.parse_args()
    clock = time.process_time if options.cpu_time else time.perf_counter
    os.environ["KEEL_DEVICES"] = "cpu"
    device, is_met = Device(options.build.resolve()), True
    for title, peer, cases in ("sgemm", "OpenBLAS", products), ("fft", "SciPy", transforms):
        if options.only not in (None, title):
            continue
        print(f"{title:28} {'Keel, ms':>10} {peer:>10} {'speed' if title == 'sgemm' else 'time':>7}")
        for name, *calls in cases(device):
            own, other = best_times(device, calls, options.rounds, clock)
            ratio, holds = (
                (other / own, other >= LEAST_SPEED * own)
                if title == "sgemm"
                else (own / other, own <= MOST_TIME * other)
            )
            print(f"{name:28} {own:10.2f} {other:10.2f} {ratio:7.2f}{'' if holds else '  missed'}", flush=True)
            is_met &= holds
    return is_met


if __name__ == "__main__":
    sys.exit(not main())
