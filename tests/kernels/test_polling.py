"""Work-items that wait for others in their own work-group. With masking alone, none of these would end."""

import numpy as np
import pytest

from tests.support.opencl import run, same

FENCE = "#define FENCE mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)\n"


@pytest.mark.parametrize("size", [64, 37])
def test_spin_locks(configured, size):
    """One lock in local memory, and one in global memory that the groups contend for too."""
    source = """kernel void k(volatile global int *o, global int *global_lock) {
        local int lock;
        volatile local int sum;
        int l = get_local_id(0);
        if (l == 0) lock = sum = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int iteration = 0; iteration <= l % 3; iteration++) {
            while (atomic_cmpxchg(&lock, 0, 1)) {}
            FENCE; sum += l; FENCE;
            atomic_xchg(&lock, 0);
        }
        while (atomic_xchg(global_lock, 1)) {}
        FENCE; o[0] += l; FENCE;
        atomic_xchg(global_lock, 0);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l == 0) o[1 + get_group_id(0)] = sum; }"""
    ids = np.arange(size)
    out = configured.call(run, FENCE + source, 4 * size, size, np.zeros(5, np.int32), np.zeros(1, np.int32))
    same(out, [4 * ids.sum(), *[(ids * (ids % 3 + 1)).sum()] * 4])


@pytest.mark.parametrize("poll", ["atomic_or(flags + from, 0)", "((volatile local int *)flags)[from]"])
def test_chain_of_producers(configured, poll):
    """Each work-item waits for the next, which runs later, and then for the one before."""
    source = f"""kernel void k(global int *o) {{
        local int flags[2 * 70];
        int l = get_local_id(0), n = get_local_size(0), total = 0;
        flags[l] = flags[n + l] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        int from = l + 1;
        if (from < n) while (!(total = {poll})) {{}}
        atomic_xchg(flags + l, total + l + 1);
        from = n + l - 1;
        int rank = 0;
        if (l > 0) while (!(rank = {poll})) {{}}
        atomic_xchg(flags + n + l, rank + 1);
        o[get_global_id(0)] = 1000 * total + rank; }}"""
    ids = np.arange(70)
    after = np.array([(ids[at + 1 :] + 1).sum() for at in ids])
    same(configured.call(run, source, 140, 70, np.zeros((2, 70), np.int32)), 1000 * after + ids)


def test_everyone_polls_one_flag(configured):
    """The address and the loop are uniform, and the producer is in the last row."""
    source = """kernel void k(global int *o) {
        volatile local int flag;
        int l = get_local_id(1) * 8 + get_local_id(0);
        if (l == 0) flag = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l == 8 * 12 - 1) flag = 7;
        while (!flag) {}
        o[l] = flag + l; }"""
    same(configured.call(run, source, (8, 12), (8, 12), np.zeros(96, np.int32)), 7 + np.arange(96))


def test_ticket_lock_and_counting_barrier(configured):
    source = """kernel void k(global int *o) {
        local int next, serving, arrived, total;
        int l = get_local_id(0);
        if (l == 0) next = serving = arrived = total = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        int ticket = atomic_inc(&next);
        while (atomic_add(&serving, 0) != ticket) {}
        FENCE; total += l * l; FENCE;
        atomic_inc(&serving);
        atomic_inc(&arrived);
        while (atomic_add(&arrived, 0) < get_local_size(0)) {}
        FENCE; o[l] = total; }"""
    same(configured.call(run, FENCE + source, 50, 50, np.zeros(50, np.int32)), (np.arange(50) ** 2).sum())


def test_a_sub_group_meets_again_between_a_lock_and_a_loop_of_scans(configured):
    source = """__attribute__((intel_reqd_sub_group_size(32)))
        kernel void k(global int *o, global int *lock, int skipped) {
        for (bool done = false; !done;) if (atomic_cmpxchg(lock, 0, 1) == 0) { atomic_xchg(lock, 0); done = true; }
        int sum = 0;
        for (int iteration = 0; iteration < skipped + 3; iteration++)
            if (iteration != skipped) sum += sub_group_scan_inclusive_add(iteration);
        o[get_global_id(0)] = sum; }"""
    out = configured.call(run, source, 64, 64, np.zeros(64, np.int32), np.zeros(1, np.int32), np.int32(0))
    same(out, 3 * (np.arange(64) % 32 + 1))


