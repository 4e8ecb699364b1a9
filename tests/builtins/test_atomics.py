"""Atomic functions. Each work-item first checks an object of its own, then all contend for a few."""

import numpy as np
import pytest

from tests.builtins.expressions import HALF, TYPES, integers
from tests.support.opencl import CL3, run, same

UPDATES = {
    "add": np.add,
    "sub": np.subtract,
    "min": np.minimum,
    "max": np.maximum,
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
}
ORDERS = "relaxed", "acquire", "release", "acq_rel", "seq_cst"
SCOPES = "sub_group", "work_group", "device", "all_svm_devices"
COUNT = 128


def check(configured, name, object_type, calls):
    """`calls` maps an expression on the object `p` and the operand `y` to the new value. It returns the old value."""
    rng, dtype = np.random.default_rng(37), TYPES[name]
    is_float = np.dtype(dtype).kind == "f"
    x, y = (rng.integers(-9, 9, COUNT).astype(dtype) if is_float else integers(rng, dtype, COUNT) for _ in "xy")
    y[::4] = x[::4]
    steps = "".join(
        f"""{{ global {object_type} *p = (global {object_type} *)(out + {2 * row * COUNT} + i); {name} w = 0;
            out[{(2 * row + 1) * COUNT} + i] = ({text}); }}"""
        for row, text in enumerate(calls)
    )
    source = f"""{HALF}kernel void k(global {name} *out, global {name} *in) {{
        size_t i = get_global_id(0); {name} y = in[i]; {steps} }}"""
    out = configured.call(run, source, COUNT, None, np.tile(x, (len(calls), 2, 1)), y, options=CL3)
    for (text, new), (stored, old) in zip(calls.items(), out, strict=True):
        assert np.array_equal(stored, new(x, y)) and np.array_equal(old, x), text


@pytest.mark.parametrize("name, prefix", [("int", "atomic"), ("uint", "atom"), ("long", "atom"), ("ulong", "atom")])
def test_opencl_1_functions(configured, name, prefix):
    calls = {f"{prefix}_{verb}(p, y)": new for verb, new in UPDATES.items()}
    calls[f"{prefix}_inc(p)"] = lambda x, y: x + 1
    calls[f"{prefix}_dec(p)"] = lambda x, y: x - 1
    calls[f"{prefix}_xchg(p, y)"] = lambda x, y: y
    calls[f"{prefix}_cmpxchg(p, y, 5)"] = lambda x, y: np.where(x == y, 5, x)
    check(configured, name, name, calls)


@pytest.mark.parametrize("name", ["int", "ulong", "half", "float", "double"])
def test_c11_functions(configured, name):
    calls = {}
    for index, (verb, new) in enumerate(list(UPDATES.items())[: 7 if name in ("int", "ulong") else 4]):
        how = f"memory_order_{ORDERS[index % 5]}, memory_scope_{SCOPES[index % 4]}"
        calls[f"atomic_fetch_{verb}_explicit(p, y, {how})"] = new
    calls["atomic_fetch_add(p, y)"] = np.add
    calls["atomic_exchange(p, y)"] = lambda x, y: y
    calls["w = atomic_load(p), atomic_store_explicit(p, y, memory_order_release), w"] = lambda x, y: y
    if name != "half":
        calls["w = atomic_load_explicit(p, (memory_order)(i % 2 * 2)), atomic_init(p, y), w"] = lambda x, y: y
        calls["w = y, atomic_compare_exchange_strong(p, &w, 5) ? y : w"] = lambda x, y: np.where(x == y, 5, x)
    check(configured, name, f"atomic_{name}", calls)


def test_contended_objects_lose_nothing(configured):
    source = """kernel void k(global int *out, global atomic_float *sum, global atomic_flag *flag) {
        local atomic_int arrived;
        if (get_local_id(0) == 0) atomic_init(&arrived, 0);
        barrier(CLK_LOCAL_MEM_FENCE);
        int place = atomic_fetch_add_explicit(&arrived, 1, memory_order_relaxed, memory_scope_work_group);
        atomic_add(out, place);
        atomic_fetch_add(sum, 1.0f);
        global atomic_int *counter = (global atomic_int *)(out + 1);
        int seen = atomic_load(counter);
        while (!atomic_compare_exchange_weak(counter, &seen, seen + 3)) {}
        while (atomic_flag_test_and_set_explicit(flag, memory_order_acquire, memory_scope_device)) {}
        out[2] += 1;
        out[3] = atomic_load(sum);
        atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device);
        atomic_flag_clear_explicit(flag, memory_order_relaxed, memory_scope_device);
    }"""
    zeros = np.zeros(4, np.int32), np.zeros(1, np.float32), np.zeros(1, np.int32)
    same(configured.call(run, source, 2048, 64, *zeros, options=CL3), [32 * sum(range(64)), 3 * 2048, 2048, 2048])
