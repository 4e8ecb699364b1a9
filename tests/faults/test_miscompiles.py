"""Legal kernels in shapes that work-group compilers get wrong.

Each runs optimised and unoptimised, at width 1 and on each target.
"""

import numpy as np

from tests.support.opencl import run, same

GID = np.arange(128)  # The groups hold 64.
LID = GID % 64
PRELUDE = """#define SYNC barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
             #define IDS int i = get_global_id(0), l = get_local_id(0)\n"""


def expect(configured, want, source, first, *rest, shape=(128, 64)):
    """Checks the first argument's contents after the kernel."""
    for options in "", "-cl-opt-disable":
        print("options:", options)
        same(configured.call(run, PRELUDE + source, *shape, first, *rest, options=options), want)


def neighbour(values, step):
    """What each work-item reads from local slot (l + step) % 64."""
    return values[GID - LID + (LID + step) % 64]


def test_barrier_loop_with_early_exits(configured):
    """Each group leaves by a different uniform exit: continue, break or return."""
    want = []
    for group in 0, 1:
        x = np.arange(64)
        for round_ in range(9):
            x = x + np.roll(x, -1)
            if round_ == 1:
                continue
            if round_ == 3 + group:
                break
            x = x ^ round_
        want += list(x if group else -x)
    expect(
        configured,
        want,
        """kernel void k(global int *o, int iterations, int stop) {
        local int t[64]; IDS;
        int x = l, g = get_group_id(0);
        for (int r = 0; r < iterations; r++) {
            t[l] = x; SYNC;
            x += t[(l + 1) % 64]; SYNC;
            if (r == 1) continue;
            if (g == 0 && r == stop) break;
            if (r == stop + 1) { o[i] = x; return; }
            x ^= r;
        }
        SYNC; o[i] = -x; }""",
        np.zeros(128, np.int32),
        np.int32(9),
        np.int32(3),
    )


def test_guarded_barrier_in_varying_loop(configured):
    """Trip counts differ, but the barrier is met only in the iterations that every work-item runs."""
    iterations = 2 + LID % 4
    expect(
        configured,
        neighbour(LID, 1) * 3 + 100 * (iterations - 2),
        """kernel void k(global int *o, int shared) {
        local int t[2][64]; IDS;
        int sum = 0;
        for (int r = 0; r < shared + l % 4; r++) {
            if (r < shared) { t[r][l] = l * (r + 1); SYNC; sum += t[r][(l + 1) % 64]; }
            else sum += 100;
        }
        o[i] = sum; }""",
        np.zeros(128, np.int32),
        np.int32(2),
    )


def test_conditional_barriers_in_nested_loops(configured):
    """Side effects around barriers under uniform conditions happen exactly once."""
    expect(
        configured,
        6 * 101 + 3 * 10,
        """kernel void k(global int *o, int p, int q) {
        IDS;
        for (int a = 0; a < p; a++)
            for (int b = 0; b < q; b++) {
                atomic_add(o + i, 1);
                if (q > p) SYNC;
                if (a > 0) { SYNC; atomic_add(o + i, 10); }
                atomic_add(o + i, 100);
            }
        if (p > 0) SYNC; }""",
        np.zeros(128, np.int32),
        np.int32(2),
        np.int32(3),
    )


def test_sixteen_conditional_barriers(configured):
    """Copying the code after each conditional barrier would take 2^16 copies."""
    x, mask = GID, 0xB6D5
    for step in range(16):
        x = x + neighbour(x, step) if mask >> step & 1 else x
    steps = "".join(f"if (mask >> {n} & 1) {{ t[l] = x; SYNC; x += t[(l + {n}) % 64]; SYNC; }}\n" for n in range(16))
    expect(
        configured,
        x,
        "kernel void k(global int *o, int mask) { local int t[64]; IDS; int x = i;" + steps + "o[i] = x; }",
        np.zeros(128, np.int32),
        np.int32(mask),
    )


def test_uniform_values_across_barriers(configured):
    """A value loaded from one address must not be reloaded later, and constants chosen by id are not uniform."""
    expect(
        configured,
        sum(r * 7 for r in range(1, 4)) + 3 * np.where(LID % 3, 1000, 2000),
        """kernel void k(global int *o, int n) {
        local int cell; IDS;
        int sum = 0, looks_uniform = 1000;
        if (l % 3 == 0) looks_uniform = 2000;
        for (int r = 1; r <= n; r++) {
            if (l == 63) cell = r * 7;
            SYNC; int early = cell; SYNC;
            if (l == 0) cell = -1;
            SYNC; sum += early + looks_uniform; SYNC;
        }
        o[i] = sum; }""",
        np.zeros(128, np.int32),
        np.int32(3),
    )


