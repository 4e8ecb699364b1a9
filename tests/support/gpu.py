"""What a test does where there is no GPU."""

import functools

import pytest

from tests.support.child import in_child
from tests.support.opencl import has_gpu


@functools.cache
def _has_gpu() -> bool:
    return in_child(has_gpu, env={"KEEL_DEVICES": "all"})


def need_gpu() -> None:
    if not _has_gpu():
        pytest.skip("not run: there is no GPU")
