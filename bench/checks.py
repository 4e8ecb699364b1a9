#!/usr/bin/env python3
"""Measures the time and memory that `keel check` adds to the benchmark kernels. See docs/benchmarks.md."""

import argparse
import dataclasses
import re
import runpy
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

import numpy as np

sys.dont_write_bytecode = True

from case import Case, Launch
from driver import Driver
from groups import checked_run

HERE = Path(__file__).parent
CHECKS = "off", "bounds", "all"
INTERPRETED = "triad", "reduce", "black_scholes", "haversine", "hash", "particles"
SHRINK = 16
"""An interpreter runs only this fraction of each range."""


class Checked(Driver):
    """Keel, under the value of KEEL_CHECK that is its name."""

    def environment(self, cache: str | None = None) -> dict[str, str]:
        return super().environment(cache) | {"KEEL_CHECK": self.name}


def load(driver: Driver, name: str, case: Case, launches: list[Launch]) -> None:
    """Loads the kernel into a new process, so that the memory measured is this kernel's alone."""
    driver.start()
    source = (HERE / f"kernels/{name}.cl").read_text()
    driver.call("load_kernels", source, case.options, launches, [it.out for it in case.expects])


def seconds_and_bytes(driver: Driver, name: str, case: Case) -> tuple[float, int]:
    load(driver, name, case, case.launches)
    checked_run(driver, case.expects)
    seconds = min(driver.call("time", 1) for _ in range(2))
    assert driver.process
    [kib] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{driver.process.pid}/status").read_text())
    driver.stop()
    return seconds, int(kib) << 10


def shrunk_seconds(driver: Driver, name: str, case: Case, runs: int) -> float:
    load(
        driver,
        name,
        case,
        [dataclasses.replace(it, global_size=(it.global_size[0] // SHRINK,)) for it in case.launches],
    )
    seconds: float = min(driver.call("time", 1) for _ in range(runs))
    driver.stop()
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--driver", default=HERE.parent / "target/release/libkeel.so", metavar="LIBRARY")
    parser.add_argument("--oclgrind", metavar="LIBRARY", help="its ICD, to compare with on some shrunk kernels")
    options, cases = parser.parse_args(), runpy.run_path(str(HERE / "kernels/cases.py"))
    with tempfile.TemporaryDirectory(prefix="checks-") as scratch:
        plain, bounds, full = (Checked(f"{it}={options.driver}", "cpu", scratch) for it in CHECKS)
        print(f"{'':16}{'bounds':>9}{'all':>9}{'memory':>9}")
        rows = []
        for name in sorted(path.stem for path in HERE.glob("kernels/*.cl")):
            case = cases[name](np.random.default_rng(0), 1)
            base, some, most = (seconds_and_bytes(it, name, case) for it in (plain, bounds, full))
            rows.append((some[0] / base[0], most[0] / base[0], most[1] / base[1]))
            print(f"{name:16}", *(f"{it:8.1f}" for it in rows[-1]), flush=True)
        print(f"{'geomean':16}", *(f"{geometric_mean(it):8.1f}" for it in zip(*rows, strict=True)))

        if options.oclgrind:
            interpreter = Driver(f"oclgrind={options.oclgrind}", "cpu", scratch)
            for name in INTERPRETED:
                case = cases[name](np.random.default_rng(0), 1)
                ours, theirs = shrunk_seconds(full, name, case, 3), shrunk_seconds(interpreter, name, case, 1)
                print(f"{name:16} all checks {ours:.4f} s, Oclgrind {theirs:.1f} s: {theirs / ours:.0f} times as fast")


if __name__ == "__main__":
    main()
