"""A kernel's stack overflows under `keel check`, whose hooks take locks."""

import pytest

from tests.check.findings import check, python

pytestmark = pytest.mark.cpu_only("keel check uses the CPU")

# Each call touches another page, so its hook looks into the table of allocations, deeper down the stack than the last.
SOURCE = """
long descend(global long *o, long depth) {
    volatile long frame[PADDING];
    frame[0] = *(global long *)(o[0] + 4096 * depth);
    return descend(o, depth + 1) ^ frame[0];
}
kernel void k(global long *o) { o[1] = descend(o, 0); }
"""
CODE = f"""
import mmap
pages = np.frombuffer(mmap.mmap(-1, 1 << 30, prot=mmap.PROT_READ), np.int64)
for padding in range(8, 136, 8):
    try:
        cl.run({SOURCE!r}, 1, 1, np.array([pages.ctypes.data, 0]), options=f"-DPADDING={{padding}}")
    except ClError:
        print(cl.run('kernel void k(global int *o) {{ *o = 5; }}', 1, 1, np.zeros(1, np.int32)))
"""


def test_the_driver_works_after_each_overflow(build):
    report = check(build, python(CODE), "--bounds")
    assert report.output == "[5]\n" * 16
    assert report.errors() and all("overflowed its stack" in it["message"] for it in report.errors())
