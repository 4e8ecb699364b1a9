"""Compares OpenCL drivers on real applications, and with each application's own CPU path."""

import argparse
import os
import statistics
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np

from apps.application import Application
from apps.darktable import Darktable
from apps.ffmpeg import FFmpeg
from apps.gromacs import Gromacs, GromacsWithPme
from apps.hashcat import Hashcat
from apps.measure import Figures, Runner, build_layer
from apps.python_clients import PyFai, VkFft, Xsuite
from compare import print_line, print_row, summarise
from driver import Driver, Failure
from rows import Row, save

APPLICATIONS: list[type[Application]] = [FFmpeg, Darktable, Hashcat, Gromacs, GromacsWithPme, PyFai, VkFft, Xsuite]
SHOWN_SHARE = 0.02
"""A kernel gets a row if it takes this share of its application's time on the first driver."""
SLOW_OWN_PATH_S = 10
"""An own path that takes longer is run only once."""


def touch_free_memory() -> None:
    """A hypervisor may take back pages that have been free for seconds, and their next use then costs it a fault."""
    np.ones(1 << 30, np.uint8)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("prefix", type=Path, help="where scripts/install-applications has installed them")
    add("drivers", nargs="+", metavar="NAME=PATH", help="the first is compared with the best of the others")
    add("--only", nargs="+", choices=[each.name for each in APPLICATIONS], metavar="APPLICATION")
    add("--warm-up", type=int, default=3, metavar="RUNS", help="untimed runs of each driver, after the cold one")
    add("--rounds", type=int, default=3)
    add("--json", type=Path, metavar="FILE")
    options = parser.parse_args()
    if options.rounds < 1 or options.warm_up < 0:
        parser.error("--rounds must be at least 1, and --warm-up at least 0")
    return options


def measure(
    application: Application, drivers: list[Driver], layer: Path, runs: int, rounds: int
) -> tuple[float | None, dict[str, Figures]]:
    """Returns the time of the application's own CPU path, and the figures of each driver that has not failed."""
    reference = application.reference(os.environ)
    own = [reference.seconds] if reference.seconds else []
    runners = {driver.name: Runner(application, driver, layer) for driver in drivers}
    for left in reversed(range(runs)):
        if own and own[0] < SLOW_OWN_PATH_S and left < rounds:
            touch_free_memory()
            own.append(application.reference(os.environ).seconds or own[0])
        for name, runner in list(runners.items()):
            try:
                touch_free_memory()
                runner.run()
            except Failure as failure:
                print(f"{application.name} fails on {name}: {failure}", flush=True)
                del runners[name]
    figures = {name: runner.figures(reference, rounds) for name, runner in runners.items()}
    return statistics.median(own[-rounds:]) if own else None, figures


def rows_of(name: str, names: list[str], own: float | None, figures: dict[str, Figures]) -> dict[str, list[Row]]:
    def row(title: str, value: Callable[[Figures], float | None]) -> Row:
        result = Row.of(title, {driver: value(each) for driver, each in figures.items()})
        result.wrong = [driver for driver, each in figures.items() if not each.is_right]
        return result

    rows = {"builds": [row(name, lambda it: it.build)], "runs": [row(name, lambda it: it.run)]}
    if not (first := figures.get(names[0])):
        return rows
    kernels = sorted(first.kernels, key=first.kernels.__getitem__, reverse=True)
    rows["application kernels"] = [
        row(f"{name}: {kernel[:60]}", lambda it, kernel=kernel: it.kernels.get(kernel))  # type: ignore[misc]
        for kernel in kernels
        if first.kernels[kernel] >= SHOWN_SHARE * first.run
    ]
    if own:
        reported = first.first if name == Xsuite.name else first.reported
        rows["own paths"] = [Row.of(name, {names[0]: reported, "own": own})]
    return rows


def main() -> int:
    options, groups = parse_options(), defaultdict[str, list[Row]](list)
    with tempfile.TemporaryDirectory(prefix="keel-apps-") as scratch:
        drivers, layer = [Driver(spec, "cpu", scratch) for spec in options.drivers], build_layer(Path(scratch))
        names, has_failed = [driver.name for driver in drivers], False
        print(f"Median of {options.rounds} runs, after a cold one and {options.warm_up} more.")
        for kind in APPLICATIONS:
            if options.only and kind.name not in options.only:
                continue
            (folder := Path(scratch, kind.name)).mkdir()
            runs = 1 + options.warm_up + options.rounds
            own, figures = measure(kind(options.prefix.resolve(), folder), drivers, layer, runs, options.rounds)
            has_failed |= names[0] not in figures or not figures[names[0]].is_right
            for group, rows in rows_of(kind.name, names, own, figures).items():
                columns = [names[0], "own"] if group == "own paths" else names
                print_line(group, columns, "ratio")
                for row in rows:
                    print_row(row, columns)
                groups[group] += rows
    for group in "builds", "runs":
        summarise(f"{group}:", groups[group], names[0])
    save(options.json, groups)
    return has_failed


if __name__ == "__main__":
    sys.exit(main())
