"""Measured choice: every candidate gives the right values, and runs only where its assumptions hold."""

import os
import re

import numpy as np
import pytest

from tests.support.calls import call
from tests.support.child import Child
from tests.support.environment import on_gpu
from tests.support.opencl import same, shared_cl

ITEMS = 512
ALL_CANDIDATES = 16
ACCUMULATE = """typedef struct { char unused; short factor; } Options;
    kernel void k(global int *o, global const int *a, int n, Options options) {
        int i = get_global_id(0);
        for (int j = 0; j < n; j++) o[i] += a[i] * options.factor; }"""
FAST = """kernel void k(global float *o, global const float *a, int n) {
    float x = a[get_global_id(0)], sum = 0;
    for (int j = 0; j < n; j++) sum += x / (j + n) + rsqrt(x + j) * x / n + native_exp(0.1f * j) * native_sin((float)n);
    o[get_global_id(0)] = sum; }"""
FILTER = """kernel void k(global int *o, global const int *image, constant int *weights, int taps, int width) {
    int x = get_global_id(0), row = get_global_id(1) * width, sum = 0;
    for (int n = 0; n < taps; n++) sum += weights[n] * image[row + (x + n) % width];
    o[row + x] += sum; }"""


def accumulate(launches):
    """Each launch is a count, a factor, and whether both arguments are one buffer."""
    cl, start = shared_cl(), np.arange(ITEMS, dtype=np.int32)
    kernel = cl.kernel(ACCUMULATE)
    for count, factor, is_shared in launches:
        out = cl.buffer(start)
        cl.run(kernel, ITEMS, 64, out, out if is_shared else start, np.int32(count), np.int32(factor << 16))
        same(cl.read(out, np.empty_like(start)), start * ((1 + factor) ** count if is_shared else 1 + count * factor))
        call("clReleaseMemObject", out)


def test_a_launch_that_breaks_an_assumption_runs_the_general_code():
    with Child({"KEEL_SEARCH": "always", "KEEL_LOG": "1"}) as child:
        child.call(accumulate, [(3, 2, False)] * 7 + [(4, 2, False), (3, -1, False), (3, 2, True), (3, 2, False)])
        assert "2 constant arguments; distinct buffers: kept" in child.output()


def results_of_fast_maths(options):
    cl, values = shared_cl(), np.linspace(0.1, 99, ITEMS, dtype=np.float32)
    kernel, results = cl.kernel(FAST, options), set()
    for _ in range(ALL_CANDIDATES):
        cl.run(kernel, ITEMS, 64, out := np.zeros_like(values), values, np.int32(12))
        results.add(out.tobytes())
    return results


@pytest.mark.parametrize("options", ["", "-cl-fast-relaxed-math"])
def test_candidates_give_the_same_bits_with_approximate_maths(options):
    with Child({"KEEL_SEARCH": "always", "KEEL_LOG": "1"}) as forced, Child({"KEEL_SEARCH": "0"}) as plain:
        assert len(results := forced.call(results_of_fast_maths, options)) == 1
        assert results == plain.call(results_of_fast_maths, options)
        assert forced.output().count("search for kernel k") >= 3


def filter_images():
    """After all candidates, the weights change, then outgrow any constant memory, and then the range changes."""
    cl, random = shared_cl(), np.random.default_rng(1)
    kernel = cl.kernel(FILTER)
    for taps, height, width in [(9, 37, 333)] * ALL_CANDIDATES + [
        (9, 37, 333),
        (20_000, 9, 130),
        (9, 3, 5),
        (9, 8, 999),
    ]:
        weights, image = (random.integers(99, size=size, dtype=np.int32) for size in (taps, (height, width)))
        out = np.ones_like(image)
        cl.run(kernel, (width, height), None, out, image, weights, np.int32(taps), np.int32(width))
        folded = np.bincount(np.arange(taps) % width, weights, width).astype(np.int32)
        same(out, 1 + sum(weight * np.roll(image, -n, 1) for n, weight in enumerate(folded)))


def test_every_candidate_runs_each_work_item_once_on_the_latest_data():
    with Child({"KEEL_SEARCH": "always", "KEEL_LOG": "1"}) as child:
        child.call(filter_images)
        assert "a candidate is dropped" not in child.output()


def count_visits(launches, steps):
    cl, visits = shared_cl(), np.zeros(1 << 16, np.uint32)
    kernel = cl.kernel("""kernel void k(global uint *o, int n) {
        uint x = o[get_global_id(0)], sum = 0;
        for (int j = 0; j < n; j++) sum += (x + j) % n;
        o[get_global_id(0)] = x + (sum == (uint)n * (n - 1) / 2); }""")
    for _ in range(launches):
        cl.run(kernel, visits.size, 64, visits, np.int32(steps))
    same(visits, np.full_like(visits, launches))


def test_a_hot_kernel_gets_a_trial_in_which_no_work_item_runs_twice(tmp_path):
    with Child({"KEEL_LOG": "1", "XDG_CACHE_HOME": str(tmp_path)}) as child:
        for _ in range(200):
            # A GPU compares whole launches, and so needs more of them.
            child.call(count_visits, *((500, 20_000) if os.environ.get("KEEL_DEVICES") == "gpu" else (100, 1000)))
            if re.search(r"search for kernel k: .* of the time, (kept|dropped)", child.output()):
                return
    pytest.fail("no trial has ended")


