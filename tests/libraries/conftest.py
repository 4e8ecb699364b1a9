import ctypes
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pytest

from tests.libraries.binding import CALLED, WAYS, Device, Library, Way, ways


@pytest.fixture(scope="session", autouse=True)
def one_thread_for_references() -> None:
    """On a busy machine, the idle threads of numpy's OpenBLAS spin for longer than the tests take."""
    for path in set(re.findall(r"/\S*libscipy_openblas64_\S*", Path("/proc/self/maps").read_text())):
        ctypes.CDLL(path).scipy_openblas_set_num_threads64_(1)


@pytest.fixture(scope="session")
def device(build: Path) -> Device:
    return Device(build)


@pytest.fixture(params=ways(*WAYS))
def way(request: pytest.FixtureRequest) -> Way:
    return WAYS[request.param]


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> Iterator[None]:
    """Seeds a test by its name, and holds it to the call that it is for."""
    np.random.seed(zlib.crc32(pyfuncitem.name.encode()))
    CALLED.clear()
    if isinstance(device := pyfuncitem.funcargs.get("device"), Device):
        device.forget()
    result = yield
    assert pyfuncitem.funcargs.get("name") in {None, *CALLED}, "the test did not make its call"
    return result


def with_handle(library: Library) -> Iterator[Library]:
    library.handle = library("Create", ...)
    if "SetStream" in library.calls:
        library("SetStream", library.device.stream.value)
        library("SetPointerMode", int(library.way.has_scalars_on_device))
    yield library
    library("Destroy")


@pytest.fixture
def blas(device: Device, way: Way) -> Iterator[Library]:
    yield from with_handle(Library(device, "blas", way))


@pytest.fixture
def lt(device: Device, way: Way) -> Iterator[Library]:
    yield from with_handle(Library(device, "blasLt", way))


@pytest.fixture
def sparse(device: Device, way: Way) -> Iterator[Library]:
    yield from with_handle(Library(device, "sparse", way))
