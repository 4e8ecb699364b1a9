"""Loads at addresses that differ by lane in no regular way."""

import numpy as np
import pytest

from tests.support.opencl import run, same

ITEM = np.arange(64)


@pytest.mark.parametrize(
    "index, wanted",
    [("min((uint)i, 1u)", ITEM > 0), ("min(i >> 3, 1)", ITEM > 7), ("-(i % 3 == 0)", -1 * (ITEM % 3 == 0))],
)
@pytest.mark.parametrize("name, dtype", [("short", np.int16), ("int", np.int32)])
def test_an_index_that_is_a_truth_value(configured, index, wanted, name, dtype):
    source = f"""kernel void k(global int *o, global {name} *table) {{
        int i = get_global_id(0);
        o[i] = (table + 1)[{index}]; }}"""
    table = np.arange(500, 800, dtype=dtype)
    same(configured.call(run, source, 64, 32, np.zeros(64, np.int32), table), 501 + wanted)
