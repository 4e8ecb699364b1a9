#!/usr/bin/env python3
"""Compares the first OpenCL driver with the best of the others. See docs/benchmarks.md."""

import argparse
import json
import os
import secrets
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

sys.dont_write_bytecode = True
# These hold numpy's OpenBLAS, the limit shown beside CLBlast, below its best.
os.environ.pop("OPENBLAS_CORETYPE", None)
os.environ.pop("OPENBLAS_L2_SIZE", None)

from driver import Driver, Failure
from groups import GROUPS, Options
from rows import Row


def parse_options() -> Options:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("drivers", nargs="+", metavar="NAME=PATH", help="a vendors folder, .icd file or library")
    add("--device", choices=["cpu", "gpu"], default="cpu")
    add(
        "--only",
        type=lambda text: set(text.split(",")),
        default=set(),
        metavar="A,B",
        help=f"groups ({', '.join(GROUPS)}) or single rows",
    )
    add(
        "--kernels",
        type=Path,
        default=Path(__file__).with_name("kernels"),
        metavar="DIR",
        help="the kernel set: *.cl and cases.py",
    )
    add("--size", type=int, choices=[1, 2, 4, 8, 16, 32], help="work scale (cpu: 1, gpu: 16)")
    add("--sycl", type=Path, metavar="PROGRAM", help="sycl/main.cpp as DPC++ builds it, which adds the group sycl")
    add("--rounds", type=int, default=5)
    add("--warm-up", type=float, default=6, metavar="SECONDS", help="for which each driver runs a kernel untimed")
    add("--seed", type=int, default=secrets.randbits(32), help="of the inputs (default: random)")
    add("--json", type=Path, metavar="FILE", help="also write every sample here")
    options = parser.parse_args(namespace=Options())
    options.size = options.size or {"cpu": 1, "gpu": 16}[options.device]
    if len({spec.partition("=")[0] for spec in options.drivers}) < len(options.drivers):
        parser.error("each driver needs a name of its own")
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    return options


def ratio(row: Row, first: str) -> float | None:
    """The first driver's median over the best other's: below 1, the first one wins."""
    others = row.medians()
    own = others.pop(first, None)
    return own / min(others.values()) if own and others else None


def cell(value: float | None, unit: str) -> str:
    if value is None:
        return "FAILED"
    if unit == "B":
        return f"{value / 2**20:.1f} MiB"
    return f"{value * 1e6:.2f} us" if value < 1e-3 else f"{value * 1e3:.2f} ms"


def print_line(label: str, cells: list[str], last: str) -> None:
    print(f"{label:20}" + "".join(f"{text:>14}" for text in cells) + f"{last:>8}", flush=True)


def print_row(row: Row, names: list[str]) -> None:
    value = ratio(row, names[0])
    print_line(row.name, [cell(row.medians().get(name), row.unit) for name in names], f"{value:.2f}" if value else "-")
    if row.wrong:
        print(f"  wrong results: {', '.join(row.wrong)}")
    if row.note:
        print(f"  {row.note}")
    for name, reason in row.failures.items():
        print(f"  {name}: {reason}")


def summarise(label: str, rows: list[Row], first: str) -> float | None:
    """Prints and returns the ratios' geometric mean. There is none if the first driver failed."""
    ratios = [value for row in rows if (value := ratio(row, first))]
    failed = sum(first in row.failures for row in rows)
    mean = statistics.geometric_mean(ratios) if ratios and not failed else None
    text = f"{mean:.3f}" if mean else f"FAILED in {failed}" if failed else "none"
    print(f"{label} {first}/best other, {len(rows) if failed else len(ratios)} rows: {text}")
    return mean


def measure(drivers: list[Driver], options: Options) -> dict[str, Any]:
    names = [driver.name for driver in drivers]
    report: dict[str, Any] = {"seed": options.seed, "size": options.size, "drivers": {}, "groups": {}}
    for driver in drivers:
        try:
            report["drivers"][driver.name] = driver.call("describe")
        except Failure as failure:
            sys.exit(f"{driver.name} does not start: {failure}")
        print(f"{driver.name}: {report['drivers'][driver.name]}")
    print(f"seed {options.seed}, size {options.size}, median of {options.rounds} rounds", end=" ")
    print(f"after a warm-up of {options.warm_up:g} s\n")
    print_line("", names, "ratio")

    everything = []
    for group, generate in GROUPS.items():
        rows = []
        for row in generate(drivers, options):
            print_row(row, names)
            rows.append(row)
        if rows:
            report["groups"][group] = {
                "geomean": summarise(f"{group}:", rows, names[0]),
                "rows": [vars(row) | {"medians": row.medians(), "ratio": ratio(row, names[0])} for row in rows],
            }
            print()
        everything += rows
    if unknown := options.only - set(GROUPS) - {row.name for row in everything}:
        sys.exit(f"no such group or row: {', '.join(sorted(unknown))}")
    if not everything:
        sys.exit("nothing was measured")
    report["geomean"] = summarise("geomean", everything, names[0])
    report["passed"] = not any(names[0] in row.failures for row in everything)
    return report


def main() -> int:
    options = parse_options()
    with tempfile.TemporaryDirectory(prefix="keel-bench-") as scratch:
        options.scratch = Path(scratch)
        drivers = [Driver(spec, options.device, scratch) for spec in options.drivers]
        try:
            report = measure(drivers, options)
        finally:
            for driver in drivers:
                driver.stop()
    if options.json:
        options.json.write_text(json.dumps(report, indent=1) + "\n")
    return 0 if report["passed"] else 1


if __name__ == "__main__":
    sys.exit(main())
