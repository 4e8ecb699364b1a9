"""Points the system's OpenCL loader at the build under test, with a cache of its own."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pytest

from tests.support.child import Child
from tests.support.environment import RELEASE, Children, on_gpu, only_driver, usual_configurations
from tests.support.gpu import need_gpu
from tests.support.opencl import Cl, shared_cl


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--build", type=Path, default=RELEASE, metavar="DIR", help="the folder that holds libkeel.so")
    parser.addoption("--driver", type=Path, metavar="LIBRARY", help="another OpenCL driver, to check the tests with")
    parser.addoption("--dist-folder", type=Path, metavar="DIR", help="the packages for tests/packages")


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    """The packages take minutes to make and to install, so `make test-dist` tests them."""
    return True if collection_path.name == "packages" and not config.getoption("--dist-folder") else None


def pytest_configure(config: pytest.Config) -> None:
    scratch = tempfile.TemporaryDirectory(prefix="keel-tests-")
    config.add_cleanup(scratch.cleanup)
    library = config.getoption("--driver") or config.getoption("--build") / "libkeel.so"
    try:
        os.environ.update(only_driver(library, Path(scratch.name)))
    except FileNotFoundError as error:
        raise pytest.UsageError(str(error)) from None


def pytest_runtest_setup(item: pytest.Item) -> None:
    if on_gpu():
        need_gpu()
        if mark := item.get_closest_marker("cpu_only"):
            pytest.skip(f"not for a GPU: {mark.args[0]}")


@pytest.fixture(scope="session")
def build(pytestconfig: pytest.Config) -> Path:
    """The folder that holds libkeel.so, keel-compiler and keel."""
    return Path(pytestconfig.getoption("--build")).resolve()


@pytest.fixture
def cl() -> Cl:
    """A context and a queue that the tests of one process share. `cl.messages` starts empty."""
    shared_cl().messages.clear()
    return shared_cl()


@pytest.fixture(scope="session")
def children() -> Iterator[Children]:
    """`children[Configuration("sse2", 8)]` is a long-lived process held to that target and width."""
    with contextlib.closing(Children()) as pool:
        yield pool


@pytest.fixture(params=usual_configurations(), ids=str)
def configured(request: pytest.FixtureRequest, children: Children) -> Child:
    """Repeats a test at width 1 and on each target: `configured.call(run, source, 64, 16, out)`."""
    return children[request.param]
