"""Comparisons of a 64-bit ID with a limit, whose active-lane mask is computed in scalar code."""

import operator

import numpy as np
import pytest

from tests.support.opencl import run, same

TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne}


@pytest.mark.parametrize(("name", "dtype"), [("ulong", np.uint64), ("long", np.int64)])
def test_an_id_that_wraps_or_passes_its_limit(configured, name, dtype):
    # Each has a limit of its own, or the optimiser would derive one comparison from another.
    answers = [f"(i {test} n[{at}]) << {at} | (n[{at + 6}] {test} i) << {at + 6}" for at, test in enumerate(TESTS)]
    source = f"""kernel void k(global int *o, ulong start, constant {name} *n) {{
        {name} i = get_global_id(0) + start;
        o[get_global_id(0)] = {" | ".join(answers)}; }}"""
    for start in 0, 2**63 - 21, 2**64 - 32, 2**64 - 5:
        ids = (np.arange(64, dtype=np.uint64) + np.uint64(start)).view(dtype)
        for limit in *ids[[0, 4, 5, 20, 21, 31, 32, 63]], np.iinfo(dtype).min, np.iinfo(dtype).max:
            limits = np.full(12, limit, dtype)
            sides = (ids, limits[0]), (limits[0], ids)
            bits = [test(*pair) for pair in sides for test in TESTS.values()]
            out = configured.call(run, source, 64, 64, np.zeros(64, np.int32), np.uint64(start), limits)
            same(out, sum(bit.astype(np.int32) << at for at, bit in enumerate(bits)))
