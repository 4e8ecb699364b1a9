"""Sub-group and work-group functions, against a model that loops over the work-items."""

import numpy as np
import pytest

from tests.builtins.expressions import HALF, TYPES, integers, name_of
from tests.support.opencl import CL3, run, same

COMBINATIONS = {
    "add": np.add,
    "mul": np.multiply,
    "min": np.minimum,
    "max": np.maximum,
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
}
GROUP, GROUPS = 76, 2
"""Every sub-group size leaves a smaller last sub-group."""


def identity(verb, dtype):
    is_float = np.dtype(dtype).kind == "f"
    least, greatest = (-np.inf, np.inf) if is_float else (np.iinfo(dtype).min, np.iinfo(dtype).max)
    return ~dtype(0) if verb == "and" else dtype({"mul": 1, "min": greatest, "max": least}.get(verb, 0))


def values(name):
    rng, dtype = np.random.default_rng(41), TYPES[name]
    if np.dtype(dtype).kind == "f":
        # Sums and products of these are exact in any order.
        return rng.choice([-1, 1, 1, -1, 1, 2, 0.5], GROUP * GROUPS).astype(dtype)
    return integers(rng, dtype, GROUP * GROUPS)


def check(configured, x, size, models, span=None, guard=""):
    """Each model gets the values of a sub-group, or of `span` work-items, the active lanes, and a lane.

    It returns None where the result is undefined. With a `guard` on the lane, only some work-items take part.
    """
    name = name_of(x.dtype)
    steps = "".join(f"out[{row * x.size} + i] = {text};\n" for row, text in enumerate(models))
    source = f"""{HALF}__attribute__((intel_reqd_sub_group_size({size})))
        kernel void k(global {name} *out, global {name} *in) {{
            size_t i = get_global_id(1) * get_global_size(0) + get_global_id(0);
            uint lane = get_sub_group_local_id();
            {name} x = in[i];
            if ({guard or 1}) {{ {steps} }}
        }}"""
    shape = (GROUP // 4, 4 * GROUPS), (GROUP // 4, 4)
    out = configured.call(run, source, *shape, np.zeros((len(models), x.size), x.dtype), x, options=CL3)
    for (text, model), row in zip(models.items(), out, strict=True):
        for first in (group * GROUP + start for group in range(GROUPS) for start in range(0, GROUP, span or size)):
            own = x[first : min(first + (span or size), (first // GROUP + 1) * GROUP)]
            active = [lane for lane in range(own.size) if not guard or lane % 3]
            for lane in active:
                want = model(own, active, lane)
                assert want is None or row[first + lane] == want, f"{text} in work-item {first + lane}"


def combined(verb, takes):
    def model(x, active, lane):
        chosen = x[[other for other in active if takes(other, lane)]]
        return COMBINATIONS[verb].reduce(chosen, dtype=x.dtype, initial=identity(verb, x.dtype.type))

    return model


def scans(prefix, verbs):
    spans = {"reduce": lambda *_: True, "scan_inclusive": int.__le__, "scan_exclusive": int.__lt__}
    return {f"{prefix}_{span}_{verb}(x)": combined(verb, takes) for span, takes in spans.items() for verb in verbs}


def from_lane(source):
    return lambda x, active, lane: x[source(lane)] if source(lane) in active else None


THIRDS = "lane % 3"


@pytest.mark.parametrize("name, size", [("char", 32), ("uint", 16), ("long", 8), ("half", 16), ("double", 8)])
def test_sub_group_arithmetic(configured, name, size):
    verbs = ["add", "mul", "min"] if name in ("half", "double") else list(COMBINATIONS)[name == "long" :: 2]
    models = scans("sub_group_non_uniform", verbs)
    models["sub_group_clustered_reduce_max(x, 4)"] = combined("max", lambda other, lane: other // 4 == lane // 4)
    check(configured, values(name), size, models, guard=THIRDS)


@pytest.mark.parametrize("name, size", [("ushort", 32), ("float", 8)])
def test_sub_group_exchanges(configured, name, size):
    models = scans("sub_group", ["max"]) | {
        "sub_group_broadcast(x, 3)": from_lane(lambda lane: 3),
        f"sub_group_broadcast(({name}3)(0, 0, x), 2).z": from_lane(lambda lane: 2),
        "sub_group_shuffle(x, lane * 5 % 8)": from_lane(lambda lane: lane * 5 % 8),
        "sub_group_shuffle_xor(x, 6)": from_lane(lambda lane: lane ^ 6),
        "sub_group_shuffle_up(x, 2)": from_lane(lambda lane: lane - 2),
        "sub_group_shuffle_down(x, lane % 2)": from_lane(lambda lane: lane + lane % 2),
        "sub_group_rotate(x, -3)": from_lane(lambda lane: (lane - 3) % size),
        "sub_group_clustered_rotate(x, 3, 4)": from_lane(lambda lane: lane // 4 * 4 + (lane + 3) % 4),
    }
    if name == "float":
        models["intel_sub_group_shuffle((float2)(0, x), 1).y"] = from_lane(lambda lane: 1)
        models["intel_sub_group_shuffle_down(x, -x, 3)"] = lambda x, _, lane: (
            [*x, *-x][lane + 3] if x.size == 8 else None
        )
        models["intel_sub_group_shuffle_up(-x, x, 3)"] = lambda x, _, lane: [*-x, *x][lane + 5] if x.size == 8 else None
    check(configured, values(name), size, models)


@pytest.mark.parametrize("size", [8, 32])
def test_votes_and_ballots(configured, size):
    def ballot(x, active):
        return sum(1 << lane for lane in active if x[lane] % 4)

    everyone = 2**size - 1
    models = {
        "sub_group_elect()": lambda x, active, lane: lane == 1,
        "sub_group_broadcast_first(x)": from_lane(lambda lane: 1),
        "sub_group_non_uniform_all(x % 64)": lambda x, active, lane: all(x[active] % 64),
        "sub_group_non_uniform_any(x == 1)": lambda x, active, lane: any(x[active] == 1),
        "sub_group_non_uniform_all_equal(x == 2)": lambda x, active, lane: len(set(x[active] == 2)) == 1,
        "sub_group_non_uniform_scan_exclusive_logical_and(x % 4)": lambda x, active, lane: all(
            x[other] % 4 for other in active if other < lane
        ),
        "sub_group_ballot(x % 4).x": lambda x, active, lane: ballot(x, active),
        "sub_group_ballot(1).y": lambda *_: 0,
        "sub_group_inverse_ballot((uint4)0x5A5A5A5A)": lambda x, _, lane: 0x5A5A5A5A >> lane & 1,
        "sub_group_ballot_bit_extract((uint4)x, 5)": lambda x, _, lane: int(x[lane]) >> 5 & 1,
        "sub_group_ballot_bit_count((uint4)x)": lambda x, _, lane: (int(x[lane]) & everyone).bit_count(),
        "sub_group_ballot_inclusive_scan((uint4)x)": lambda x, _, lane: (int(x[lane]) % 2 ** (lane + 1)).bit_count(),
        "sub_group_ballot_exclusive_scan((uint4)x)": lambda x, _, lane: (int(x[lane]) % 2**lane).bit_count(),
        "sub_group_ballot_find_lsb((uint4)(x << 3 | 64))": lambda x, _, lane: (bin(int(x[lane]) << 3 | 64))[::-1].index(
            "1"
        ),
        "sub_group_ballot_find_msb((uint4)(x | 1))": lambda x, _, lane: (int(x[lane]) & everyone | 1).bit_length() - 1,
        "get_sub_group_eq_mask().x": lambda x, _, lane: 2**lane,
        "get_sub_group_ge_mask().x": lambda x, _, lane: everyone >> lane << lane,
        "get_sub_group_gt_mask().x": lambda x, _, lane: everyone >> lane + 1 << lane + 1,
        "get_sub_group_le_mask().x": lambda x, _, lane: 2 ** (lane + 1) - 1,
        "get_sub_group_lt_mask().x": lambda x, _, lane: 2**lane - 1,
        "get_sub_group_size()": lambda x, *_: x.size,
        "get_num_sub_groups()": lambda *_: -(-GROUP // size),
    }
    check(configured, values("uint"), size, models, guard=THIRDS)


@pytest.mark.parametrize(
    "name, verbs", [("int", ["add", "min"]), ("ulong", ["max"]), ("float", ["add"]), ("half", ["min"])]
)
def test_work_group_collectives(configured, name, verbs):
    models = scans("work_group", verbs) | {"work_group_broadcast(x, 2, 3)": from_lane(lambda lane: 3 * GROUP // 4 + 2)}
    first = values(name)[:GROUP]
    models["work_group_any(i == 9) + 2 * work_group_all(i != 80)"] = lambda x, *_: 3 * np.array_equal(x, first)
    check(configured, values(name), 16, models, span=GROUP)


def test_intel_block_reads_and_writes(configured):
    source = """__attribute__((intel_reqd_sub_group_size(16))) kernel void k(global uint *out, global uint *in) {
        uint start = 64 * get_sub_group_id();
        uint4 rows = intel_sub_group_block_read4(in + start);
        intel_sub_group_block_write2(out + start, rows.wz);
        intel_sub_group_block_write(out + start + 32, rows.y);
        intel_sub_group_block_write(out + start + 48, intel_sub_group_block_read(in + start));
    }"""
    data = np.arange(256, dtype=np.uint32)
    same(configured.call(run, source, 64, 64, np.zeros_like(data), data), data.reshape(4, 4, 16)[:, ::-1].ravel())


@pytest.mark.parametrize("element, size", [("uchar", 1), ("float3", 16)])
def test_async_copies(configured, element, size):
    source = f"""kernel void k(global {element} *out, global const {element} *in) {{
        local {element} shared[100];
        size_t start = 300 * get_group_id(1);
        prefetch(in + start, 300);
        event_t event = async_work_group_strided_copy(shared, in + start, 60, 3, 0);
        event = async_work_group_copy(shared + 60, in + start + 200, 40, event);
        wait_group_events(1, &event);
        event = async_work_group_strided_copy(out + start, shared, 100, 2, 0);
        wait_group_events(1, &event);
    }}"""
    data = np.random.default_rng(43).integers(1, 256, (2, 300, size), np.uint8)
    want = np.zeros_like(data)
    want[:, :200:2] = np.concatenate([data[:, :180:3], data[:, 200:240]], axis=1)
    same(configured.call(run, source, (7, 6), (7, 3), np.zeros_like(data), data), want)
