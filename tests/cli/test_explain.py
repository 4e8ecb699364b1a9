"""`keel compile --explain`, and the same in the build log."""

import re
import subprocess

import pytest

from tests.support.child import ROOT, in_child
from tests.support.opencl import shared_cl

KERNELS = ROOT / "bench" / "kernels"
COLUMNS = """kernel void k(global float *o, global const float *a) {
    int x = get_global_id(0), y = get_global_id(1);
    float value = a[1000 * x];
    for (int n = 0; n < 100; n++) value = value * value + y;
    o[x] = value;
}"""


def explain(build, *arguments):
    return subprocess.run([build / "keel", "compile", "--explain", *arguments], capture_output=True, text=True)


def test_it_names_the_line_of_a_gather_and_the_cause(build):
    lines = (KERNELS / "spmv.cl").read_text().splitlines()
    found = re.findall(r"spmv\.cl:(\d+): slow: a load is a gather: (.*)", explain(build, KERNELS / "spmv.cl").stdout)
    assert [(lines[int(line) - 1].strip(), cause) for line, cause in found] == [
        ("sum += values[j] * x[columns[j]];", "its address depends on a value from memory")
    ]


def test_it_finds_nothing_slow_in_a_stream(build):
    said = explain(build, KERNELS / "triad.cl").stdout
    assert "triad.cl:6: a vector load" in said and "triad.cl:6: a vector store" in said
    assert "gather" not in said and "slow" not in said


def test_it_takes_a_group_size(build, tmp_path):
    (tmp_path / "k.cl").write_text(COLUMNS)
    said = explain(build, tmp_path / "k.cl", "--group-size", "16,4").stdout
    assert said.startswith("kernel k, in groups of 16,4,1: ") and "k.cl:4: vector arithmetic" in said


@pytest.mark.parametrize("size", ["0", "64,65", "1,1,1,1", "many"])
def test_a_bad_group_size_is_refused(build, size):
    done = explain(build, KERNELS / "triad.cl", "--group-size", size)
    assert done.returncode == 2 and "--group-size" in done.stderr


def build_log():
    return shared_cl().log(shared_cl().build(COLUMNS))


@pytest.mark.cpu_only("it is about the vectoriser")
def test_the_build_log_says_the_same_when_asked():
    assert in_child(build_log) == ""
    log = in_child(build_log, env={"KEEL_EXPLAIN": "1"})
    assert ":3: slow: a load is a gather: neighbouring work-items' addresses are 4000 bytes apart" in log
