"""Functions that stay calls, and run in vector forms."""

import numpy as np
import pytest

from tests.support.opencl import CL3, run, same

IDS = np.arange(200)
KEPT = "__attribute__((noinline)) "


def run_on_ids(configured, source, *args, size=(40,)):
    source = source.replace("KEPT", KEPT)
    return configured.call(run, source, 200, size, np.zeros(200, np.int32), *args, options=CL3)


def test_lanes_return_at_different_places(configured):
    source = """KEPT int steps(int x, int most) {
            if (x < 2) return -1;
            for (int n = 0; n < most; n++) { if (x == 1) return n; x = x % 2 ? 3 * x + 1 : x / 2; }
            return most; }
        kernel void k(global int *o) { int i = get_global_id(0); if (i % 3) o[i] = steps(i, 50); }"""

    def steps(x):
        for n in range(50):
            if x == 1:
                return n
            x = 3 * x + 1 if x % 2 else x // 2
        return 50

    same(run_on_ids(configured, source), [(steps(i) if i > 1 else -1) if i % 3 else 0 for i in IDS])


def test_arguments_of_many_shapes(configured):
    source = """KEPT int mix3(int a, int b, global const int *p) { return a * 7 + b + *p; }
        kernel void k(global int *o, global const int *t, int n) {
            int i = get_global_id(0);
            o[i] = mix3(n, n, t) + mix3(i, n, t + i) + mix3(n, i, t + 2 * i)
                + mix3(t[i], i, t + t[i]) + mix3(i, i, t); }"""
    table = (np.arange(400, dtype=np.int32) * 37) % 400
    own = table[:200]
    want = (
        (8 * 5 + table[0])
        + (7 * IDS + 5 + own)
        + (35 + IDS + table[::2])
        + (7 * own + IDS + table[own])
        + (8 * IDS + table[0])
    )
    same(run_on_ids(configured, source, table, np.int32(5)), want)


@pytest.mark.parametrize("also_global", [False, True])
def test_private_variables_are_passed_down(configured, also_global):
    source = f"""typedef struct {{ char small; long wide; int list[5]; }} Own;
        KEPT void bump(int *at, int by) {{ *at += by; }}
        KEPT void fill(Own *own, int i) {{
            own->small = i % 7, own->wide = (long)i << 33;
            for (int n = 0; n < 5; n++) own->list[n] = n;
            if (i % 2) bump(own->list + i % 5, i); }}
        kernel void k(global int *o) {{
            int i = get_global_id(0), plain = 3;
            Own own;
            fill(&own, i), bump(&plain, i);
            barrier(CLK_LOCAL_MEM_FENCE);
            o[i] = own.small + (own.wide >> 32) + own.list[i % 5] + plain;
            {"bump(o + i, 1000);" if also_global else ""} }}"""
    want = IDS % 7 + 2 * IDS + IDS % 5 + IDS % 2 * IDS + 3 + IDS + 1000 * also_global
    same(run_on_ids(configured, source), want)


def test_structures_and_vectors_by_value(configured):
    source = """typedef struct { int a[6]; float4 v; } Big;
        KEPT Big turned(Big big, int n) { big.a[n] += 100; big.v = big.v.wzyx; return big; }
        KEPT float4 doubled(float4 v) { return v + v; }
        kernel void k(global int *o) {
            int i = get_global_id(0);
            Big big = {{i, 1, 2, 3, 4, 5}, (float4)(i, 1, 2, 3)}, other = turned(big, i % 6);
            o[i] = big.a[0] + other.a[0] + doubled(other.v).w; }"""
    same(run_on_ids(configured, source), 4 * IDS + 100 * (IDS % 6 == 0))


def test_ids_and_local_memory_in_a_function(configured):
    source = """KEPT void put(local int *tile) { tile[get_local_id(0)] = get_global_id(0) + get_group_id(0); }
        KEPT int mirrored(local int *tile) { return tile[get_local_size(0) - 1 - get_local_id(0)]; }
        KEPT int exchange(local int *tile) { put(tile); barrier(CLK_LOCAL_MEM_FENCE); return mirrored(tile); }
        kernel void k(global int *o) { local int tile[40]; o[get_global_id(0)] = exchange(tile); }"""
    same(run_on_ids(configured, source), (IDS + IDS // 40).reshape(5, 40)[:, ::-1].ravel())


def test_rows_of_a_rectangular_group(configured):
    source = """KEPT int at(global const int *t, int x, int y) { return x > y ? t[20 * y + x] : y; }
        kernel void k(global int *o, global const int *t) {
            int x = get_global_id(0), y = get_global_id(1);
            o[20 * y + x] = at(t, x, y) + at(t, y, y); }""".replace("KEPT", KEPT)
    table = np.arange(200, dtype=np.int32) * 3
    got = configured.call(run, source, (20, 10), (4, 5), np.zeros(200, np.int32), table)
    same(got, np.where(IDS % 20 > IDS // 20, table, IDS // 20) + IDS // 20)


def test_a_lock_whose_parts_are_functions(configured):
    source = """KEPT void try_lock(volatile global int *lock, int *got) { *got = !atomic_xchg(lock, 1); }
        KEPT void take(volatile global int *lock) { for (int got = 0; !got;) try_lock(lock, &got); }
        KEPT void leave(volatile global int *o) {
            o[1] += get_global_id(0); mem_fence(CLK_GLOBAL_MEM_FENCE); atomic_xchg(o, 0); }
        kernel void k(global int *o) { take(o); leave(o); }"""
    same(run_on_ids(configured, source)[:2], [0, IDS.sum()])


def test_a_call_tree_with_two_million_leaves_is_not_inlined():
    source = "uint f0(uint x) { return x * 5 + 1; }\n"
    source += "".join(
        f"uint f{n}(uint x) {{ return x % 2 ? f{n - 1}(x / 2) : f{n - 1}(x / 2 + {n}) + 1; }}\n" for n in range(1, 22)
    )
    source += "kernel void k(global uint *o) { o[get_global_id(0)] = f21(get_global_id(0) * 7919); }"

    def f(n, x):
        return x * 5 + 1 if n == 0 else f(n - 1, x // 2) if x % 2 else f(n - 1, x // 2 + n) + 1

    same(run(source, 200, 40, np.zeros(200, np.uint32)), [f(21, 7919 * int(i)) for i in IDS])
