"""Kernels whose work-items Keel reorders for locality, or whose stores are non-temporal."""

import numpy as np
import pytest

from tests.support.opencl import run, same


@pytest.mark.parametrize(("groups", "size"), [((37, 3), (32, 8)), ((150, 2), (16, 4)), ((3, 5), (8, 8))])
def test_rows_of_neighbouring_groups(configured, groups, size):
    source = """kernel void k(global int *o, global const int *in, int width) {
        int x = get_global_id(0), y = get_global_id(1);
        if (x >= width - 3) return;
        o[y * width + x] = in[y * width + x + 1] + 1000 * get_group_id(0) + 100 * get_local_id(0) + get_group_id(1);
    }"""
    width, height = np.multiply(groups, size).tolist()
    data = np.arange(width * height, dtype=np.int32).reshape(height, width) * 7
    y, x = np.indices(data.shape)
    wanted = np.roll(data, -1) + 1000 * (x // size[0]) + 100 * (x % size[0]) + y // size[1]
    out = configured.call(run, source, (width, height), size, np.full_like(data, -1), data, np.int32(width))
    same(out, np.where(x < width - 3, wanted, -1))


@pytest.mark.parametrize("shift", [0, 1, 16])
def test_non_temporal_stores_are_seen_by_the_group_and_the_host(configured, shift):
    source = """kernel void k(global int *o, global int *between, global const int *in, int shift, int n) {
        int i = get_global_id(0);
        if (i < n) between[i + shift] = 3 * i;
        barrier(CLK_GLOBAL_MEM_FENCE);
        o[i] = between[(i ^ 63) + shift] + in[i]; }"""
    ids = np.arange(4096, dtype=np.int32)
    arguments = np.zeros_like(ids), np.full(4112, -1, np.int32), ids, np.int32(shift), np.int32(4001)
    same(configured.call(run, source, 4096, 64, *arguments), np.where(ids ^ 63 < 4001, 3 * (ids ^ 63), -1) + ids)


def test_tiles_that_are_copied_in_one_order_and_used_in_another(configured):
    source = """kernel void k(global float4 *o, global const float4 *a, global const float2 *b) {
        local float4 as[16][8]; local float2 bs[16][16];
        int x = get_local_id(0), y = get_local_id(1), n = x + 8 * y;
        float4 first = 0, second = 0;
        for (int k = 0; k < 64; k += 16) {
            as[y][x] = a[(k + y) * 8 + x];
            for (int j = 0; j < 2; j++) bs[n / 16 * 2 + j][n % 16] = b[(k + n / 16 * 2 + j) * 16 + n % 16];
            barrier(CLK_LOCAL_MEM_FENCE);
            for (int j = 0; j < 16; j++) { first += as[j][x] * bs[j][y].x; second += as[j][x] * bs[j][y].y; }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        o[2 * y * 8 + x] = first; o[(2 * y + 1) * 8 + x] = second; }"""
    a, b = np.random.default_rng(1).integers(-9, 9, (2, 64, 32)).astype(np.float32)
    same(configured.call(run, source, (8, 16), (8, 16), np.zeros((32, 32), np.float32), a, b), b.T @ a)


@pytest.mark.parametrize("size", [(1,), (1, 1, 1)])
def test_groups_of_one(configured, size):
    source = "kernel void k(global int *o) { o[get_global_id(0)] += 5; barrier(CLK_GLOBAL_MEM_FENCE); }"
    same(configured.call(run, source, (3, *size[1:]), size, np.arange(3, dtype=np.int32)), np.arange(3) + 5)


@pytest.mark.parametrize(
    ("loop", "iterations"),
    [
        ("int j = i; j < 300; j += 7", lambda i: len(range(i, 300, 7))),
        ("int j = 200 - 3 * i; j >= -50; j -= 11", lambda i: len(range(200 - 3 * i, -51, -11))),
        ("uint j = i - 40; j < 100u; j += 5", lambda i: len(range(i - 40, 100, 5)) * (i >= 40)),
        ("uint j = i - 90; j > 7u; j += 5", lambda i: len(range(i - 90, 0, 5)) if i < 98 else 0),
    ],
)
def test_loops_that_neighbours_leave_at_nearly_the_same_time(configured, loop, iterations):
    source = f"""kernel void k(global int *o, global const int *one) {{
        int i = get_global_id(0), count = 0;
        for ({loop}) count += one[count];
        o[i] = count; }}"""
    same(
        configured.call(run, source, 96, 96, np.zeros(96, np.int32), np.ones(99, np.int32)),
        [*map(iterations, range(96))],
    )


def test_bytes_are_not_read_past_the_last_page_for_inactive_lanes(configured):
    source = """kernel void k(global int *o, global const uchar *in, int n) {
        int i = get_global_id(0);
        if (i < n - 5) o[i] = in[i + 5]; }"""
    data = np.arange(1 << 16).astype(np.uint8)
    same(
        configured.call(run, source, 1 << 16, 64, np.zeros(len(data) - 5, np.int32), data, np.int32(len(data))),
        data[5:],
    )
