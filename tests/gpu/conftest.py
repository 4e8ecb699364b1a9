"""Runs a test's body in a process that sees the CPU and a GPU: a real one, or a simulated driver's."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pytest

from tests.support.child import Child
from tests.support.gpu import need_gpu

BOTH = {"KEEL_DEVICES": "all", "KEEL_LOG": "1"}


@pytest.fixture(scope="session")
def simulation(tmp_path_factory: pytest.TempPathFactory) -> dict[str, str]:
    """The environment in which Keel finds the simulated driver."""
    folder, source = tmp_path_factory.mktemp("cuda"), Path(__file__).with_name("simulated_cuda.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-Wall", "-Werror", source, "-o", folder / "libcuda.so.1"], check=True)
    return BOTH | {"LD_LIBRARY_PATH": os.pathsep.join(filter(None, [str(folder), os.environ.get("LD_LIBRARY_PATH")]))}


@pytest.fixture
def simulated(simulation: dict[str, str]) -> Iterator[Child]:
    with Child(simulation) as child:
        yield child


@pytest.fixture
def real() -> Iterator[Child]:
    need_gpu()
    with Child(BOTH) as child:
        yield child


@pytest.fixture(params=["simulated", "real"])
def either(request: pytest.FixtureRequest) -> Child:
    """For a body that needs no kernel's results."""
    child: Child = request.getfixturevalue(request.param)
    return child
