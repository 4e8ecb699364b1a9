"""Work-groups that are narrower than a vector, several of which run together."""

import numpy as np
import pytest

from tests.support.opencl import run, same

GROUPS = 1003


@pytest.mark.parametrize("size", [(1, 1), (2, 1), (3, 1), (2, 2), (1, 3)], ids=str)
def test_each_group_keeps_its_ids_and_sizes(configured, size):
    source = """kernel void k(global int *o) {
        int x = get_global_id(0), y = get_global_id(1), seen = get_local_size(0) + 8 * get_num_groups(0);
        for (int n = 0; n < 20; n++) seen = seen * 3 % 10007;
        o[y * get_global_size(0) + x] =
            seen + 10007 * (get_local_id(0) + 4 * get_local_id(1) + 16 * get_group_id(0)); }"""
    y, x = np.mgrid[: 2 * size[1], : GROUPS * size[0]]
    got = configured.call(run, source, x.shape[::-1], size, np.zeros(x.size, np.int32))
    seen = (size[0] + 8 * GROUPS) * 3**20 % 10007
    same(got, (seen + 10007 * (x % size[0] + 4 * (y % size[1]) + 16 * (x // size[0]))).ravel())


@pytest.mark.parametrize("size", [1, 2])
def test_each_group_has_its_own_local_memory(configured, size):
    source = """kernel void k(global uint *o, int rounds) {
        local uint table[64];
        uint x = get_group_id(0);
        for (int n = get_local_id(0); n < 64; n += get_local_size(0)) table[n] = x * n + 1;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int n = 0; n < rounds; n++) x = x * x + table[n % 64];
        o[get_global_id(0)] = x; }"""
    groups = np.arange(GROUPS, dtype=np.uint32)
    want = groups
    for n in range(100):
        want = want * want + groups * np.uint32(n % 64) + np.uint32(1)
    same(
        configured.call(run, source, GROUPS * size, size, np.zeros(GROUPS * size, np.uint32), np.int32(100)),
        want.repeat(size),
    )


@pytest.mark.cpu_only("a GPU promises no order of work-groups")
def test_groups_that_wait_for_their_neighbours(configured):
    source = """kernel void k(volatile global int *o) {
        int i = get_global_id(0), before = 0;
        while (i && !(before = atomic_or(o + i - 1, 0))) {}
        atomic_xchg(o + i, before + 2); }"""
    same(configured.call(run, source, 300, 1, np.zeros(300, np.int32)), 2 + 2 * np.arange(300))
