"""Which recorded kernels are fused, and that each chain gives the same results as its kernels run one by one."""

import numpy as np
import pytest

from tests.api.objects import extension
from tests.fusion.recording import Launch, record, replay, run_chain
from tests.support.calls import call, refused
from tests.support.child import Child
from tests.support.constants import CL
from tests.support.opencl import kernel_of, same, shared_cl

N = 4096
IDS = np.arange(N)
INPUT = (np.arange(4 * N, dtype=np.int32) * 7919 + 5) % 1000


def pair(chains, first, second, size=N, local=None, offset=None, second_launch=None, **keywords):
    """`first` makes `t` from `a`, and `second` makes `o` from `t`."""
    head = "(global int *a, global int *t, global int *o, int n) { int i = get_global_id(0), j = get_global_id(1);"
    source = f"kernel void one{head} {first} }} kernel void two{head} {second} }}"
    arguments = "a", "t", "o", np.int32(N)
    launches = [
        Launch("one", arguments, size, local, offset),
        Launch("two", arguments, *(second_launch or (size, local, offset))),
    ]
    return chains.run(source, {"a": INPUT, "t": 0 * INPUT, "o": 0 * INPUT}, launches, **keywords)


ROWS = "for (int k = 0; k < n / 1024; k++)"
STRIDE = "for (; i < n; i += get_global_size(0))"
BLOCKS = "i = get_group_id(0) * get_local_size(0) + get_local_id(0);"
TILES = "i = get_group_id(0) * 128 + get_local_id(0);"
PLANE = "if (i >= 100 || j >= 40) return; i += 100 * j;"
OWN_BYTES = {
    "one element": ("t[i] = a[i];", "o[i] = t[i];", {}, N),
    "a bounds test": ("if (i < n) t[i] = a[i];", "if (i < n) o[i] = t[i];", {"size": N + 64}, N),
    "backwards": ("t[n - 1 - i] = a[n - 1 - i];", "o[n - 1 - i] = t[n - 1 - i];", {}, N),
    "pairs": ("t[2 * i] = a[2 * i]; t[2 * i + 1] = a[2 * i + 1];", "vstore2(vload2(i, t), i, o);", {}, 2 * N),
    "planes": ("t[i] = a[i]; t[n + i] = a[n + i];", "o[n + i] = t[n + i]; o[i] = t[i];", {}, 2 * N),
    "a loop over a row": (f"{ROWS} t[4 * i + k] = a[4 * i + k];", f"{ROWS} o[4 * i + k] = t[4 * i + k];", {}, 4 * N),
    "a loop over the range": (f"{STRIDE} t[i] = a[i];", f"{STRIDE} o[i] = t[i];", {"size": 192}, N),
    "the ID by parts": (f"{BLOCKS} t[i] = a[i];", "o[i] = t[i];", {"local": 64}, N),
    "tiles": (
        f"{TILES} t[i] = a[i]; t[i + 64] = a[i + 64];",
        f"{TILES} o[i] = t[i]; o[i + 64] = t[i + 64];",
        {"local": 64},
        2 * N,
    ),
    "two dimensions": (f"{PLANE} t[i] = a[i];", f"{PLANE} o[i] = t[i];", {"size": (112, 48), "local": (16, 16)}, 4000),
    "an offset": ("t[i - 9] = a[i - 9];", "o[i - 9] = t[i - 9];", {"offset": 9}, N),
    "a gather from an input": ("t[i] = a[i] + a[a[i]] - a[a[i] % 1000];", "o[i] = t[i];", {}, N),
    "another type": ("((global float *)t)[i] = a[i];", "o[i] = as_float(t[i]);", {}, N),
}


@pytest.mark.parametrize("case", OWN_BYTES)
def test_work_items_that_keep_to_their_own_bytes_are_fused(chains, case):
    first, second, keywords, count = OWN_BYTES[case]
    same(pair(chains, first, second, **keywords)["o"], np.where(np.arange(4 * N) < count, INPUT, 0))
    assert chains.fused == {"one+two": 2}, chains.log


