#!/usr/bin/env python3
"""How much faster the compute-bound kernels run on all processors than on one. See docs/benchmarks.md."""

import argparse
import os
import runpy
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import geometric_mean, median

import numpy as np

sys.dont_write_bytecode = True

from case import Case
from driver import Driver
from groups import checked_run
from rows import Row, save

HERE = Path(__file__).parent
COMPUTE_BOUND = "black_scholes", "hash", "haversine", "mandelbrot", "matmul_naive", "matmul_tiled", "nbody", "particles"
SAMPLE_S = 0.2


class OneThread(Driver):
    def environment(self, cache: str | None = None) -> dict[str, str]:
        return super().environment(cache) | {"KEEL_THREADS": "1"}


def speed_ups(pooled: Driver, single_threaded: list[Driver], name: str, case: Case, rounds: int) -> tuple[float, float]:
    """The speed-up of Keel's threads, and that of independent processes, which shows what the machine can deliver."""

    def load(driver: Driver) -> None:
        source = (HERE / f"kernels/{name}.cl").read_text()
        driver.call("load_kernels", source, case.options, case.launches, [it.out for it in case.expects])
        checked_run(driver, case.expects)

    with ThreadPoolExecutor(len(single_threaded)) as pool:
        list(pool.map(load, [pooled, *single_threaded]))
        repeats = 1 + int(SAMPLE_S / single_threaded[0].call("time", 1))
        threads, processes = [], []
        for turn in range(rounds):
            alone = single_threaded[turn % len(single_threaded)].call("time", repeats)
            threads.append(alone / pooled.call("time", repeats * len(single_threaded)))
            processes.append(sum(pool.map(lambda it: 1 / it.call("time", repeats), single_threaded)) * alone)
    return median(threads), median(processes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--driver", default=HERE.parent / "target/release/libkeel.so", metavar="LIBRARY")
    parser.add_argument("--size", type=int, default=4, help="multiplies the problem size")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--json", type=Path, metavar="FILE")
    parser.add_argument("kernels", nargs="*", default=COMPUTE_BOUND)
    options, cases = parser.parse_args(), runpy.run_path(str(HERE / "kernels/cases.py"))
    with tempfile.TemporaryDirectory(prefix="scaling-") as scratch:
        pooled = Driver(f"pooled={options.driver}", "cpu", scratch)
        single_threaded: list[Driver] = [
            OneThread(f"{it}={options.driver}", "cpu", scratch) for it in os.sched_getaffinity(0)
        ]
        print(f"{f'{len(single_threaded)} processors':16}{'threads':>10}{'processes':>10}")
        rows = []
        try:
            for name in options.kernels:
                case = cases[name](np.random.default_rng(0), options.size)
                rows.append(speed_ups(pooled, single_threaded, name, case, options.rounds))
                print(f"{name:16}", *(f"{it:9.1f}" for it in rows[-1]), flush=True)
        finally:
            for driver in [pooled, *single_threaded]:
                driver.stop()
        print(f"{'geomean':16}", *(f"{geometric_mean(it):9.1f}" for it in zip(*rows, strict=True)))
    shares = [{"threads": 1 / threads, "processes": 1 / processes} for threads, processes in rows]
    save(options.json, {"scaling": [Row.of(*it, unit="") for it in zip(options.kernels, shares, strict=True)]})


if __name__ == "__main__":
    main()
