#!/usr/bin/env python3
"""Compares Keel's Level Zero with its OpenCL, on launches and on SYCL's workloads. See docs/benchmarks.md."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

sys.dont_write_bytecode = True

from compare import print_line, print_row, summarise
from driver import Driver
from groups import Options, attempt, figures, in_rotation, sycl
from rows import Row, save

HERE = Path(__file__).parent


class Interface(Driver):
    """Keel through one API, which is named as DPC++ names it."""

    def __init__(self, name: str, options: Options) -> None:
        super().__init__(f"{name}={options.build / 'libkeel.so'}", options.device, options.scratch)
        self.loader = options.loader.resolve() / "lib"

    def environment(self, cache: str | None = None) -> dict[str, str]:
        return super().environment(cache) | {
            "ZE_ENABLE_ALT_DRIVERS": self.library,
            "LD_LIBRARY_PATH": str(self.loader),
            "ONEAPI_DEVICE_SELECTOR": f"{self.name}:*",
            "KEEL_DEVICES": self.device,
            "KEEL_CPU_AS_GPU": str(int(self.name == "level_zero")),
            "SYCL_USM_HOSTPTR_IMPORT": "1",  # as `keel run --cpu-as-gpu` has it
        }


def launches(drivers: list[Driver], options: Options) -> Iterator[Row]:
    rows = Row("round_trip"), Row("launch_burst")
    source, binary, zero, opencl = (options.scratch / name for name in ("k.cl", "k.bin", "zero", "opencl"))
    source.write_text("kernel void k(global int *n) { ++*n; }")
    subprocess.run([options.build / "keel", "compile", source, "-o", binary], check=True)
    loader = options.loader / "lib/libze_loader.so.1"
    subprocess.run(["cc", "-O2", HERE / "level_zero.c", "-o", zero, loader], check=True)
    subprocess.run(["cc", "-O2", HERE / "latency.c", "-o", opencl, "-l:libOpenCL.so.1", "-lm"], check=True)
    commands = {"level_zero": [zero, binary], "opencl": [opencl, options.device, "2", "all"]}
    # A round takes only a few milliseconds, and so is noisier.
    for driver in in_rotation(drivers, 10 * options.rounds, rows[0]):
        with attempt(driver, *rows):
            values = figures(commands[driver.name], driver.environment())
            for row in rows:
                row.add(driver, values[row.name])
    yield from rows


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("loader", type=Path, metavar="PREFIX", help="of Level Zero's loader")
    parser.add_argument("--build", type=Path, default=HERE.parent / "target/release", help="Keel's folder")
    parser.add_argument("--device", choices=["cpu", "gpu"], default="cpu")
    parser.add_argument("--sycl", type=Path, metavar="PROGRAM", help="sycl/main.cpp as DPC++ builds it")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--json", type=Path, metavar="FILE")
    options = parser.parse_args(namespace=Options(only=set()))
    names, rows = ["level_zero", "opencl"], []
    with tempfile.TemporaryDirectory(prefix="level-zero-") as scratch:
        options.scratch = Path(scratch)
        drivers: list[Driver] = [Interface(name, options) for name in names]
        print_line("", names, "ratio")
        for row in (row for group in (launches, sycl) for row in group(drivers, options)):
            print_row(row, names)
            rows.append(row)
    save(options.json, {"level zero": rows})
    summarise("geomean", rows, names[0])
    return int(any(row.failures for row in rows))


if __name__ == "__main__":
    sys.exit(main())
