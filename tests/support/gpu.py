"""What a test does where there is no GPU."""

import functools
import os
import subprocess
from pathlib import Path

import pytest

from tests.support.child import ROOT, in_child
from tests.support.opencl import has_gpu


@functools.cache
def _has_gpu() -> bool:
    return in_child(has_gpu, env={"KEEL_DEVICES": "all"})


def need_gpu() -> None:
    if not _has_gpu():
        pytest.skip("not run: there is no GPU")


def simulate_cuda(folder: Path) -> dict[str, str]:
    """The environment in which Keel finds a simulated CUDA driver, which is built in this folder."""
    source = ROOT / "tests/gpu/simulated_cuda.c"
    subprocess.run(["cc", "-shared", "-fPIC", "-Wall", "-Werror", source, "-o", folder / "libcuda.so.1"], check=True)
    return {"LD_LIBRARY_PATH": os.pathsep.join(filter(None, [str(folder), os.environ.get("LD_LIBRARY_PATH")]))}
