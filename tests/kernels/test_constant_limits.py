"""Regions in which only a constant number of each row's work-items have work."""

import numpy as np
import pytest

from tests.support.opencl import run, same

TESTS = {"i < N": np.less, "i <= N": np.less_equal, "!(i > N)": np.less_equal, "i == N": np.equal}
LIMITS = 40, 32, 31, 16, 15, 8, 4, 3, 2, 1, 0


@pytest.mark.parametrize("test", TESTS)
def test_values(configured, test):
    steps = "".join(
        f"barrier(CLK_LOCAL_MEM_FENCE); if ({test.replace('N', str(limit))}) s[i] = 3 * s[i] + s[i + 64 + {limit}];"
        for limit in LIMITS
    )
    source = f"""kernel void k(global uint *o) {{
        local uint s[192];
        int i = get_local_id(0);
        s[i] = o[get_global_id(0)];
        {steps}
        barrier(CLK_LOCAL_MEM_FENCE);
        o[get_global_id(0)] = s[i];
    }}"""
    values = np.random.default_rng(0).integers(1000, size=(2, 192), dtype=np.uint32)
    want = values.copy()
    for limit in LIMITS:
        active = np.flatnonzero(TESTS[test](np.arange(192), limit))
        want[:, active] = 3 * want[:, active] + want[:, active + 64 + limit]
    same(configured.call(run, source, 384, 192, values.ravel()), want.ravel())
