"""Forks, the ends of threads and of the process, and garbage collectors."""

import pytest

from tests.hosts.running import output

pytestmark = pytest.mark.cpu_only("CUDA outlives neither a fork nor the start of exit")


def test_a_child_works_while_its_parent_loads_kernels(build, built):
    assert output(build, built("forks.c")) == ""


@pytest.mark.parametrize("ending", ["thread_exits", "thread_returns", "callback", "atexit"])
def test_opencl_works_after_main_and_lets_the_process_end(build, built, ending):
    assert output(build, built("endings.c"), ending) == "computed\n"


@pytest.mark.parametrize(
    "case", ["forks", "global_destructor", "first_use_in_global_destructor", "thread_destructor", "thread_returns"]
)
def test_hip(build, built, case):
    assert output(build, built("lifetimes.hip"), case) == "computed\n"


@pytest.mark.parametrize("case", ["forks", "at_exit"])
def test_level_zero(build, built, case):
    assert output(build, built("level_zero.cpp"), case) == "computed\n"


@pytest.mark.parametrize("threads", ["1", "3"])
@pytest.mark.parametrize("collector", ["boehm", "model"])
def test_a_collector_finds_a_waiting_thread_on_its_own_stack(build, built, collector, threads):
    assert output(build, built("collected.c", "-l:libgc.so.1"), collector, KEEL_THREADS=threads) == ""
