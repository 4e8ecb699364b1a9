"""Atomic updates whose lanes collide. Their results must be those of some serial order."""

import numpy as np
import pytest

from tests.support.opencl import CL3, run, same

ITEMS = 3000
BINS = {
    "one": np.zeros(ITEMS, np.int32),
    "runs": np.arange(ITEMS, dtype=np.int32) // 7 % 50,
    "random": np.random.default_rng(1).integers(0, 50, ITEMS, np.int32),
}
LOOPS = {
    "carried": """uint old = *bin, expected;
        do old = atomic_cmpxchg(bin, expected = old, STEP(old)); while (old != expected);""",
    "reloaded": "uint old; do old = *bin; while (atomic_cmpxchg(bin, old, STEP(old)) != old);",
    "guessed": """uint old = 77;
        while (!atomic_compare_exchange_weak((volatile global atomic_uint *)bin, &old, STEP(old))) {}""",
}


@pytest.mark.parametrize("loop", LOOPS)
@pytest.mark.parametrize("bins", BINS)
def test_the_values_that_retry_loops_find_form_a_chain(configured, loop, bins):
    source = f"""#define STEP(x) ((x) * 5 + 2 * i + 1)
        kernel void k(global uint *o, global const int *bins) {{
            uint i = get_global_id(0);
            if (i % 5 == 3) return;
            volatile global uint *bin = o + {ITEMS} + bins[i];
            {LOOPS[loop]}
            o[i] = old; }}"""
    got = configured.call(run, source, ITEMS, 100, np.zeros(ITEMS + 50, np.uint32), BINS[bins], options=CL3)
    ids = np.arange(ITEMS, dtype=np.uint32)
    for bin in range(50):
        own = ids[(BINS[bins] == bin) & (ids % 5 != 3)]
        # Each value that is written is found by exactly one later update, or is the last.
        same(np.sort([*got[own], got[ITEMS + bin]]), np.sort([0, *(got[own] * 5 + 2 * own + 1)]))


def test_a_loop_that_compares_numbers_repeats_after_a_nan_and_ends_at_the_other_zero(configured):
    source = """kernel void k(volatile global uint *o, global const float *guesses) {
        int i = get_global_id(0);
        float old = guesses[i], expected;
        do {
            expected = old;
            old = as_float(atomic_cmpxchg(o + i, as_uint(expected), as_uint(isnan(expected) ? 1 : expected + 1)));
        } while (old != expected); }"""
    values, guesses, want = np.tile(np.float32([[5, np.nan, -0.0, 3], [5, np.nan, 0, 9], [6, 2, -0.0, 4]]), 16)
    same(configured.call(run, source, 64, 64, values.view(np.uint32), guesses), want.view(np.uint32))


def test_a_loop_that_may_give_up_still_does(configured):
    source = """kernel void k(volatile global uint *o) {
        uint old = 0, expected;
        do old = atomic_cmpxchg(o, expected = old, old + 1); while (old != expected && old < 100); }"""
    same(configured.call(run, source, ITEMS, 100, np.zeros(1, np.uint32)), [100])


@pytest.mark.parametrize("bins", BINS)
@pytest.mark.parametrize(
    ("name", "ufunc"), [("add", np.add), ("sub", np.subtract), ("xor", np.bitwise_xor), ("max", np.maximum)]
)
def test_atomics_whose_results_are_unused(configured, bins, name, ufunc):
    source = f"""kernel void k(global int *o, global const int *bins) {{
        int i = get_global_id(0);
        if (i % 5 != 3) atomic_{name}(o + bins[i], i * i % 1001 - 500); }}"""
    ids, want = np.arange(ITEMS, dtype=np.int32), np.zeros(50, np.int32)
    ufunc.at(want, BINS[bins][ids % 5 != 3], (ids * ids % 1001 - 500)[ids % 5 != 3])
    same(configured.call(run, source, ITEMS, 100, np.zeros(50, np.int32), BINS[bins]), want)


@pytest.mark.parametrize(("type", "dtype"), [("uint", np.uint32), ("ulong", np.uint64)])
@pytest.mark.parametrize(("index", "period"), [("i % 7", 7), ("min(i % 64, 49u)", 64), ("get_local_id(0)", 100)])
def test_updates_of_consecutive_elements_form_chains_and_leave_their_neighbours(configured, type, dtype, index, period):
    source = f"""kernel void k(global {type} *o) {{
        uint i = get_global_id(0);
        if (i % 11 == 3) return;
        volatile global {type} *bin = o + {ITEMS + 1} + {index};
        {type} old = *bin, expected;
        do old = atom_cmpxchg(bin, expected = old, old * 5 + 2 * i + 1); while (old != expected);
        o[i] = old; }}"""
    got = configured.call(run, source, ITEMS, 100, np.full(ITEMS + 103, 9, dtype))
    ids = np.arange(ITEMS, dtype=dtype)
    bins = 1 + np.minimum(ids % period, 49 if period == 64 else period)
    for bin in range(103):
        own = ids[(bins == bin) & (ids % 11 != 3)]
        same(np.sort([*got[own], got[ITEMS + bin]]), np.sort([dtype(9), *(got[own] * 5 + 2 * own + 1)]))


@pytest.mark.parametrize(("type", "dtype"), [("float", np.float32), ("double", np.float64)])
def test_floating_point_sums_in_consecutive_elements(configured, type, dtype):
    source = f"""kernel void k(global {type} *o) {{
        uint i = get_global_id(0);
        if (i % 11 != 3) atomic_fetch_add((volatile global atomic_{type} *)o + 1 + get_local_id(0), i % 13); }}"""
    ids, want = np.arange(ITEMS), np.zeros(103, dtype)
    np.add.at(want, 1 + ids[ids % 11 != 3] % 100, ids[ids % 11 != 3] % 13)
    same(configured.call(run, source, ITEMS, 100, np.zeros(103, dtype), options=CL3), want)
