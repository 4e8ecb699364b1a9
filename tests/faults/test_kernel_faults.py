"""Kernels with bugs or with outsized needs. The host process must survive them all."""

import numpy as np
import pytest

from tests.faults.outcomes import must_fail, right_or_error
from tests.support.calls import call, wait
from tests.support.opencl import Cl, same

STORE = "kernel void k(global int *p, long at) { p[at + get_global_id(0)] = -1; }"


@pytest.mark.cpu_only("a bad access costs the device")
def test_null_write():
    cl = Cl()
    must_fail(cl, lambda: cl.run(STORE, 64, 16, None, np.int64(0)))


@pytest.mark.cpu_only("a bad access costs the device")
def test_wild_write():
    """An index from uninitialised data lands 16 TiB away."""
    cl = Cl()
    must_fail(cl, lambda: cl.run(STORE, 64, 16, np.zeros(64, np.int32), np.int64(-(2**42))))


@pytest.mark.cpu_only("a bad access costs the device")
def test_long_overrun():
    """A size in the wrong unit: 256 MiB written to a 1 MiB buffer."""
    cl = Cl()
    must_fail(cl, lambda: cl.run(STORE, 2**26, 256, np.zeros(2**18, np.int32), np.int64(0)))


@pytest.mark.cpu_only("a bad access costs the device")
def test_short_overrun():
    """The range is rounded up and the kernel has no bounds test. Other buffers and the heap stay whole."""
    cl = Cl()

    def overrun():
        kernel, buffers = cl.kernel(STORE), [cl.buffer(np.full(900, 7, np.int32)) for _ in range(32)]
        for buffer in buffers[::2]:
            wait(cl.enqueue(kernel, 1024, 256, buffer, np.int64(0)))
        for buffer in buffers[1::2]:
            same(cl.read(buffer, np.zeros(900, np.int32)), 7)
        for buffer in buffers:
            call("clReleaseMemObject", buffer)

    right_or_error(cl, overrun)


def divide(dividend, divisor):
    """Every eighth work-item has the bad operands. Its result is unspecified; the others must be right."""
    cl = Cl()
    source = """kernel void k(global T *o, global T *a, global T *b) {
        int i = get_global_id(0); o[i] = a[i] / b[i] + a[i] % b[i]; }"""
    for name, dtype, width in ("int", np.int32, 1), ("long", np.int64, 1), ("int4", np.int32, 4):
        a, b = np.arange(64 * width, dtype=dtype).reshape(64, width), np.full((64, width), 5, dtype)
        good = np.arange(64) % 8 != 3
        a[~good], b[~good] = dividend(dtype), divisor
        out = cl.run(source, 64, 16, np.zeros_like(a), a, b, options=f"-DT={name}")
        same(out[good], a[good] // 5 + a[good] % 5)


def test_integer_division_by_zero():
    divide(lambda dtype: 9, 0)


def test_int_min_over_minus_one():
    divide(lambda dtype: np.iinfo(dtype).min, -1)


def test_builtin_trap():
    """One work-item fails an assertion. The same kernel must run when none does."""
    cl = Cl()
    kernel = cl.kernel("""kernel void k(global int *o, int bad) {
        int i = get_global_id(0); if (i == bad) __builtin_trap(); o[i] = i; }""")
    same(cl.run(kernel, 64, 16, np.zeros(64, np.int32), np.int32(-1)), np.arange(64))
    must_fail(cl, lambda: cl.run(kernel, 64, 16, np.zeros(64, np.int32), np.int32(37)))


def private_array(count, group):
    cl = Cl()
    source = """kernel void k(global int *o, int n) {
        int a[COUNT], i = get_global_id(0);
        for (int j = 0; j < n; j++) a[j] = i + j;
        barrier(CLK_GLOBAL_MEM_FENCE);
        o[i] = a[o[i]] + a[n - 1]; }"""
    right_or_error(
        cl,
        lambda: same(
            cl.run(
                source, 2 * group, group, np.full(2 * group, 5, np.int32), np.int32(count), options=f"-DCOUNT={count}"
            ),
            2 * np.arange(2 * group) + count + 4,
        ),
    )


def test_private_array_of_64_mib():
    private_array(2**24, 1)


def test_private_arrays_across_barrier():
    """64 KiB each is modest, but a group of 256 keeps 16 MiB alive."""
    private_array(2**14, 256)


def test_recursion():
    cl = Cl()
    source = """int paths(int n) { return n < 2 ? 1 : paths(n - 1) + paths(n - 2); }
        kernel void k(global int *o) { int i = get_global_id(0); o[i] = paths(i); }"""
    same(cl.run(source, 8, 8, np.zeros(8, np.int32)), [1, 1, 2, 3, 5, 8, 13, 21])


@pytest.mark.cpu_only("a bad access costs the device")
def test_runaway_recursion():
    """A tree walk meets a cycle."""
    cl = Cl()
    source = """int walk(volatile global int *next, int at) {
            if (at < 0) return 0;
            int below = walk(next, next[at]);
            return next[at] = below + 1; }
        kernel void k(global int *next) { next[1] = walk(next, 0); }"""
    must_fail(cl, lambda: cl.run(source, 1, 1, np.zeros(2, np.int32)))


def test_return_before_barrier():
    """The common bounds test above a barrier. GPUs run it as its author meant."""
    cl = Cl()
    source = """kernel void k(global int *o, int n) {
        local int t[64];
        int i = get_global_id(0), l = get_local_id(0);
        if (i >= n) return;
        t[l] = i;
        barrier(CLK_LOCAL_MEM_FENCE);
        o[i] = t[l ^ 1]; }"""
    i = np.arange(128)
    same(cl.run(source, 128, 64, np.full(128, -1, np.int32), np.int32(100)), np.where(i < 100, i ^ 1, -1))


@pytest.mark.cpu_only("its work-items must meet at the same barriers")
def test_barrier_in_divergent_loop():
    """Work-items meet different numbers of barriers but share no data, so the result is plain."""
    cl = Cl()
    source = """kernel void k(global int *o) {
        int i = get_global_id(0);
        for (int j = 0; j < i % 5; j++) { o[i] += 2; barrier(CLK_GLOBAL_MEM_FENCE); } }"""
    same(cl.run(source, 128, 64, np.zeros(128, np.int32)), np.arange(128) % 5 * 2)
