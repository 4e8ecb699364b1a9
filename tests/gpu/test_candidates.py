"""The candidates of the measured choice make valid PTX, and do what they are named for. Their values are tested with
those of the CPU's candidates."""

import subprocess

import numpy as np

from tests.kernels.test_search import ALL_CANDIDATES, FILTER, ITEMS
from tests.ptx.assembler import PTXAS
from tests.support.child import Child
from tests.support.opencl import shared_cl

POLLING = "kernel void k(global int *o, volatile global int *a, int n) { while (a[0] < n); o[1] = n; }"


def launch(source, *numbers):
    cl = shared_cl()
    kernel = cl.kernel(source)
    buffers = [cl.buffer(np.zeros(ITEMS, np.int32)) for _ in range(2 if source == POLLING else 3)]
    for _ in range(ALL_CANDIDATES):
        cl.run(kernel, (128, 8), None, *buffers, *map(np.int32, numbers))


def modules_of(simulation, folder, *arguments):
    settings = {"KEEL_DEVICES": "gpu", "KEEL_SEARCH": "always", "SIMULATED_MODULES": str(folder / "modules")}
    with Child(simulation | settings) as child:
        child.call(launch, *arguments)
        assert "a candidate is dropped" not in child.output()
    return (folder / "modules").read_text().split("\0")[:-1]


def test_each_kind_of_candidate_changes_the_code(simulation, tmp_path):
    first, *_, last = modules = modules_of(simulation, tmp_path, FILTER, 9, 333)
    for text in set(modules):
        (tmp_path / "k.ptx").write_text(text)
        subprocess.run([PTXAS, "-arch", "sm_90", "k.ptx"], cwd=tmp_path, check=True)
    assert "rem." not in first and "div." not in first
    for change in ["333", "ld.const", ".minnctapersm"]:
        assert change in last and change not in first
    assert last.count("st.global") == 2 * first.count("st.global")


def test_a_kernel_that_may_wait_gets_none(simulation, tmp_path):
    assert len(modules_of(simulation, tmp_path, POLLING, 0)) == 1
