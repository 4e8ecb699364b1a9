"""What the benchmark needs to know of an application."""

import subprocess
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from driver import Failure

TIMEOUT_S = 900
Array = NDArray[np.generic]


@dataclass(frozen=True)
class Outcome:
    values: Array
    seconds: float | None = None
    """The application's own measure of the work, if it has one that leaves out its start and its builds."""


class Application(ABC):
    name: ClassVar[str]
    needs_gpu: ClassVar[bool] = False
    runs_for_a_fixed_time: ClassVar[bool] = False
    """Then its kernels' total time says nothing, and `Outcome.seconds` counts as its run time."""
    tolerance: ClassVar[float] = 0
    """Of the mean difference from the reference, relative to the reference's mean magnitude."""

    def __init__(self, prefix: Path, folder: Path) -> None:
        """`prefix` is where scripts/install-applications has put it. `folder` is for its inputs and outputs."""
        self.prefix, self.folder = prefix, folder

    @abstractmethod
    def reference(self, env: Mapping[str, str]) -> Outcome:
        """Makes the inputs, and runs the application's own CPU path."""

    @abstractmethod
    def on_opencl(self, env: Mapping[str, str]) -> Outcome: ...

    def is_right(self, got: Outcome, reference: Outcome) -> bool:
        if got.values.shape != reference.values.shape:
            return False
        wanted = reference.values.astype(np.float64)
        return bool(np.abs(got.values.astype(np.float64) - wanted).mean() <= self.tolerance * np.abs(wanted).mean())

    def execute(self, env: Mapping[str, str], *command: str | Path) -> str:
        """Returns all that the command prints."""
        try:
            done = subprocess.run(
                command,
                cwd=self.folder,
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
                timeout=TIMEOUT_S,
            )
        except subprocess.TimeoutExpired:
            raise Failure(f"it has not ended after {TIMEOUT_S} s") from None
        if done.returncode:
            raise Failure(f"status {done.returncode}: {done.stdout.strip()[-600:]}")
        return done.stdout
