"""A finding quotes the line that it is about, however `#line` has numbered it."""

import subprocess

import pytest

from tests.check.findings import check, python
from tests.hip.building import need_compiler

pytestmark = pytest.mark.cpu_only("checks run on the CPU")
INNOCENT = "".join(f"int innocent{n}(int x) {{ return x; }}\n" for n in range(3))
GUILTY = "void guilty(global int *out) {\n    out[7] = 1;\n}\n"
KERNEL = "kernel void k(global int *out) { guilty(out); }"
# The text before the guilty function, the file and the line that a finding names, and whether it quotes.
NUMBERINGS = {
    "joined files": (f'#line 1 "common.cl"\n{INNOCENT}#line 1 "main.cl"\n', "main.cl", 2, True),
    "a prelude": (f'{INNOCENT}#line 1 "main.cl"\n', "main.cl", 2, True),
    "a number alone": (f"{INNOCENT}#line 100\n", None, 101, True),
    "a directive that is skipped": (f"#if 0\n#line 100\n#endif\n{INNOCENT}", None, 8, True),
    "two lines with one number": (f"{INNOCENT}#line 1\n", None, 2, False),
}


def assert_quoted(report, case, own_name):
    _, file, line, is_quoted = NUMBERINGS[case]
    ((side,),) = [it["sides"] for it in report.errors()]
    assert side["file"].endswith(file or own_name)
    assert (side["line"], side["source"]) == (line, "out[7] = 1;" if is_quoted else None)


def checked(build, source):
    return check(build, python(f"cl.run({source!r}, 1, 1, np.zeros(7, np.int32))"), "--bounds")


@pytest.mark.parametrize("case", NUMBERINGS)
def test_in_a_string(build, case):
    assert_quoted(checked(build, NUMBERINGS[case][0] + GUILTY + KERNEL), case, "program.cl")


@pytest.mark.parametrize("case", NUMBERINGS)
def test_in_a_header(build, tmp_path, case):
    (tmp_path / "guilty.h").write_text(NUMBERINGS[case][0] + GUILTY)
    assert_quoted(checked(build, f'#include "{tmp_path}/guilty.h"\n#line 1\n{KERNEL}'), case, "guilty.h")


@pytest.mark.parametrize("case", ["a number alone", "two lines with one number"])
def test_in_a_hip_file(build, tmp_path, case):
    need_compiler()
    guilty = GUILTY.replace("void", "__global__ void").replace("global int", "int")
    main = "int main() { int *p; hipMalloc(&p, 28); guilty<<<1, 1>>>(p); return hipFree(p); }"
    (tmp_path / "a.hip").write_text(f"#include <hip/hip_runtime.h>\n{NUMBERINGS[case][0]}{guilty}{main}")
    subprocess.run([build / "keel", "hipcc", tmp_path / "a.hip", "-o", tmp_path / "a"], check=True)
    assert_quoted(check(build, [tmp_path / "a"], "--bounds"), case, "a.hip")
