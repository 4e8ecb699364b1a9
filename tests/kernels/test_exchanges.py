"""Compare-and-exchange steps, which lose their branch in scalar code."""

import numpy as np
import pytest

from tests.support.opencl import run, same

ROWS, LENGTH = 48, 9


@pytest.mark.parametrize("step", ["if (a.x > b.x) { SWAP }", "if (a.x <= b.x) continue; SWAP"])
@pytest.mark.parametrize(("space", "qualifier"), [("global", ""), ("global", "volatile"), ("local", "")])
def test_a_bubble_sort_moves_whole_elements_and_counts_its_swaps(configured, step, space, qualifier):
    source = f"""#define SWAP row[j] = b; row[j + 1] = a; swaps++;
        kernel void k(global int4 *o, int n) {{
            local int4 tile[16 * {LENGTH}];
            global int4 *own = o + get_global_id(0) * n;
            {qualifier} {space} int4 *row = {"own" if space == "global" else "tile + get_local_id(0) * n"};
            int swaps = 0;
            for (int j = 0; j < n; j++) row[j] = own[j];
            for (int i = 1; i < n; i++)
                for (int j = 0; j < n - i; j++) {{ int4 a = row[j], b = row[j + 1]; {step} }}
            for (int j = 0; j < n; j++) own[j] = (int4)(row[j].xyz, swaps); }}"""
    rows = np.random.default_rng(1).integers(0, 20, (ROWS, LENGTH, 4), np.int32)
    keys = rows[..., 0]
    want = np.take_along_axis(rows, keys.argsort(kind="stable")[..., None], 1)
    want[..., 3] = np.triu(keys[:, :, None] > keys[:, None, :]).sum((1, 2))[:, None]
    same(configured.call(run, source, ROWS, 16, rows.ravel(), np.int32(LENGTH)), want.ravel())
