"""Loads whose indices have the same non-linear pattern in every SIMD group. They become one load and a shuffle."""

import ctypes as C
import mmap

import numpy as np
import pytest

from tests.support.opencl import CL, call, create, run, same, shared_cl

INDICES = ["i / 2", "(i + 1) / 2", "i / 8", "i ^ 1", "i % 4", "i & ~3", "i / 2 * 4 + i % 2", "300 - i / 4", "3 * i / 2"]


def wanted(index, items):
    return eval(index.replace("/", "//"), {"i": items})


@pytest.mark.parametrize("index", INDICES)
@pytest.mark.parametrize(("name", "dtype"), [("uchar", np.uint8), ("float", np.float32), ("long", np.int64)])
def test_two_neighbours_at_an_index(configured, index, name, dtype):
    source = f"""kernel void k(global int *o, global const {name} *table, int shift, int n) {{
        int at = get_global_id(1) * get_global_size(0) + get_global_id(0), i = at + shift;
        if (at < n) o[at] = 256 * table[{index}] + table[({index}) + 1]; }}"""
    table = np.random.default_rng(0).integers(256, size=600).astype(dtype)
    # An odd shift breaks the pattern, and an odd count leaves a SIMD group partly inactive.
    for shift, n in (0, 256), (1, 256), (0, 251):
        out = configured.call(run, source, (64, 4), (32, 2), np.zeros(n, np.int32), table, np.int32(shift), np.int32(n))
        at = wanted(index, np.arange(n) + shift)
        same(out, 256 * table[at].astype(np.int32) + table[at + 1].astype(np.int32))


def test_an_index_that_wraps_within_its_pattern(configured):
    source = """kernel void k(global int *o, global const int *table, uchar start) {
        uchar i = start + get_global_id(0) / 2;
        o[get_global_id(0)] = table[i]; }"""
    out = configured.call(run, source, 64, 64, np.zeros(64, np.int32), np.arange(512, dtype=np.int32), np.uint8(254))
    same(out, (254 + np.arange(64) // 2) % 256)


def between_forbidden_pages(index, items):
    """The table is the first or the last elements of a page, whichever the index reaches."""
    pages, cl = mmap.mmap(-1, 3 * mmap.PAGESIZE), shared_cl()
    memory = np.frombuffer(pages, np.int32).reshape(3, -1)
    memory[1] = np.arange(memory.shape[1])
    for page in memory[0], memory[2]:
        C.CDLL(None).mprotect(C.c_void_p(page.ctypes.data), mmap.PAGESIZE, 0)
    table = create("clCreateBuffer", cl.context, CL.MEM_USE_HOST_PTR, mmap.PAGESIZE, memory[1])
    source = f"""kernel void k(global int *o, global const int *table, int n) {{
        int i = get_global_id(0);
        if (i < n) o[i] = table[{index}]; }}"""
    out = cl.run(source, 64, 64, np.zeros(items, np.int32), table, np.int32(items))
    call("clReleaseMemObject", table)
    return out


@pytest.mark.parametrize(
    ("index", "items"),
    [("992 + i / 2", 64), ("993 + i / 2", 62), ("30 - i / 2", 62), ("i ^ 3", 64), ("963 + i", 61), ("60 - i", 61)],
)
def test_nothing_is_read_past_what_the_work_items_read(configured, index, items):
    same(configured.call(between_forbidden_pages, index, items), wanted(index, np.arange(items)))


@pytest.mark.parametrize("count", [1, 18, 64, 67])
def test_records_that_four_lanes_share_in_a_loop(configured, count):
    source = """typedef struct { ushort scale, values[16]; } Record;
    kernel void k(global int *o, global const Record *records, int first, int count) {
        int i = get_global_id(0), sum = 0;
        for (int at = i / 4; at < count; at += 16) {
            global const Record *record = records + (first + at);
            for (int j = 0; j < 4; j++) sum += record->scale * (j + 1) * record->values[i % 4 * 4 + j];
        }
        o[i] = sum; }"""
    # One of the starts puts a window across the end of a page.
    for first in range(0, 128, 7):
        records = np.random.default_rng(first).integers(256, size=(first + count, 17)).astype(np.uint16)
        out = configured.call(run, source, 64, 64, np.zeros(64, np.int32), records, np.int32(first), np.int32(count))
        used = records[first:].astype(np.int32)
        terms = used[:, :1] * (used[:, 1:].reshape(-1, 4, 4) @ np.arange(1, 5))
        same(out, np.concatenate([terms[lane::16].sum(0) for lane in range(16)]))
