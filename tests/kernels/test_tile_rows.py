"""Accesses that are consecutive within runs of work-items, and those that only look so."""

import numpy as np
import pytest

from tests.support.opencl import same, shared_cl

SOURCE = """kernel void k(global T *o, global const T *a, int pitch, int shift, int limit) {
    local T tile[256];
    uint i = get_global_id(0) + shift, own = get_local_id(0);
    uint at = i / RUN * pitch + i % RUN;
    tile[own / RUN * (RUN + 1) + own % RUN] = a[at];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < limit) o[at] += tile[own / RUN * (RUN + 1) + own % RUN] + a[at + pitch];
}"""
TYPES = {"uchar": (np.uint8, 1), "short2": (np.int16, 2), "float": (np.float32, 1), "double4": (np.float64, 4)}


@pytest.mark.parametrize("run", [4, 8])
@pytest.mark.parametrize("name", TYPES)
def test_values(name, run):
    cl, (dtype, length), items, pitch = shared_cl(), TYPES[name], 256, 13
    kernel = cl.kernel(SOURCE, f"-DT={name} -DRUN={run}")
    values = np.random.default_rng(0).integers(50, size=(1000, length)).astype(dtype)
    for shift, limit in [(0, items), (0, 77), (3, 200)]:
        ids = np.arange(shift, limit)
        places, out = ids // run * pitch + ids % run, np.ones_like(values)
        want = out.copy()
        want[places] += values[places] + values[places + pitch]
        cl.run(kernel, items, 64, out, values, *map(np.int32, [pitch, shift, limit]))
        same(out, want)
