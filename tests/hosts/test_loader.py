"""Keel's own loader of generated code. The debuggers' view of it is tested in tests/check."""

import re
from pathlib import Path

import numpy as np
import pytest

from tests.hosts.running import output
from tests.support.child import in_child
from tests.support.opencl import run, same

pytestmark = pytest.mark.cpu_only("a GPU's code is loaded by its driver")


@pytest.mark.parametrize("forbidden", ["files", "written_memory"])
def test_kernels_run_where_execution_is_restricted(build, built, forbidden):
    assert output(build, built("restricted.c"), forbidden).strip().isdigit()


def test_perf_gets_the_names_of_code_that_cannot_be_in_a_file(build, built, tmp_path):
    process = int(output(build, built("restricted.c"), "files", PERF_BUILDID_DIR=str(tmp_path)))
    names = Path(f"/tmp/perf-{process}.map")
    text = names.read_text()
    names.unlink()
    assert re.search(r"^[0-9a-f]+ [0-9a-f]+ keel\.k$", text, re.MULTILINE)


def call_the_c_library():
    source = """kernel void k(global float *o) {
        int i = get_global_id(0);
        o[i] = fma(floor(o[i]), 2.f, (float)(half)o[i]) + rint(o[i]) + __builtin_fmodf(o[i], 3);
    }"""
    x = np.linspace(-9, 9, 64).astype(np.float32)
    want = np.floor(x) * 2 + x.astype(np.float16) + np.rint(x) + np.fmod(x, 3)
    same(run("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" + source, 64, 16, x), want)


def test_what_the_oldest_processor_lacks_is_imported():
    in_child(call_the_c_library, env={"KEEL_TARGET": "sse2"})
