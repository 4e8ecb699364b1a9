"""Grid-stride loops, which Keel strip-mines."""

import numpy as np
import pytest

from tests.support.opencl import run, same

SIZE, GROUPS = 128, 2
DATA = np.random.default_rng(0).integers(0, 2**32, 7000, np.uint32)
# How the counter starts and grows, in the kernel and for a work-item here.
STRIDES = {
    "group": ("get_local_id(0)", "get_local_size(0)", lambda item: (item % SIZE, SIZE)),
    "grid": ("get_global_id(0)", "get_global_size(0)", lambda item: (item, SIZE * GROUPS)),
    "first item ends first": ("200 - get_local_id(0)", "64", lambda item: (200 - item % SIZE, 64)),
}


@pytest.mark.parametrize("stride", STRIDES)
@pytest.mark.parametrize(("counter", "returns"), [("int", False), ("uint", True), ("size_t", False)])
def test_values_are_carried_from_strip_to_strip(configured, stride, counter, returns):
    start, step, on_host = STRIDES[stride]
    source = f"""kernel void k(global uint4 *o, global const uint *in, int n) {{
        if ({int(returns)} && get_local_id(0) % 5 == 0) return;
        uint a = 1, b = 2, iterations = 0, last = 3;
        {counter} i = {start};
        for (; i < n; i += {step}) {{ uint old = a; last = in[i] >> 1; a = b; b = 3 * old + in[i]; iterations += 3; }}
        for (int j = {start}; j < n; j += {step}) if (in[j] & 1) a ^= in[j] + j;
        o[get_global_id(0)] = (uint4)(a, b, iterations + last, i); }}"""
    for n in 0, 70, 8 * SIZE, 8 * SIZE + 1, 712, len(DATA):
        wanted = np.zeros((SIZE * GROUPS, 4), np.uint32)
        for item in range(len(wanted)):
            first, increment = on_host(item)
            a, b, last, visited = 1, 2, 3, range(first, n, increment)
            for value in DATA[visited].tolist():
                a, b, last = b, (3 * a + value) % 2**32, value >> 1
            for j, value in zip(visited, DATA[visited].tolist(), strict=True):
                a ^= (value + j) % 2**32 * (value & 1)
            if not (returns and item % SIZE % 5 == 0):
                wanted[item] = a, b, 3 * len(visited) + last, first + increment * len(visited)
        same(configured.call(run, source, SIZE * GROUPS, SIZE, np.zeros_like(wanted), DATA, np.int32(n)), wanted)


def test_a_loop_that_no_work_item_enters_runs_no_strips(configured):
    source = """kernel void k(global uint *o, global const uint *in, long n, int is_on) {
        uint sum = 7;
        if (is_on) for (long i = get_local_id(0); i < n; i += 128) sum += in[i];
        o[get_global_id(0)] = sum; }"""
    out = configured.call(run, source, SIZE, SIZE, np.zeros(SIZE, np.uint32), DATA, np.int64(2**60), np.int32(0))
    same(out, np.full(SIZE, 7, np.uint32))


@pytest.mark.parametrize("stride", STRIDES)
def test_a_loop_with_an_atomic_prefetches_safely_at_the_end_of_its_array(configured, stride):
    start, step, on_host = STRIDES[stride]
    source = f"""kernel void k(global uint *o, global const uint *in, int n) {{
        for (int i = {start}; i < n; i += {step}) atomic_inc(&o[in[i] % 256]); }}"""
    visited = np.concatenate([DATA[first::increment] for first, increment in map(on_host, range(SIZE * GROUPS))])
    out = configured.call(run, source, SIZE * GROUPS, SIZE, np.zeros(256, np.uint32), DATA, np.int32(len(DATA)))
    same(out, np.bincount(visited % 256, minlength=256).astype(np.uint32))
