"""Runs a test's body in a process that sees the CPU and a GPU: a real one, or a simulated driver's."""

from collections.abc import Iterator

import pytest

from tests.support.child import Child
from tests.support.gpu import need_gpu, simulate_cuda

BOTH = {"KEEL_DEVICES": "all", "KEEL_LOG": "1"}


@pytest.fixture(scope="session")
def simulation(tmp_path_factory: pytest.TempPathFactory) -> dict[str, str]:
    return BOTH | simulate_cuda(tmp_path_factory.mktemp("cuda"))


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
