"""Atomic additions that each thread may make in its own copy of the buffer, and those that it may not."""

import numpy as np
import pytest

from tests.support.opencl import CL3, run, same, shared_cl

ITEMS = 50_000
IDS = np.arange(ITEMS, dtype=np.int64)


@pytest.mark.parametrize("bins", [1, 7, 1000, 300_001])
@pytest.mark.parametrize(("name", "dtype"), [("uint", np.uint32), ("ulong", np.uint64)])
def test_sums_wrap_without_a_carry_into_their_neighbours(configured, name, dtype, bins):
    source = f"""kernel void k(global {name} *o) {{
        ulong i = get_global_id(0);
        if (i % 3) atom_add(o + i * 7919 % {bins}, ({name})(i * 0x9E3779B97F4A7C15));
        atom_sub(o + {bins} - 1 - i % {bins}, 3); }}"""
    start = np.arange(bins).astype(dtype)
    want, terms = start.copy(), (IDS.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)).astype(dtype)
    np.add.at(want, (IDS * 7919 % bins)[IDS % 3 != 0], terms[IDS % 3 != 0])
    np.subtract.at(want, bins - 1 - IDS % bins, dtype(3))
    same(configured.call(run, source, ITEMS, 100, start), want)


def test_more_buffers_than_get_copies_in_repeated_launches_with_an_edge():
    cl, count = shared_cl(), 6
    parameters = ", ".join(f"global int *o{n}" for n in range(count))
    additions = "".join(f"atomic_add(o{n} + get_global_id(0) % {n + 2}, {n + 1});" for n in range(count))
    kernel = cl.kernel(f"kernel void k({parameters}) {{ {additions} }}", CL3)
    buffers = [cl.buffer(np.zeros(n + 2, np.int32)) for n in range(count)]
    for _ in range(3):
        cl.run(kernel, ITEMS, 96, *buffers)
    for n, buffer in enumerate(buffers):
        same(cl.read(buffer, np.empty(n + 2, np.int32)), 3 * (n + 1) * np.bincount(IDS % (n + 2)))


@pytest.mark.parametrize("reader", ["counts", "alias"])
def test_a_work_group_sees_its_own_additions_after_a_barrier(reader):
    source = f"""kernel void k(global int *o, global int *counts, global const int *alias) {{
        atomic_inc(counts + get_group_id(0));
        barrier(CLK_GLOBAL_MEM_FENCE);
        o[get_global_id(0)] = {reader}[get_group_id(0)]; }}"""
    cl, out = shared_cl(), np.zeros(ITEMS, np.int32)
    counts = cl.buffer(np.zeros(ITEMS // 100, np.int32))
    cl.run(cl.kernel(source), ITEMS, 100, out, counts, counts)
    same(out, np.full(ITEMS, 100))


def test_two_arguments_may_add_to_one_buffer_in_different_widths():
    source = """kernel void k(global uint *narrow, global ulong *wide) {
        atomic_add(narrow + 2, 5);
        atom_add(wide, 0xFFFFFFFFul); }"""
    cl = shared_cl()
    both = cl.buffer(np.zeros(2, np.uint64))
    cl.run(cl.kernel(source), ITEMS, 100, both, both)
    same(cl.read(both, np.empty(2, np.uint64)), [ITEMS * 0xFFFFFFFF, ITEMS * 5])