def run_huge(steps):
    cl, want = shared_cl(), np.arange(ITEMS, dtype=np.uint32)
    body = "".join(f"x = x * x + (x >> {n % 31}) + {n};\n" for n in range(steps))
    kernel = cl.kernel(
        f"kernel void k(global uint *o) {{ uint x = get_global_id(0); {body} o[get_global_id(0)] = x; }}"
    )
    for n in range(steps):
        want = want * want + (want >> np.uint32(n % 31)) + np.uint32(n)
    cl.run(kernel, ITEMS, 64, out := np.zeros_like(want))
    same(out, want)


@pytest.mark.cpu_only("a GPU has no quick code")
def test_a_huge_kernel_first_gets_quick_code():
    with Child({"KEEL_LOG": "1"}) as child:
        child.call(run_huge, 11_000)
        assert "kernel k: one work-item at a time\n" in child.output()


def pass_values_within_warps(columns):
    cl, out = shared_cl(), np.zeros((4, 64), np.int32)
    kernel = cl.kernel("""kernel void k(global int *o, int rounds) {
        local int passed[64];
        int own = get_local_id(1) * get_local_size(0) + get_local_id(0), sum = 0;
        for (int n = 0; n < rounds; n++) {
            passed[own] = own + n;
            mem_fence(CLK_LOCAL_MEM_FENCE);
            sum += passed[own ^ 31];
            mem_fence(CLK_LOCAL_MEM_FENCE);
        }
        o[64 * get_group_id(0) + own] = sum; }""")
    for _ in range(7):
        cl.run(kernel, (4 * columns, 64 // columns), (columns, 64 // columns), out, np.int32(3))
        same(out, np.tile(3 * (np.arange(64, dtype=np.int32) ^ 31) + 3, (4, 1)))


@pytest.mark.cpu_only("it is about vectorisation factors")
@pytest.mark.parametrize("columns", [8, 64])
def test_a_warp_that_exchanges_values_runs_in_step_in_every_candidate(columns):
    with Child({"KEEL_SEARCH": "always", "KEEL_WIDTH": "auto"}) as child:
        child.call(pass_values_within_warps, columns)


def mix_words():
    source = """kernel void k(global uint *o) {
        uint w[8], i = get_global_id(0);
        for (int t = 0; t < 8; t++) w[t] = i * t + 1;
        for (int t = 0; t < 70; t++) w[t & 7] = w[(t + 3) & 7] * 5 ^ w[(t + 6) & 7] >> 3 ^ (i < t ? t : w[t & 7]);
        o[i] = w[5]; }"""
    cl, ids = shared_cl(), np.arange(ITEMS, dtype=np.uint32)
    w = [ids * t + 1 for t in range(8)]
    for t in range(70):
        w[t & 7] = w[(t + 3) & 7] * 5 ^ w[(t + 6) & 7] >> 3 ^ np.where(ids < t, np.uint32(t), w[t & 7])
    kernel = cl.kernel(source)
    for _ in range(ALL_CANDIDATES):
        cl.run(kernel, ITEMS, 64, out := np.zeros_like(ids))
        same(out, w[5])


def test_a_long_loop_gives_the_same_values_when_it_is_unrolled():
    with Child({"KEEL_SEARCH": "always", "KEEL_LOG": "1"}) as child:
        child.call(mix_words)
        assert on_gpu() or "loops unrolled further: kept" in child.output()


EDGES = """kernel void k(global float *o, global const float *a, int zero, int one) {
    float minus_zero = a[0], tiny = a[1], product = tiny;
    for (int t = 1; t < 40; t++) product = t == a[2] ? tiny * t : product;
    float results[] = {fmax(minus_zero, (float)zero), fmin(minus_zero, (float)zero), fmax((float)zero, minus_zero),
                       clamp(minus_zero, (float)zero, 1.0f), tiny * one, tiny / one, tiny - zero, product};
    for (int n = 0; n < 8; n++) o[8 * get_global_id(0) + n] = results[n]; }"""


def results_at_the_edges(options):
    cl, results = shared_cl(), set()
    kernel = cl.kernel(EDGES, options)
    for _ in range(ALL_CANDIDATES):
        out = np.ones(8 * ITEMS, np.float32)
        cl.run(kernel, ITEMS, 64, out, np.float32([-0.0, 1e-40, 1]), np.int32(0), np.int32(1))
        results.add(out.tobytes())
    return results


@pytest.mark.parametrize(("options", "tiny"), [("", 1e-40), ("-cl-denorms-are-zero", 0)])
def test_constants_change_neither_the_sign_of_a_zero_nor_what_is_flushed(options, tiny):
    with Child({"KEEL_SEARCH": "always"}) as child:
        [result] = child.call(results_at_the_edges, options)
    # The last value need only be the same in all candidates, since the first code may unroll its loop too.
    same(np.frombuffer(result, np.float32)[:7] + np.float32(0), np.float32([0] * 4 + [tiny] * 3))


def launch_single_items():
    source = """kernel void k(global int *o) {
        local int own[64];
        int i = get_global_id(0);
        for (int n = 0; n < 64; n++) own[n] = n * i;
        o[i] = own[o[i] & 63]; }"""
    cl, ids = shared_cl(), np.arange(4096, dtype=np.int32)
    kernel = cl.kernel(source)
    for _ in range(ALL_CANDIDATES):
        cl.run(kernel, len(ids), 1, out := ids.copy())
        same(out, ids % 64 * ids)


@pytest.mark.cpu_only("only the CPU has vectorisation factors")
def test_merged_work_groups_with_local_arrays_get_other_factors():
    with Child({"KEEL_SEARCH": "always", "KEEL_LOG": "1"}) as child:
        child.call(launch_single_items)
        assert len(set(re.findall(r"search for kernel k: (\w+) work-item", child.output()))) >= 3
