"""`keel check --compare`, and a miscompile that is planted in loaded code."""

import json

import pytest

from tests.check.findings import check, python

pytestmark = pytest.mark.cpu_only("checks run on the CPU")
SCALE = """
kernel = cl.kernel('''kernel void k(global float *o, global const float *in) {
    int i = get_global_id(0);
    o[i] += i < 70 ? 1 : 1234.5f * in[i]; }''')
def scale():
    print(cl.run(kernel, 128, 64, np.ones(128, np.float32), np.full(128, 2, np.float32))[[0, 70]].tolist())
scale()
"""
OTHERS = r"""
source = 'kernel void k(global int *o) { printf("once\\n"); atomic_inc(o); }'
print(cl.run(source, 1, 1, np.zeros(1, np.int32)))
source = "kernel void k(global float *o) { int i = get_global_id(0); o[i] = sin(o[i]) / 3 + o[i] * 5 - 1; }"
cl.run(source, 256, 64, np.linspace(-3, 3, 256, dtype=np.float32), options="-cl-fast-relaxed-math")
"""
# Generated code is in anonymous memory. The kernel and its reference each get another factor.
MISCOMPILE = """
maps = [line.split() for line in open("/proc/self/maps")]
ranges = [[int(it, 16) for it in words[0].split("-")] for words in maps if words[1] == "r-xp" and len(words) == 5]
loaded = [(ctypes.string_at(start, end - start).rstrip(bytes(1)), start) for start, end in ranges]
with_factor = [it for it in loaded if np.float32(1234.5).tobytes() in it[0]]
with open("/proc/self/mem", "wb", buffering=0) as memory:
    for (code, start), factor in zip(with_factor, [1240.5, 1250.5], strict=True):
        memory.seek(start)
        memory.write(code.replace(np.float32(1234.5).tobytes(), np.float32(factor).tobytes()))
scale()
"""


def test_right_kernels_get_no_finding_and_have_their_effects_once(build):
    report = check(build, python(SCALE + OTHERS), "--compare")
    assert (report.status, report.errors()) == (0, [])
    assert sorted(report.output.splitlines()) == ["[1]", "[2.0, 2470.0]", "once"]


def test_a_miscompile_is_named_by_buffer_and_element(build, monkeypatch):
    monkeypatch.setenv("KEEL_WIDTH", "1")
    report = check(build, python(SCALE + MISCOMPILE), "--compare")
    (error,) = report.errors()
    own = json.loads(report.output.splitlines()[-1])[1]
    other = {2482.0: 2502.0, 2502.0: 2482.0}[own]
    assert f"gives {own} in element 70 of argument 0 (o), and its reference gives {other}" in error["message"]
    assert report.status == 1
