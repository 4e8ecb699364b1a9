"""Compares OpenCL drivers on real applications, and with each application's own CPU path."""

import argparse
import dataclasses
import json
import os
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from apps.application import Application
from apps.darktable import Darktable
from apps.ffmpeg import FFmpeg
from apps.gromacs import Gromacs, GromacsWithPme
from apps.hashcat import Hashcat
from apps.measure import Figures, Runner, build_layer
from apps.python_clients import PyFai, VkFft, Xsuite
from driver import Driver, Failure

APPLICATIONS: list[type[Application]] = [FFmpeg, Darktable, Hashcat, Gromacs, GromacsWithPme, PyFai, VkFft, Xsuite]
SHOWN_SHARE = 0.02
"""A kernel gets a row if it takes this share of its application's time on the first driver."""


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
    runners = {driver.name: Runner(application, driver, layer) for driver in drivers}
    for _ in range(runs):
        for name, runner in list(runners.items()):
            try:
                runner.run()
            except Failure as failure:
                print(f"{application.name} fails on {name}: {failure}", flush=True)
                del runners[name]
    return reference.seconds, {name: runner.figures(reference, rounds) for name, runner in runners.items()}


def print_row(
    title: str, names: list[str], figures: dict[str, Figures], value: Callable[[Figures], float | None]
) -> float | None:
    """Returns the ratio of the first driver to the best other one. One with wrong results counts, and is marked."""
    seconds = {name: time for name, each in figures.items() if (time := value(each))}
    others = [time for name, time in seconds.items() if name != names[0]]
    ratio = seconds[names[0]] / min(others) if others and names[0] in seconds else None
    cells = [f"{seconds[it]:.4f} s{' ' if figures[it].is_right else '!'}" if it in seconds else "- " for it in names]
    print(f"{title[:44]:44}{''.join(f'{cell:>14}' for cell in cells)}{f'{ratio:.2f}' if ratio else '-':>8}", flush=True)
    return ratio


def report(name: str, names: list[str], own: float | None, figures: dict[str, Figures]) -> dict[str, float | None]:
    ratios = {
        "build": print_row(f"{name}: build", names, figures, lambda it: it.build),
        "run": print_row(f"{name}: run", names, figures, lambda it: it.run),
    }
    if first := figures.get(names[0]):
        for kernel, seconds in sorted(first.kernels.items(), key=lambda it: -it[1]):
            if seconds >= SHOWN_SHARE * first.run:
                print_row(f"  {kernel}", names, figures, lambda it, kernel=kernel: it.kernels.get(kernel))  # type: ignore[misc]
        if own and first.first and first.reported:
            print(f"  by its own measure {first.reported:.3f} s, and {first.first:.3f} s at first.", end=" ")
            print(f"Its CPU path takes {own:.3f} s: {first.reported / own:.2f} and {first.first / own:.2f}")
    return ratios


def main() -> int:
    options, results = parse_options(), dict[str, Any]()
    with tempfile.TemporaryDirectory(prefix="keel-apps-") as scratch:
        drivers, layer = [Driver(spec, "cpu", scratch) for spec in options.drivers], build_layer(Path(scratch))
        names, has_failed = [driver.name for driver in drivers], False
        print(f"Median of {options.rounds} runs, after a cold one and {options.warm_up} more. ! marks wrong results.")
        print(f"{'':44}{''.join(f'{name:>13} ' for name in names)}{'ratio':>8}")
        for kind in APPLICATIONS:
            if options.only and kind.name not in options.only:
                continue
            (folder := Path(scratch, kind.name)).mkdir()
            runs = 1 + options.warm_up + options.rounds
            own, figures = measure(kind(options.prefix.resolve(), folder), drivers, layer, runs, options.rounds)
            has_failed |= names[0] not in figures or not figures[names[0]].is_right
            ratios = report(kind.name, names, own, figures)
            drivers_figures = {name: dataclasses.asdict(each) for name, each in figures.items()}
            results[kind.name] = {"own": own, "ratios": ratios, "drivers": drivers_figures}
    for what in "build", "run":
        if ratios_of_all := [each["ratios"][what] for each in results.values() if each["ratios"][what]]:
            mean = statistics.geometric_mean(ratios_of_all)
            print(f"geomean of {what} times, {len(ratios_of_all)} applications: {mean:.3f}")
    if options.json:
        options.json.write_text(json.dumps(results, indent=1))
    return has_failed


if __name__ == "__main__":
    sys.exit(main())
