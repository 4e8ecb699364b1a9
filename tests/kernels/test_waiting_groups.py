"""Work-groups that wait for other groups, for other commands and for the host."""

import numpy as np
import pytest

from tests.support.calls import call, refused
from tests.support.child import in_child
from tests.support.constants import CL
from tests.support.opencl import Cl, run, same

pytestmark = pytest.mark.cpu_only("a GPU decides for itself how many groups are resident")

MEETING = """kernel void k(global int *o, volatile global int *arrived) {
    local int own;
    if (get_local_id(0) == 0) {
        own = get_group_id(0);
        atomic_inc(arrived);
        while (*arrived < get_num_groups(0)) {}
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    o[get_global_id(0)] = own; }"""


def meet(groups):
    return run(MEETING, 4 * groups, 4, np.zeros(4 * groups, np.int32), np.zeros(1, np.int32))


@pytest.mark.parametrize("threads", ["1", "3"])
def test_all_resident_groups_meet(threads):
    same(in_child(meet, 1024, env={"KEEL_THREADS": threads}), np.arange(4096) // 4)


def test_each_group_waits_for_the_next(configured):
    source = """kernel void k(global int *o) {
        int group = get_group_id(0), after = 0;
        if (get_local_id(0)) return;
        if (group + 1 < get_num_groups(0)) while (!(after = atomic_or(o + group + 1, 0))) {}
        atomic_xchg(o + group, after + 1); }"""
    same(configured.call(run, source, 200 * 16, 16, np.zeros(200, np.int32)), 200 - np.arange(200))


def test_a_chain_of_started_groups_has_no_limit(configured):
    source = """kernel void k(global int *o) {
        int group = get_group_id(0), before = 0;
        if (group > 0) while (!(before = atomic_or(o + group - 1, 0))) {}
        atomic_xchg(o + group, before + 1); }"""
    same(configured.call(run, source, 20000, 1, np.zeros(20000, np.int32)), 1 + np.arange(20000))


def test_a_meeting_of_too_many_groups_fails_with_its_cause(cl):
    buffers = [cl.buffer(np.zeros(size, np.int32)) for size in (4 * 3000, 1)]
    cl.enqueue(cl.kernel(MEETING), 4 * 3000, 4, *buffers)
    with refused(CL.OUT_OF_RESOURCES):
        call("clFinish", cl.queue)
    assert "waits for work-groups that cannot start" in cl.messages[-1]
    same(cl.run(MEETING, 8, 4, np.zeros(8, np.int32), np.zeros(1, np.int32)), np.arange(8) // 4)


def wait_for_a_later_launch():
    cl = Cl()
    flag = cl.buffer(np.zeros(2, np.int32))
    waiter = cl.kernel("kernel void k(volatile global int *f) { while (!f[0]) {} atomic_add(f + 1, f[0]); }")
    setter = cl.kernel("kernel void k(global int *f) { atomic_xchg(f, 5); }")
    cl.enqueue(waiter, 8, 2, flag)
    first, cl.queue = cl.queue, cl.new_queue()
    cl.enqueue(setter, 1, 1, flag)
    call("clFinish", first)
    return cl.read(flag, np.zeros(2, np.int32))


def test_a_kernel_waits_for_one_in_another_queue_with_one_thread():
    same(in_child(wait_for_a_later_launch, env={"KEEL_THREADS": "1"}), [5, 40])
