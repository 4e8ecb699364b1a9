"""Runs one application on one driver, under the layer that times its builds and launches."""

import re
import statistics
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from apps.application import Application, Outcome
from driver import Driver, Failure


@dataclass(frozen=True)
class Run:
    outcome: Outcome
    build_seconds: float
    kernel_seconds: Counter[str]


@dataclass(frozen=True)
class Figures:
    is_right: bool
    build: float
    """With an empty cache: the calls that build, and what the launches take beyond a later run's."""
    run: float
    """All launches."""
    first: float | None
    reported: float | None
    """The application's own measure in the first run, and in the later ones."""
    kernels: dict[str, float]


def build_layer(folder: Path) -> Path:
    layer = folder / "layer.so"
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", Path(__file__).with_name("layer.c"), "-o", layer], check=True)
    return layer


def cpp_library(driver: Driver) -> str:
    """The libstdc++ that a driver needs, if any. An application would load the system's first, which may be older."""
    needed = subprocess.run(["ldd", driver.library], capture_output=True, text=True, check=True).stdout
    found = re.search(r"libstdc\+\+\S* => (.+) \(", needed)
    return found[1] if found else ""


class Runner:
    """Its runs share a cache, which is empty at first."""

    def __init__(self, application: Application, driver: Driver, layer: Path) -> None:
        self.application, self.runs = application, list[Run]()
        cache = tempfile.mkdtemp(dir=application.folder)
        self.times = Path(cache, "times.txt")
        self.env = driver.environment(cache) | {"OPENCL_LAYERS": str(layer), "BENCH_TIMES": str(self.times)}
        self.env["LD_PRELOAD"] = cpp_library(driver)
        self.env |= {"BENCH_AS_GPU": "1"} if application.needs_gpu else {}

    def run(self) -> None:
        self.times.write_text("")
        outcome = self.application.on_opencl(self.env)
        seconds = {"build": Counter[str](), "launch": Counter[str]()}
        for kind, name, time in map(str.split, self.times.read_text().splitlines()):
            seconds[kind][name] += float(time)  # type: ignore[assignment]
        if not seconds["launch"]:
            raise Failure("it has launched no kernel")
        self.runs.append(Run(outcome, seconds["build"].total(), seconds["launch"]))

    def figures(self, reference: Outcome, rounds: int) -> Figures:
        """The medians of the last `rounds` runs."""
        cold, timed = self.runs[0], self.runs[-rounds:]
        kernels = {name: statistics.median(it.kernel_seconds[name] for it in timed) for name in timed[0].kernel_seconds}
        launches = statistics.median(it.kernel_seconds.total() for it in timed)
        reports = [it.outcome.seconds for it in timed if it.outcome.seconds]
        reported = statistics.median(reports) if reports else None
        is_fixed = self.application.runs_for_a_fixed_time
        return Figures(
            is_right=all(self.application.is_right(it.outcome, reference) for it in self.runs),
            build=cold.build_seconds + max(0, cold.kernel_seconds.total() - launches),
            run=reported if is_fixed and reported else launches,
            first=cold.outcome.seconds,
            reported=reported,
            kernels={} if is_fixed else kernels,
        )
