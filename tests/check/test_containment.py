"""What a failed command says without any check, and what debuggers and profilers see."""

import re
import subprocess

import pytest

from tests.check.findings import python
from tests.support.child import ROOT

pytestmark = pytest.mark.cpu_only("a GPU's faults are its own")
THEN_WORKS = "print(cl.run('kernel void k(global int *o) { *o = 5; }', 1, 1, np.zeros(1, np.int32)))"


def output_of(command):
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def failing(source, sizes):
    run = f"cl.run({source!r}, {sizes}, np.zeros(1 << 16, np.int32))"
    return output_of(python(f"try:\n    {run}\nexcept Exception:\n    {THEN_WORKS}"))


@pytest.mark.parametrize(
    ("index", "sizes", "group"),
    [
        ("get_group_id(0) == 37 ? -8000 : 0", "6400, 64", "[37]"),
        ("get_global_id(0) - (get_group_id(0) == 5 && get_group_id(1) == 2) * 8000", "(256, 32), (32, 8)", "[5, 2]"),
    ],
)
def test_a_wild_access_names_its_group_and_the_nearest_allocation(monkeypatch, index, sizes, group):
    monkeypatch.setenv("KEEL_LOG", "1")
    output = failing(f"kernel void k(global int *o) {{ o[(long)({index})] = 1; }}", sizes)
    assert re.search(
        rf"kernel k touched address 0x\w+, \d+ bytes before .* of 262144 bytes, in work-group {re.escape(group)}",
        output,
    )
    assert "[5]" in output


def test_the_time_limit_stops_a_kernel_that_never_ends(monkeypatch):
    monkeypatch.setenv("KEEL_LOG", "1")
    monkeypatch.setenv("KEEL_KERNEL_SECONDS", "1")
    output = failing("kernel void k(global int *o) { while (o[0] == 0) o[1 + get_global_id(0)]++; }", "256, 64")
    assert "kernel k ran longer than KEEL_KERNEL_SECONDS allows" in output
    assert "[5]" in output


def test_gdb_stops_at_a_line_and_prints_variables():
    source = """kernel void k(global int *o, float scale) {
        int i = get_global_id(0), squares[3] = {1, 4, i * i};
        float2 pair = (float2)(i, scale);
        barrier(CLK_LOCAL_MEM_FENCE);
        o[i] = squares[2] * pair.y;
    }"""
    steps = ["set breakpoint pending on", "break program.cl:5 if i == 6", "run"]
    steps += ["print squares", "print pair", "print scale", "print o[6]", "continue"]
    code = f"print(cl.run({source!r}, 8, 4, np.full(8, -1, np.int32), np.float32(2.5), options='-g'))"
    options = [f"--eval-command={step}" for step in steps]
    output = output_of(["gdb", "--batch", "--nx", *options, "--args", *python(code)])
    assert re.findall(r"^\$\d = (.*)", output, re.MULTILINE) == ["{1, 4, 36}", "{6, 2.5}", "2.5", "-1"]
    assert "[  0   2  10  22  40  62  90 122]" in output


def test_under_perf_code_is_in_a_file_that_names_the_kernel(monkeypatch, tmp_path):
    monkeypatch.setenv("PERF_BUILDID_DIR", str(tmp_path))
    output = output_of(
        python(
            "kernel = cl.kernel('kernel void k(global int *o) { *o = 5; }')\n"
            "cl.run(kernel, 1, 1, np.zeros(1, np.int32))\nprint(open('/proc/self/maps').read())"
        )
    )
    (library,) = tmp_path.rglob("*.so")
    assert str(library) in output
    assert "keel.k" in output_of(["nm", library])
