"""Sub-groups of each size, at vector widths below and above it."""

import numpy as np
import pytest

from tests.support.environment import Configuration, targets, usual_configurations
from tests.support.opencl import CL3, run, same

SOURCE = """__attribute__((intel_reqd_sub_group_size(SIZE))) kernel void k(global int *o) {
    local int t[128];
    int l = get_local_linear_id(), id = get_sub_group_id(), lane = get_sub_group_local_id(), n = get_sub_group_size();
    o += 8 * (get_group_id(0) * get_local_size(0) * get_local_size(1) + l);
    o[0] = 10000 * get_num_sub_groups() + 100 * id + lane;
    o[1] = 100 * get_max_sub_group_size() + n;
    o[2] = sub_group_scan_exclusive_add(l * l);
    o[3] = id % 2 ? sub_group_reduce_max(l ^ 5) : sub_group_broadcast(7 * l, n - 1);

    // Each sub-group has its own number of iterations, and some leave from the middle.
    int x = l;
    for (int iteration = 0; iteration <= id; iteration++) {
        x += sub_group_reduce_min(x) % 11;
        if (sub_group_any(x % 97 == 0)) break;
    }
    o[4] = x;

    t[l] = x;
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    o[5] = t[l - lane + (lane + 1) % n];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id == 1) return;
    o[6] = sub_group_scan_inclusive_add(t[l / 2]);
    barrier(CLK_LOCAL_MEM_FENCE);
    o[7] = sub_group_all(lane < SIZE - 1) != 0; }"""


def expected(count, size):
    out = np.zeros((count, 8), np.int32)
    sub_groups = np.split(np.arange(count), range(size, count, size))
    for id, members in enumerate(sub_groups):
        x = members.copy()
        for _ in range(id + 1):
            x += x.min() % 11
            if (x % 97 == 0).any():
                break
        out[members, 0] = 10000 * len(sub_groups) + 100 * id + members % size
        out[members, 1] = 100 * size + len(members)
        out[members, 2] = (members**2).cumsum() - members**2
        out[members, 3] = (members ^ 5).max() if id % 2 else 7 * members[-1]
        out[members, 4], out[members, 5] = x, np.roll(x, -1)
        if id != 1:
            out[members, 6], out[members, 7] = out[members // 2, 4].cumsum(), len(members) < size
    return out


@pytest.mark.parametrize("size", [8, 16, 32])
@pytest.mark.parametrize(
    "configuration", [*usual_configurations(), Configuration("sse2", 4), Configuration(targets()[-1], 64)], ids=str
)
def test_sub_groups_on_different_paths(children, configuration, size):
    """The group's rows are no multiple of the sub-group size, and its last sub-group is not full."""
    out = np.zeros((2, 13 * 9, 8), np.int32)
    out = children[configuration].call(run, SOURCE, (26, 9), (13, 9), out, options=f"{CL3} -DSIZE={size}")
    same(out, expected(13 * 9, size))


@pytest.mark.parametrize("width", [1, 4])
def test_a_collective_that_the_optimiser_removes(children, width):
    source = """kernel void k(global int *o) {
        if (get_sub_group_size() > 64) sub_group_reduce_add(1);
        o[get_global_id(0)] = 1; }"""
    same(children[Configuration("sse2", width)].call(run, source, 32, 32, np.zeros(32, np.int32), options=CL3), 1)
