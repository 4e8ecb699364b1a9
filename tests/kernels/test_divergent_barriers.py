"""Barriers that not every work-item reaches. Any barrier matches any other, and none waits for returned work-items."""

import numpy as np
import pytest

from tests.support.opencl import run, same

PRELUDE = """#define SYNC barrier(CLK_LOCAL_MEM_FENCE)
             #define IDS int i = get_global_id(0), l = get_local_id(0)\n"""


def test_reduction_whose_work_items_leave_when_done(configured):
    source = """kernel void k(global int *o) {
        local int t[128]; IDS;
        t[l] = i;
        for (int half_ = 64; half_; half_ /= 2) {
            if (l >= half_) return;
            SYNC; t[l] += t[l + half_];
        }
        o[get_group_id(0)] = t[0]; }"""
    out = configured.call(run, PRELUDE + source, 384, 128, np.zeros(3, np.int32))
    same(out, np.arange(384).reshape(3, 128).sum(axis=1))


@pytest.mark.cpu_only("its work-items must meet at the same barriers")
def test_two_sides_meet_at_different_barriers(configured):
    source = """kernel void k(global int *o) {
        local int t[48]; IDS;
        int x = 3 * i;
        if (l % 2) { t[l] = x; SYNC; x += t[l - 1]; SYNC; t[l] = x; }
        else { t[l] = -i; SYNC; x *= t[l + 1]; SYNC; t[l] = x; }
        SYNC; o[i] = t[47 - l]; }"""
    i = np.arange(96).reshape(2, 48)
    want = np.where(i % 2, 3 * i - (i - 1), 3 * i * 3 * (i + 1))[:, ::-1]
    same(configured.call(run, PRELUDE + source, 96, 48, np.zeros((2, 48), np.int32)), want)


@pytest.mark.cpu_only("its work-items must meet at the same barriers")
def test_uniform_counter_of_work_items_that_leave_lockstep(configured):
    """After different numbers of barriers, work-items are in different iterations of a uniform loop."""
    source = """kernel void k(global int *o, int n) {
        IDS; int sum = 0;
        for (int j = 0; j < l % 4; j++) SYNC;
        for (int iteration = 0; iteration < n; iteration++) { SYNC; sum = 10 * sum + iteration + 1; }
        o[i] = sum; }"""
    same(configured.call(run, PRELUDE + source, 40, 40, np.zeros(40, np.int32), np.int32(5)), 12345)


@pytest.mark.cpu_only("its work-items must meet at the same barriers")
def test_each_waits_as_many_barriers_as_its_rank(configured):
    source = """void wait(int iterations) { while (iterations--) SYNC; }
        kernel void k(global int *o) {
            local int total; IDS;
            int rank = 32 - l;
            wait(rank);
            o[i] = total = (rank ? total : 0) + l; }"""
    ids = np.arange(33)
    same(configured.call(run, PRELUDE + source, 66, 33, np.zeros((2, 33), np.int32)), ids[::-1].cumsum()[::-1])


def test_rows_and_columns_that_return_early(configured):
    source = """kernel void k(global int *o, int width, int height) {
        local int t[8][8];
        int x = get_global_id(0), y = get_global_id(1), u = get_local_id(0), v = get_local_id(1);
        if (x >= width || y >= height) return;
        t[v][u] = 100 * y + x;
        SYNC; o[16 * y + x] = t[v ^ 1][u ^ 1]; }"""
    y, x = np.indices((16, 16))
    out = np.full((16, 16), -1, np.int32)
    out = configured.call(run, PRELUDE + source, (16, 16), (8, 8), out, np.int32(14), np.int32(10))
    same(out, np.where((x < 14) & (y < 10), 100 * (y ^ 1) + (x ^ 1), -1))
