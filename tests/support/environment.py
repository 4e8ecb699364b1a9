"""The environment variables that choose a driver, and the widths, targets and tunings that Keel can be held to."""

import functools
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from tests.support.child import ROOT, TIMEOUT_SECONDS, Child

RELEASE = ROOT / "target" / "release"
# `cargo test` builds the programs in it.
RUNNERS = ROOT / "target" / "debug" / "examples"
WIDTHS = 2, 4, 8, 16, 32, 64
TUNINGS = "intel", "earlierintel", "amd", "lateramd", "earlieramd"
TARGET_FLAGS = {
    "sse2": set(),
    "avx2": {"avx2", "bmi1", "bmi2", "f16c", "fma", "movbe"},
    "avx512": {"avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl"},
}


def on_gpu() -> bool:
    """KEEL_DEVICES=gpu puts the GPU under test. Otherwise it is the CPU, even where there is a GPU."""
    return os.environ.get("KEEL_DEVICES") == "gpu"


def only_driver(library: Path, scratch: Path) -> dict[str, str]:
    """Shows the loader this driver alone, and gives it an empty cache. Both live under `scratch`."""
    if not library.is_file():
        raise FileNotFoundError(f"there is no {library}: build it with `cargo build --release`")
    vendors = scratch / "vendors"
    vendors.mkdir(exist_ok=True)
    (vendors / "driver.icd").write_text(f"{library.resolve()}\n")
    devices = "gpu" if on_gpu() else "cpu"
    # Khronos's loader puts the drivers of OCL_ICD_FILENAMES first.
    os.environ.pop("OCL_ICD_FILENAMES", None)
    # The loader in NVIDIA's toolkit joins the folder and a file's name with no separator.
    return {"OCL_ICD_VENDORS": f"{vendors}/", "XDG_CACHE_HOME": str(scratch / "cache"), "KEEL_DEVICES": devices}


@functools.cache
def targets() -> list[str]:
    """The values of KEEL_TARGET that this processor can run, the narrowest first."""
    flags = set(re.findall(r"^flags\s*:(.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)[0].split())
    return [name for name, needed in TARGET_FLAGS.items() if needed <= flags]


@dataclass(frozen=True)
class Configuration:
    """A target, a width and a tuning. None leaves the choice to Keel."""

    target: str
    width: int | None = None
    tuning: str | None = None
    forces_candidates: bool = False
    """Each launch runs the next candidate of the measured choice."""

    def __str__(self) -> str:
        if on_gpu():
            return "gpu"
        return (
            f"{self.target}-{self.width or 'auto'}"
            + (f"-{self.tuning}" if self.tuning else "")
            + ("-candidates" if self.forces_candidates else "")
        )

    def environment(self) -> dict[str, str]:
        # Tests are too small to overflow the caches, so they are told that they do.
        settings = {"KEEL_TARGET": self.target, "KEEL_WIDTH": str(self.width or "auto"), "KEEL_STREAM_MIB": "0"}
        settings |= {"KEEL_SEARCH": "always"} if self.forces_candidates else {}
        return settings | ({"KEEL_TUNING": self.tuning} if self.tuning else {})


def usual_configurations() -> list[Configuration]:
    """Width 1, and the compiler's own choice on each target. Neither means anything to a GPU."""
    if on_gpu():
        return [Configuration(targets()[-1])]
    return [Configuration(targets()[-1], 1), *map(Configuration, targets())]


class Children:
    """One long-lived process for each configuration, started on demand and again after a crash."""

    def __init__(self, env: Mapping[str, str] | None = None, timeout: float = TIMEOUT_SECONDS) -> None:
        self._env, self._timeout = dict(env or {}), timeout
        self._children: dict[Configuration, Child] = {}

    def __getitem__(self, configuration: Configuration) -> Child:
        if configuration not in self._children or not self._children[configuration].alive():
            self._children[configuration] = Child(self._env | configuration.environment(), timeout=self._timeout)
        return self._children[configuration]

    def close(self) -> None:
        while self._children:
            self._children.popitem()[1].kill()
