"""Private arrays that are large or whose address escapes, and calls that cannot be inlined."""

import numpy as np
import pytest

from tests.support.calls import refused
from tests.support.constants import CL
from tests.support.opencl import CL3, run, same

IDS = np.arange(80)


def run_on_ids(configured, source, *args):
    return configured.call(run, source, 80, 40, np.zeros(80, np.int32), *args, options=CL3)


@pytest.mark.cpu_only("a thread has at most 512 KiB")
@pytest.mark.parametrize("between", ["", "barrier(CLK_LOCAL_MEM_FENCE);"])
def test_array_of_one_mib(configured, between):
    source = f"""kernel void k(global int *o, int n) {{
        int a[1 << 18], i = get_global_id(0);
        for (int j = 0; j < n; j++) a[j] = i * j;
        {between}
        o[i] = a[3001 * i] + a[n - 1]; }}"""
    same(run_on_ids(configured, source, np.int32(2**18)), IDS * (3001 * IDS + 2**18 - 1))


def test_list_linked_through_private_pointers(configured):
    source = """typedef struct Node { struct Node *next; char value; } Node;
        kernel void k(global int *o) {
            int i = get_global_id(0), sum = 0;
            Node nodes[6];
            for (int j = 0; j < 6; j++) nodes[j] = (Node){j < 5 ? nodes + j + 1 : 0, i + j};
            Node *at = nodes + i % 6;
            barrier(CLK_LOCAL_MEM_FENCE);
            for (; at; at = at->next) sum += at->value;
            o[i] = sum; }"""
    same(run_on_ids(configured, source), [sum(range(i + i % 6, i + 6)) for i in IDS])


def test_generic_pointer_to_any_space(configured):
    source = """kernel void k(global int *o) {
        local int shared[40][2];
        int i = get_global_id(0), l = get_local_id(0), a[2] = {0}, b[2] = {0};
        shared[l][0] = 0;
        int *p = i % 4 == 0 ? (int *)a : i % 4 == 1 ? (int *)b : i % 4 == 2 ? (int *)shared[l] : (int *)(o + i);
        barrier(CLK_LOCAL_MEM_FENCE);
        *p = i;
        o[i] += 10 * a[0] + 100 * b[0] + 1000 * shared[l][0]; }"""
    same(run_on_ids(configured, source), IDS * np.array([10, 100, 1000, 1])[IDS % 4])


def test_union_and_alignment(configured):
    source = """kernel void k(global int *o) {
        int i = get_global_id(0);
        union { uchar bytes[16]; ushort shorts[8]; ulong longs[2]; } u = {{0}};
        char aligned[3] __attribute__((aligned(128)));
        u.longs[i & 1] = 0x0807060504030201;
        u.bytes[8 * (i & 1) + 1] = i;
        volatile size_t address = (size_t)aligned;
        o[i] = u.shorts[4 * (i & 1) + i / 2 % 2] + address % 128; }"""
    same(run_on_ids(configured, source), np.where(IDS // 2 % 2, 0x0403, 256 * IDS + 1))


def test_recursion_with_ids_and_private_arrays(configured):
    source = """int even(int n, int *trail);
        int odd(int n, int *trail) { int own[2] = {n, *trail}; return n ? even(n - 1, own + n % 2) + own[n % 2] : 0; }
        int even(int n, int *trail) { *trail += get_local_id(0); return n ? odd(n - 1, trail) + 1 : *trail; }
        kernel void k(global int *o) {
            int i = get_global_id(0), trail = i;
            if (i % 5) o[i] = even(i % 7, &trail);
            barrier(CLK_LOCAL_MEM_FENCE);
            o[i] += 1000 * trail; }"""

    def odd(n, trail, local_id):
        own = [trail[0] if n % 2 else n]
        return even(n - 1, own, local_id) + own[0] if n else 0

    def even(n, trail, local_id):
        trail[0] += local_id
        return odd(n - 1, trail, local_id) + 1 if n else trail[0]

    want = [even(i % 7, [i], i % 40) + 1000 * (i + i % 40) if i % 5 else 1000 * i for i in IDS]
    same(run_on_ids(configured, source), want)


def test_recursion_that_reaches_a_barrier_is_refused_by_name(cl):
    with refused(CL.BUILD_PROGRAM_FAILURE) as errors:
        cl.build("""int descend(int n) { barrier(CLK_LOCAL_MEM_FENCE); return n ? descend(n - 1) + descend(n / 2) : 1; }
            kernel void k(global int *o) { *o = descend(*o); }""")
    assert "descend" in errors[0].log
