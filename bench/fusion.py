"""Times a recorded chain of five element-wise kernels, fused and unfused, and compares the bits of the results."""

import argparse
import hashlib
import os
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from tests.fusion.recording import Launch, record, replay
from tests.support.calls import call
from tests.support.environment import RELEASE, only_driver
from tests.support.opencl import shared_cl

FORMULAS = "x * 1.5f + 0.25f", "fabs(x - 1)", "sqrt(x)", "x * x * x", "fmin(x, 0.9f) + 0.01f"
SOURCE = "".join(
    f"kernel void k{n}(global float *to, global const float *from, int n) {{"
    f"int i = get_global_id(0); if (i < n) {{ float x = from[i]; to[i] = {formula}; }} }}"
    for n, formula in enumerate(FORMULAS)
)
# The arrays that the values pass through, and those that the application releases.
CHAINS = {
    "in place": ("aaaaaa", ""),
    "released intermediates": ("abcdef", "bcde"),
    "kept intermediates": ("abcdef", ""),
}


def measure(path: str, released: str, count: int, rounds: int) -> tuple[float, bytes]:
    """The median seconds of a replay, and a hash of the last array."""
    cl, values = shared_cl(), np.random.default_rng(0).random(count, np.float32)
    buffers = {name: cl.buffer(values) for name in set(path)}
    launches = [Launch(f"k{n}", (path[n + 1], path[n], np.int32(count)), count) for n in range(len(FORMULAS))]
    recording, times = record(cl, cl.build(SOURCE), buffers, launches), []
    for name in released:
        call("clReleaseMemObject", buffers[name])
    for _ in range(rounds + 1):
        start = time.perf_counter()
        replay(cl, recording)
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:]), hashlib.sha256(cl.read(buffers[path[-1]], values).data).digest()


def measure_apart(fuses: bool, *job: Any) -> tuple[float, bytes]:
    """Measures in a new process, since Keel reads its settings once."""
    os.environ["KEEL_FUSE"] = "always" if fuses else "0"
    with ProcessPoolExecutor(1) as process:
        return process.submit(measure, *job).result()


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.fusion", description=__doc__)
    parser.add_argument("--mib", type=int, default=256, help="the size of each array")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--driver", type=Path, default=RELEASE / "libkeel.so", metavar="LIBRARY")
    options, agree = parser.parse_args(), True
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(only_driver(options.driver, Path(scratch)))
        for name, chain in CHAINS.items():
            job = *chain, options.mib << 18, options.rounds
            (fused, bits), (apart, others) = measure_apart(True, *job), measure_apart(False, *job)
            agree &= bits == others
            times = f"{1e3 * fused:8.2f} ms fused,{1e3 * apart:8.2f} ms unfused: {apart / fused:.2f} times"
            print(f"{name:24}{times}, {'the same bits' if bits == others else 'DIFFERENT BITS'}")
    return not agree


if __name__ == "__main__":
    sys.exit(main())
