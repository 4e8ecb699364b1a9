"""A short run of `python -m tests.load`. On a debug build it also checks the order of locks."""

import pytest

from tests.load.stress import run_round
from tests.load.work import KINDS
from tests.support.child import Child


@pytest.mark.cpu_only("a fault loses a GPU")
def test_many_threads_get_right_values_among_faults_and_killed_compilers():
    with Child({"KEEL_LOG": "1"}) as child:
        first, second = (run_round(child, seed, 40) for seed in range(2))
        assert "panicked" not in child.output()
    assert set(first.done + second.done) >= {kind.__name__ for kind in KINDS}
    assert second.descriptors <= first.descriptors + 1