@pytest.mark.parametrize("size", [64, 37])
def test_a_semaphore_that_looks_like_a_retry_loop(configured, size):
    source = """kernel void k(global int *o) {
        volatile local int slots;
        int l = get_local_id(0), seen;
        if (l == 0) slots = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l == get_local_size(0) - 1) atomic_add(&slots, 2);
        do seen = slots; while (seen == 0 || atomic_cmpxchg(&slots, seen, seen - 1) != seen);
        atomic_add(o, l);
        atomic_inc(&slots); }"""
    same(configured.call(run, source, 3 * size, size, np.zeros(1, np.int32)), [3 * np.arange(size).sum()])


def test_one_work_item_polls_for_a_loop_with_barriers(configured):
    source = """kernel void k(global int *o, volatile global int *flag) {
        local int seen;
        if (get_group_id(0) == get_num_groups(0) - 1) *flag = 9;
        int copy;
        do {
            if (get_local_id(0) == 0) seen = *flag;
            barrier(CLK_LOCAL_MEM_FENCE);
            copy = seen;
            barrier(CLK_LOCAL_MEM_FENCE);
        } while (!copy);
        o[get_global_id(0)] = copy; }"""
    same(configured.call(run, source, 40 * 24, 24, np.zeros(40 * 24, np.int32), np.zeros(1, np.int32)), 9)


def test_a_wait_inside_mutual_recursion_keeps_each_call_s_variables(configured):
    source = """int odd(volatile local int *flag, int depth, private int *outer);
        int even(volatile local int *flag, int depth, private int *outer) {
            int own[2] = {depth, *outer + 1};
            if (depth == 0) { while (!*flag) {} return *outer + *flag; }
            int below = odd(flag, depth - 1, own + 1);
            return 2 * below + own[depth & 1];
        }
        int odd(volatile local int *flag, int depth, private int *outer) {
            int own = 3 * *outer;
            return depth ? even(flag, depth - 1, &own) - even(flag, 0, outer) : own;
        }
        kernel void k(global int *o) {
            volatile local int flag;
            int l = get_local_id(0);
            if (l == 0) flag = 0;
            barrier(CLK_LOCAL_MEM_FENCE);
            if (l == 39) flag = 5; else o[get_global_id(0)] = even(&flag, l % 9, &l); }"""

    def even(depth, outer):
        return outer + 5 if depth == 0 else 2 * odd(depth - 1, outer + 1) + (depth, outer + 1)[depth & 1]

    def odd(depth, outer):
        return even(depth - 1, 3 * outer) - even(0, outer) if depth else 3 * outer

    same(configured.call(run, source, 80, 40, np.zeros((2, 40), np.int32)), [*(even(n % 9, n) for n in range(39)), 0])


def test_a_value_that_the_group_shares_survives_a_wait(configured):
    source = """kernel void k(global int *o, global const int *restrict in) {
        local int arrived;
        if (get_local_id(0) == 0) arrived = 0;
        int shared = in[0];
        barrier(CLK_LOCAL_MEM_FENCE);
        atomic_inc(&arrived);
        while (atomic_or(&arrived, 0) < get_local_size(0)) {}
        o[get_global_id(0)] = shared; }"""
    same(configured.call(run, source, 256, 128, np.zeros(256, np.int32), np.array([7], np.int32)), 7)


@pytest.mark.parametrize("size", [4, 37])
def test_each_reads_another_value_from_one_address(configured, size):
    """The address is the same for the whole group, and what is read there lives across a barrier."""
    source = """kernel void k(global int *o) {
        local int turn, box;
        int l = get_local_id(0);
        if (l == 0) turn = 0, box = 1;
        barrier(CLK_LOCAL_MEM_FENCE);
        while (atomic_or(&turn, 0) < l) {}
        FENCE; int seen = box; box = seen + l; FENCE;
        atomic_inc(&turn);
        barrier(CLK_LOCAL_MEM_FENCE);
        o[l] = seen; }"""
    ids = np.arange(size)
    same(configured.call(run, FENCE + source, size, size, np.zeros(size, np.int32)), 1 + ids.cumsum() - ids)