COPY = "t[i] = a[i];"
WRITTEN = np.where(np.arange(4 * N) < N, INPUT, 0)
OTHERS_BYTES = {
    "a neighbour": (COPY, "o[i] = t[i + 1];", {}, WRITTEN[IDS + 1]),
    "a mirror": (COPY, "o[i] = t[n - 1 - i];", {}, WRITTEN[N - 1 - IDS]),
    "a half": (COPY, "o[i] = t[i / 2];", {}, WRITTEN[IDS // 2]),
    "a double": (COPY, "o[i] = t[2 * i];", {}, WRITTEN[2 * IDS]),
    "one for all": (COPY, "o[i] = t[n - 1];", {}, WRITTEN[N - 1]),
    "a gather": (COPY, "o[i] = t[a[i]];", {}, WRITTEN[INPUT[:N]]),
    "a narrow index": (COPY, "o[i] = t[(uchar)i];", {}, WRITTEN[IDS % 256]),
    "a wider load": (COPY, "o[i] = vload2(0, t + i).y + vload2(0, t + i).x;", {}, WRITTEN[IDS] + WRITTEN[IDS + 1]),
    "a loop": (COPY, f"{ROWS} o[i] += t[i + k];", {}, sum(WRITTEN[IDS + k] for k in range(4))),
    "a store over an earlier read": ("o[i] = a[i + 300];", "a[i] = -1;", {}, INPUT[IDS + 300]),
    "a store over an earlier store": ("o[(i + 300) % n] = 1;", "o[i] = 2;", {}, 2),
    "a transpose": (
        "t[64 * j + i] = a[64 * j + i];",
        "o[64 * j + i] = t[64 * i + j];",
        {"size": (64, 64)},
        INPUT[:N].reshape(64, 64).T.ravel(),
    ),
    "rows that overlap": (
        "if (i < 64) t[64 * j + i] = a[64 * j + i];",
        "if (i >= 64) o[64 * j + i - 64] = t[64 * j + i];",
        {"size": (128, 64)},
        WRITTEN[IDS + 64],
    ),
    "another range": (
        COPY,
        "o[i] = t[i] + 1;",
        {"size": N // 2, "second_launch": (N,)},
        WRITTEN[:N] * (IDS < N // 2) + 1,
    ),
    "other groups": (
        "t[i] = get_local_id(0);",
        "o[i] = t[i] + get_local_id(0);",
        {"local": 64, "second_launch": (N, 32)},
        IDS % 64 + IDS % 32,
    ),
    "an atomic": ("atomic_add(t, 1);", "o[i] = t[0];", {}, N),
    "a barrier": (COPY, "barrier(CLK_GLOBAL_MEM_FENCE); o[i] = t[i];", {"local": 64}, INPUT[:N]),
}


@pytest.mark.parametrize("case", OTHERS_BYTES)
def test_chains_that_depend_on_other_work_items_are_not_fused(chains, case):
    first, second, keywords, expected = OTHERS_BYTES[case]
    same(pair(chains, first, second, **keywords)["o"][:N], expected)
    assert not chains.fused


EXTREMES = {
    "int": ("(int)i <= limit", np.int32(2**31 - 1)),
    "uint": ("(uint)i <= limit", np.uint32(2**32 - 1)),
    "long": ("i <= limit", np.int64(2**63 - 1)),
    "ulong": ("i <= limit", np.uint64(2**64 - 1)),
    "long, negated": ("!(i > limit)", np.int64(2**63 - 1)),
    "long, from below": ("i >= limit", np.int64(-(2**63))),
    "long, from far below": ("i + LONG_MIN < limit", np.int64(2**63 - 1)),
}


@pytest.mark.parametrize("case", EXTREMES)
@pytest.mark.parametrize("distance", [0, 1])
def test_a_limit_at_the_end_of_its_type_excludes_nobody(chains, case, distance):
    guard, limit = EXTREMES[case]
    source = f"""
        kernel void one(global int *t, {case.split(",")[0]} limit) {{
            long i = get_global_id(0);
            if ({guard}) t[i] = i + 1;
        }}
        kernel void two(global int *o, global int *t) {{ o[get_global_id(0)] = t[get_global_id(0) + {distance}]; }}"""
    launches = [Launch("one", ("t", limit), N), Launch("two", "ot", N)]
    results = chains.run(source, {"t": 0 * INPUT, "o": 0 * INPUT}, launches)
    same(results["o"][: N - 1], IDS[: N - 1] + 1 + distance)
    assert bool(chains.fused) == (distance == 0), chains.log


def test_a_counter_that_wraps_in_a_huge_stride_is_not_taken_for_one_iteration(chains):
    source = """
        kernel void one(global int *t, ulong last, ulong step) {
            ulong i = get_global_id(0), k = 0;
            for (bool goes_on = true; goes_on; k += step) {
                t[i + 64 * k] = 1;
                goes_on = k < last;
            }
        }
        kernel void two(global int *t) { t[get_global_id(0)] = 2; }"""
    # The second iteration is the last, and its index wraps to i - 64.
    launches = [Launch("one", ("t", np.uint64(2**63 - 1), np.uint64(2**63 - 1)), N, None, 64)]
    launches.append(Launch("two", "t", N, None, 64))
    results = chains.run(source, {"t": 0 * INPUT}, launches)
    same(results["t"][: N + 64], np.where(np.arange(N + 64) < 64, 1, 2))


ADD = "kernel void add(global int *o, global const int *a, int k) { int i = get_global_id(0); o[i] = a[i] + k; }"


def adding(*steps):
    return [Launch("add", (target, source, np.int32(10**n)), N) for n, (target, source) in enumerate(steps)]


def test_overlapping_sub_buffers_are_not_fused_and_separate_ones_are(chains):
    for start, fused in (512, {}), (4 * N, {"add+add": 2}):
        views = {"low": ("t", 0, 4 * N), "high": ("t", start, 4 * N)}
        arrays = {"a": INPUT, "t": 0 * INPUT, "o": 0 * INPUT}
        results = chains.run(ADD, arrays, adding(("low", "a"), ("o", "high")), views=views)
        same(results["o"][:N], np.pad(INPUT[:N] + 1, (0, N))[start // 4 :][:N] + 10)
        assert chains.fused == fused


def test_constant_memory_sees_the_stores_of_the_kernel_before(chains):
    source = (
        ADD + "kernel void twice(global int *o, constant int *a) { o[get_global_id(0)] = 2 * a[get_global_id(0)]; }"
    )
    launches = [*adding(("t", "a")), Launch("twice", "ot", N)]
    same(chains.run(source, {name: INPUT[:N] for name in "ato"}, launches)["o"], 2 * INPUT[:N] + 2)
    assert not chains.fused


def test_only_released_intermediates_are_left_unwritten(chains):
    arrays = {name: INPUT[:N] for name in "astuo"}
    results = chains.run(ADD, arrays, adding("sa", "ts", "ut", "ou"), released="su")
    same(results["t"], INPUT[:N] + 11)
    same(results["o"], INPUT[:N] + 1111)
    assert chains.fused == {"add+add+add+add": 2}


def test_a_released_array_carries_its_values_from_one_replay_to_the_next(chains):
    results = chains.run(ADD, {name: INPUT[:N] for name in "to"}, adding("tt", "ot"), released="t", replays=3)
    same(results["o"], INPUT[:N] + 13)
    assert chains.fused == {"add+add": 2}


def test_a_released_array_is_stored_for_a_later_kernel_or_a_sub_buffer(chains):
    arrays = {name: INPUT[:N] for name in "atop"}
    later = Launch("add", ("p", "t", np.int32(5)), N // 2)
    results = chains.run(ADD, arrays, [*adding("ta", "ot"), later], released="t")
    same(results["p"][: N // 2], INPUT[: N // 2] + 6)
    chains.run(ADD, arrays, adding("ta", "ot"), released="t", views={"part": ("t", 0, 512)})
    assert chains.fused == {"add+add": 2}


def test_an_intermediate_array_of_wrapped_arrays_is_not_stored(chains):
    source = """
        typedef struct { struct { int2 items[3]; } rows[2]; } Cell;
        kernel void spread(global Cell *t, global const int *a) {
            size_t i = get_global_id(0);
            for (int k = 0; k < 6; k++) t[i].rows[k / 3].items[k % 3] = (int2)(a[i] + k, k);
        }
        kernel void move(global Cell *u, global const Cell *t) { u[get_global_id(0)] = t[get_global_id(0)]; }
        kernel void sum(global int *o, global const Cell *u) {
            size_t i = get_global_id(0);
            int total = 0;
            for (int k = 0; k < 6; k++) total += u[i].rows[k / 3].items[k % 3].x * u[i].rows[k / 3].items[k % 3].y;
            o[i] = total;
        }"""
    cells = np.zeros(12 * N, np.int32)
    launches = [Launch("spread", "ta", N), Launch("move", "ut", N), Launch("sum", "ou", N)]
    results = chains.run(source, {"a": INPUT, "t": cells, "u": cells, "o": INPUT[:N]}, launches, released="tu")
    same(results["o"], 15 * INPUT[:N] + 55)
    assert chains.fused == {"spread+move+sum": 1}


@pytest.mark.parametrize("options", ["", "-cl-fast-relaxed-math"])
def test_each_kernel_rounds_its_own_result(chains, options):
    head = "(global float *t, float k) { size_t i = get_global_id(0);"
    source = f"kernel void times{head} t[i] *= k; }} kernel void plus{head} t[i] += k; }}"
    values, [factor, large] = np.random.default_rng(0).random(N, np.float32), np.float32([1.37, 4096])
    steps = ("times", factor), ("plus", -factor), ("plus", large), ("plus", -large)
    results = chains.run(source, {"t": values}, [Launch(name, ("t", k), N) for name, k in steps], options=options)
    same(results["t"], values * factor - factor + large - large)
    assert chains.fused == {"times+plus+plus+plus": 1}


def test_a_long_chain_is_cut_into_several(chains):
    same(chains.run(ADD, {"t": INPUT[:N]}, adding("tt") * 41)["t"], INPUT[:N] + 41)
    assert sorted(name.count("add") for name in chains.fused) == [9, 16]


def test_the_setting_turns_fusion_off():
    with Child({"KEEL_FUSE": "0", "KEEL_LOG": "1"}) as child:
        results = child.call(run_chain, ADD, {name: INPUT[:N] for name in "ato"}, adding("ta", "ot"))
        assert "fused" not in child.output()
    same(results["o"], INPUT[:N] + 11)


@pytest.mark.parametrize(("replays", "is_hot"), [(100, False), (4000, True)])
def test_by_default_only_a_hot_recording_is_fused(replays, is_hot):
    with Child({"KEEL_LOG": "1"}) as child:
        results = child.call(run_chain, ADD, dict.fromkeys("ato", INPUT), adding("ta", "ot"), replays=replays)
        same(results["o"][:N], INPUT[:N] + 11)
        assert ("fused add+add" in child.output()) == is_hot


def test_a_launch_is_refused_a_released_buffer_that_was_left_unwritten(chains):
    chains.child.call(launch_with_a_released_buffer)


def launch_with_a_released_buffer():
    cl = shared_cl()
    program, buffers = cl.build(ADD), {name: cl.buffer(INPUT) for name in "ato"}
    reader = kernel_of(program, "add")
    cl.run(reader, N, None, buffers["o"], buffers["t"], np.int32(0))
    recording = record(cl, program, buffers, adding("ta", "ot"))
    call("clReleaseMemObject", buffers["t"])
    replay(cl, recording)
    with refused(CL.INVALID_KERNEL_ARGS):
        cl.enqueue(reader, N, None)
    call(extension(cl, "clReleaseCommandBufferKHR"), recording)
