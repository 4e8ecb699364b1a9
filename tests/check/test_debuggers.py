"""What debuggers and profilers see."""

import re
from pathlib import Path

import pytest

from tests.check.findings import built_with_dpcpp, marked_lines, output_of, python
from tests.hip.building import need_compiler

pytestmark = pytest.mark.cpu_only("they look at the host's code")


def printed_by_gdb(command, place, expressions):
    """The values where work-item 6 comes to this place, and all of the output."""
    steps = ["set breakpoint pending on", f"break {place} if i == 6", "run"]
    steps += [*(f"print {it}" for it in expressions), "continue"]
    output = output_of(["gdb", "--batch", "--nx", *(f"--eval-command={step}" for step in steps), "--args", *command])
    return re.findall(r"^\$\d = (.*)", output, re.MULTILINE), output


def test_gdb_prints_the_variables_of_opencl_c():
    source = """kernel void k(global int *o, float scale) {
        int i = get_global_id(0), squares[3] = {1, 4, i * i};
        float2 pair = (float2)(i, scale);
        barrier(CLK_LOCAL_MEM_FENCE);
        o[i] = squares[2] * pair.y;
    }"""
    code = f"print(cl.run({source!r}, 8, 4, np.full(8, -1, np.int32), np.float32(2.5), options='-g'))"
    values, output = printed_by_gdb(python(code), "program.cl:5", ["squares", "pair", "scale", "o[6]"])
    assert values == ["{1, 4, 36}", "{6, 2.5}", "2.5", "-1"]
    assert "[  0   2  10  22  40  62  90 122]" in output


@pytest.mark.parametrize("name", ["debugged.hip", "debugged.cpp"])
def test_gdb_prints_the_variables_of_hip_and_sycl(build, tmp_path, name):
    source, program = Path(__file__).with_name(name), tmp_path / "debugged"
    if source.suffix == ".hip":
        need_compiler()
        output_of([build / "keel", "hipcc", "-g", source, "-o", program])
    else:
        built_with_dpcpp(source, tmp_path, "-O0")
    (line,) = marked_lines(source.read_text(), "stop")
    values, output = printed_by_gdb([build / "keel", "run", "--", program], f"{name}:{line}", ["table", "pair", "n"])
    assert values == ["{{1, 4, 9}, {0, 0, 36}}", "{first = 6, second = 2.5}", "7"], output
    assert "result 97" in output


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
