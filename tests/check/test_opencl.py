"""Bugs that are planted in OpenCL kernels, and their fixed versions."""

import re
import subprocess
from pathlib import Path

import pytest

from tests.check.findings import check, lines_of, marked_lines, python
from tests.support.child import ROOT

pytestmark = pytest.mark.cpu_only("checks run on the CPU")
SOURCE = Path(__file__).with_name("planted.cl").read_text()
BUGS = sorted(set(re.findall(r"; // ([a-z-]+) (\w+)$", SOURCE, re.MULTILINE)))
BOUNDS = "out-of-bounds", "misaligned", "read-only"
EVERY_KERNEL = """
import re
source = open("tests/check/planted.cl").read()
program, values = cl.build(source, "-cl-std=CL3.0 -w " + {options!r}), np.arange(128, dtype=np.int32)
for name in re.findall(r"^KERNEL.(\\w+)", source, re.MULTILINE):
    given = create("clCreateBuffer", cl.context, CL.MEM_READ_ONLY | CL.MEM_COPY_HOST_PTR, 512, values)
    fresh = create("clCreateBuffer", cl.context, CL.MEM_READ_WRITE, 512, None)
    cl.run(kernel_of(program, name), 128, 64, 0 * values, given, fresh, Local(256))
"""


@pytest.fixture(scope="module")
def planted(build):
    return check(build, python(EVERY_KERNEL.format(options="")))


def test_each_bug_is_found_at_its_line(planted):
    found = {it: lines_of([f for f in planted.errors() if f["kernel"] == it[1]], it[0]) for it in BUGS}
    assert found == {it: marked_lines(SOURCE, it[1]) for it in BUGS}
    assert {it["kernel"] for it in planted.errors()} == {name for _, name in BUGS}
    assert planted.status == 1

    (past,) = planted.errors("one_past")
    assert past["allocation"] == "argument 0 (out), a buffer of 512 bytes"
    assert (past["sides"][0]["work_item"], past["sides"][0]["group"]) == ([127], [1])
    assert past["sides"][0]["source"].startswith("out[I + BUG(1, 0)] = I;")
    assert "the local variable tile of 252 bytes" in planted.errors("local_variable")[0]["message"]
    assert sorted(side["work_item"] for side in planted.errors("between_groups")[0]["sides"]) == [[0], [64]]


@pytest.mark.parametrize("flags", [[], ["--bounds"]])
def test_fixed_versions_get_no_error(build, flags):
    report = check(build, python(EVERY_KERNEL.format(options="-DFIXED")), *flags)
    assert (report.status, report.errors()) == (0, [])


def test_bounds_alone(build):
    report = check(build, python(EVERY_KERNEL.format(options="")), "--bounds")
    assert {(it["kind"], it["kernel"]) for it in report.errors()} == {it for it in BUGS if it[0] in BOUNDS}


def test_pointers_that_are_freed_null_or_in_a_sub_buffer(build):
    report = check(
        build,
        python("""
def k(name, *arguments):
    source = f"kernel void {name}(global int *o, global int *p) {{ *o = p[8]; }}"
    cl.run(cl.kernel(source, name=name), 1, 1, np.zeros(1, np.int32), *arguments)
whole = cl.buffer(np.zeros(64, np.int32))
k("part", create("clCreateSubBuffer", whole, 0, CL.BUFFER_CREATE_TYPE_REGION, np.array([0, 32], np.uint64)))
k("null", None)
pointer = raw("clSVMAlloc", ctypes.c_void_p, cl.context, CL.MEM_READ_WRITE, 64, 0)
raw("clSVMFree", None, cl.context, ctypes.c_void_p(pointer))
source = "kernel void k(global int *o, ulong p) { *o = *(global int *)p; }"
cl.run(source, 1, 1, np.zeros(1, np.int32), np.uint64(pointer))
"""),
    )
    assert [(it["kernel"], it["kind"]) for it in report.errors()] == [
        ("part", "out-of-bounds"),
        ("null", "out-of-bounds"),
        ("k", "use-after-free"),
    ]
    assert "a null pointer" in report.errors("null")[0]["message"]


def test_refused_calls_and_leaks_only_warn(build):
    report = check(
        build,
        python("""
for _ in range(2):
    with refused(CL.INVALID_BUFFER_SIZE):
        create("clCreateBuffer", cl.context, 0, 0, None)
with refused(CL.INVALID_VALUE):
    call("clGetDeviceInfo", cl.device, 0x4000, 0, None, None)
kept, released = [cl.buffer(np.zeros(4)) for _ in range(2)], cl.buffer(np.zeros(4))
call("clReleaseMemObject", released)
"""),
    )
    assert report.status == 0
    assert [it["call"] for it in report.findings if it["kind"] == "refused-call"] == ["clCreateBuffer"]
    assert "2 memory objects were never released" in [it["message"] for it in report.findings]


def test_text_names_the_place_once_and_keeps_the_programs_status(build):
    source = "\ufeffkernel void k(global int *o) {\r\n  o[get_global_id(0)] += 1; /* \x1b[2J größe */\r\n}"
    code = f"for _ in range(3): cl.run({source!r}, 8, 4, np.zeros(7, np.int32))\nraise SystemExit(7)"
    done = subprocess.run([build / "keel", "check", "--", *python(code)], capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 7
    assert done.stderr.count("error:") == 1
    assert done.stderr.splitlines()[:3] == [
        "program.cl:2: error: read out of bounds in kernel k: "
        "4 bytes at offset 28 of argument 0 (o), a buffer of 28 bytes",
        "    o[get_global_id(0)] += 1; /* \ufffd[2J größe */",
        "    work-item [7] in group [1]",
    ]
