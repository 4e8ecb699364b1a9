"""A process that reports what it fuses."""

import re
from collections.abc import Iterator
from typing import Any

import pytest

from tests.fusion.recording import run_chain
from tests.support.child import Child
from tests.support.opencl import Array


class Chains:
    def __init__(self, child: Child) -> None:
        self.child, self.log = child, ""

    def run(self, *arguments: Any, **keywords: Any) -> dict[str, Array]:
        """Takes the same arguments as `run_chain`."""
        before = len(self.child.output())
        results = self.child.call(run_chain, *arguments, **keywords)
        self.log = self.child.output()[before:]
        assert "cannot be analysed" not in self.log and "chain of kernels is not fused" not in self.log, self.log
        return results

    @property
    def fused(self) -> dict[str, int]:
        """The last run's fused kernels, each with the number of arrays that it stores to in the end."""
        return {name: int(count) for name, count in re.findall(r"fused (\S+), which stores to (\d+)", self.log)}


@pytest.fixture(scope="module")
def chains() -> Iterator[Chains]:
    with Child({"KEEL_LOG": "1", "KEEL_FUSE": "always"}) as child:
        yield Chains(child)
