"""Minima, maxima and distances of narrow integers, in loops and chains, which a GPU computes in 32 bits."""

import numpy as np
import pytest

from tests.support.opencl import run, same

SOURCE = """kernel void k(global long *o, global const T *a, int n, T first) {
    int i = get_global_id(0);
    T low = first, high = a[i];
    long distances = 0, mixed = 0;
    for (int j = 0; j < n; j++) {
        T x = a[i + j];
        if (x & 1) low = min(low, x);
        high = max(high, (T)(x ^ low));
        distances += abs_diff(x, high) + (T)abs_diff(low, x);
        mixed += max((U)high, (U)x);
    }
    vstore4((long4)(low, high, distances, mixed), i, o);
}"""
TYPES = {"char": np.int8, "uchar": np.uint8, "short": np.int16, "ushort": np.uint16, "int": np.int32, "uint": np.uint32}


@pytest.mark.parametrize("name", TYPES)
def test_values(name):
    other = name.removeprefix("u") if name.startswith("u") else f"u{name}"
    dtype, items, steps = TYPES[name], 256, 11
    values = np.frombuffer(np.random.default_rng(0).bytes((items + steps) * dtype().nbytes), dtype).copy()
    low, high, distances, mixed = np.full(items, 100, dtype), values[:items], 0, 0
    for x in (values[n : n + items] for n in range(steps)):
        low = np.where(x & 1, np.minimum(low, x), low)
        high = np.maximum(high, x ^ low)
        first, second = abs(x.astype(int) - high), abs(x.astype(int) - low).astype(dtype)
        distances += (first + second) % 2**32 if name.endswith("int") else first + second
        mixed += np.maximum(high.astype(TYPES[other]), x.astype(TYPES[other])).astype(int)
    out = np.zeros((items, 4), np.int64)
    run(SOURCE, items, 64, out, values, np.int32(steps), dtype(100), options=f"-DT={name} -DU={other}")
    same(out, np.stack([low, high, distances, mixed], 1).astype(np.int64))