def test_leader_test_reused_after_barrier(configured):
    """The same id test before and after a barrier, with an abort loop that is never entered."""
    expect(
        configured,
        LID % 12 + 100 * (LID // 12) + 10000 * (LID % 12 == 0),
        """
        void publish(local int *slot, int value, int limit) { if (value > limit) while (1) {} *slot = value; }
        kernel void k(global int *o, int limit) {
            local int t[6]; IDS;
            if (get_local_id(0) % 12 == 0) publish(t + l / 12, l / 12, limit);
            SYNC;
            o[i] = get_local_id(0) % 12 + 100 * t[l / 12];
            if (get_local_id(0) % 12 == 0) o[i] += 10000; }""",
        np.zeros(128, np.int32),
        np.int32(50),
    )


def test_butterflies_around_barrier(configured):
    """a + w * b and a - w * b, twice. Small integers keep the doubles exact."""
    a, b, w = GID + 1.0, 2.0 * GID + 3, GID % 5 + 2.0
    start = np.stack([a, b])
    for _ in range(2):
        a, b = a + w * b, a - w * b
    expect(
        configured,
        np.stack([a, b]),
        """
        void butterfly(double *v, double w) { double top = v[0]; v[0] = fma(w, v[1], top); v[1] = fma(-w, v[1], top); }
        kernel void k(global double *x, global const double *twiddle) {
            IDS;
            double v[2] = {x[i], x[128 + i]}, w = twiddle[i];
            butterfly(v, w); SYNC; butterfly(v, w);
            x[i] = v[0]; x[128 + i] = v[1]; }""",
        start,
        w,
    )


def test_loop_bounds_from_ids(configured):
    """Both bounds are selected by id, some ranges are empty, and the group size is odd."""
    want = np.full((21, 12), -1)
    for i in range(21):
        group, item = divmod(i, 7)
        if 13 - 7 * group - item >= 0:
            columns = np.arange(
                0 if item == 0 else 2 * item - 3 + group + 1, (11 if group == 1 and item == 0 else item + 3) + 1
            )
            want[i, columns] = columns
    expect(
        configured,
        want,
        """kernel __attribute__((reqd_work_group_size(7, 1, 1))) void k(global int *restrict o) {
        IDS; int g = get_group_id(0);
        if (13 - 7 * g - l >= 0)
            for (int j = l == 0 ? 0 : 2 * l - 2 + g; j <= (g == 1 && l == 0 ? 11 : l + 3); j++) o[12 * i + j] = j; }""",
        np.full((21, 12), -1, np.int32),
        shape=(21, 7),
    )


def test_structs_by_value(configured):
    """Padded structs among small scalars. Each work-item changes only its own copy."""
    record = np.zeros(
        1,
        np.dtype(
            {
                "names": ["c", "v", "s", "n"],
                "formats": ["i1", "3f4", "3i2", "i8"],
                "offsets": [0, 16, 32, 40],
                "itemsize": 48,
            }
        ),
    )
    record[0] = 1, (2, 3, 4), (5, 6, 7), 2**33
    expect(
        configured,
        2**33 + 1 + 4 + 18 + GID + 10 + 20 + 30 - 40,
        """
        typedef struct { char c; float3 v; short s[3]; long n; } Record;
        typedef struct { float re, im; } Pair;
        kernel void k(global long *o, char a, Record r, Pair p, short b) {
            IDS;
            r.s[i % 3] += i; SYNC;
            o[i] = r.n + r.c + (int)r.v.z + r.s[0] + r.s[1] + r.s[2] + a + (int)p.re + (int)p.im + b; }""",
        np.zeros(128, np.int64),
        np.int8(10),
        record.tobytes(),
        np.float32([20, 30]).tobytes(),
        np.int16(-40),
    )


def test_three_element_vectors(configured):
    """Packed vload3 and vstore3, padded arrays, a by-value argument and swizzles across a barrier."""
    packed = np.arange(384).reshape(128, 3)
    want = (neighbour(packed, 1)[:, ::-1] + packed * [1, 2, 3]).astype(np.uint8)
    expect(
        configured,
        np.append(want, 99),
        """kernel void k(global uchar *p, int3 scale) {
        local uchar3 t[64]; IDS;
        uchar3 own = vload3(i, p);
        t[l] = own; SYNC;
        vstore3(t[(l + 1) % 64].zyx + convert_uchar3(convert_int3(own) * scale), i, p); }""",
        np.append(packed, 99).astype(np.uint8),
        np.int32([1, 2, 3, 0]).tobytes(),
    )


def test_a_part_of_a_number_just_computed_is_stored_as_its_bits(configured):
    """NVIDIA's assembler would convert the value instead."""
    source = """kernel void k(global uint *o, global ushort *h, global uchar *c) {
        uint i = get_global_id(0), n = 1000003 * i + 77;
        o[i] = as_ulong((double)n / 3);
        h[i] = as_uint((float)n);
        c[i] = as_uint((float)(n + 2));
        barrier(CLK_GLOBAL_MEM_FENCE);
        o[64 + i] = 256 * h[i ^ 1] + c[i ^ 1]; }"""
    n = 1000003 * np.arange(64) + 77
    out = configured.call(
        run, source, 64, 64, np.zeros(128, np.uint32), np.zeros(64, np.uint16), np.zeros(64, np.uint8)
    )
    low, lowest = n.astype(np.float32).view(np.uint32) & 0xFFFF, (n + 2).astype(np.float32).view(np.uint32) & 0xFF
    same(out, np.concatenate([(n / 3).view(np.uint32)[::2], (256 * low + lowest)[np.arange(64) ^ 1]]))


def test_the_least_short_is_its_own_negative(configured):
    source = """kernel void k(global int *o, global const int *in) {
        int i = get_global_id(0);
        short s = in[i] << 8;
        o[i] = (short)-s >> 15 & 1 | (short)abs(s) >> 14 & 2; }"""
    out = configured.call(run, source, 256, 64, np.zeros(256, np.int32), np.arange(256, dtype=np.int32))
    shorts = (np.arange(256) << 8).astype(np.int16)
    same(out, (-shorts < 0) + 2 * (abs(shorts) < 0))


def test_a_narrow_index_wraps_before_its_constant_is_split_off(configured):
    source = """kernel void k(global int *o, global const int *in, long far) {
        uint l = get_local_id(0);
        o[l] = (in + 128)[(char)(l + l + 87)] + 1000 * (in + 128)[(char)(far / 3 + l + 100)]; }"""
    out = configured.call(run, source, 64, 64, np.zeros(64, np.int32), np.arange(256, dtype=np.int32), np.int64(9))
    wrapped = [index.astype(np.int8).astype(int) + 128 for index in (2 * LID[:64] + 87, LID[:64] + 103)]
    same(out, wrapped[0] + 1000 * wrapped[1])


def test_a_negative_is_shifted_and_not_the_shift_negated(configured):
    source = """kernel void k(global int *o, int iterations) {
        int i = get_global_id(0) - 7, sum = 0;
        for (int r = 0; r < iterations; r++) sum = sum * 33 + max((-i >> 3) + i, 0);
        o[i] = sum; }"""
    ids = np.arange(64)
    same(configured.call(run, source, 64, 64, np.zeros(64, np.int32), np.int32(2), offset=7), 34 * ((-ids >> 3) + ids))


def test_the_greater_of_two_shorts_is_compared_whole(configured):
    source = """kernel void k(global int *o, global const int *in) {
        short most = max((short)(char)(get_local_id(0) + 112), (short)0);
        o[get_local_id(0)] = 5 * most + (most == 0 ? 7 : in[most]); }"""
    most = np.maximum((np.arange(64) + 112).astype(np.int8).astype(int), 0)
    out = configured.call(run, source, 64, 64, np.zeros(64, np.int32), np.arange(128, dtype=np.int32))
    same(out, np.where(most == 0, 7, 6 * most))


def test_a_block_that_branches_to_two_entries_of_a_loop(configured):
    source = """kernel void k(global int *o, int skips, int stays, int repeats) { IDS;
        int turns = 0, sum = 0;
        if (skips) goto last;
        first: sum += o[i] + 1;
        middle: if (turns + 1 >= 4) goto last;
        if (stays > l) { turns++; goto first; }
        last: if (repeats > sum++) goto middle;
        o[i] = 100 * turns + sum; }"""
    # Whichever way they enter, those that stay count three turns and five steps.
    for skips in 0, 1:
        expect(configured, np.where(LID < 9, 305, 3), source, np.zeros(128, np.int32), *np.int32([skips, 9, 2]))
