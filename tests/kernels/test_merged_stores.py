"""Branches whose sides end with a store. The stores are merged if the address is the same."""

import numpy as np
import pytest

from tests.support.opencl import run, same

ITEM = np.arange(128)
DATA = np.random.default_rng(0).integers(1, 100, 128).astype(np.int32)
ODD, LOW = DATA % 2 == 1, DATA < 30


def left_by(configured, body):
    source = f"""kernel void k(global int *a, global const int *data) {{
        int i = get_global_id(0), d = data[i];
        global int *b = a + 128;
        {body} }}"""
    return configured.call(run, source, 128, 64, np.zeros((2, 128), np.int32), DATA)


@pytest.mark.parametrize(
    ("body", "a", "b"),
    [
        ("if (d & 1) a[i] = 900 / d; else a[i] = data[127 - i];", np.where(ODD, 900 // DATA, DATA[::-1]), 0),
        ("if (d & 1) a[i] = 900 / d; else b[i] = 800 / d;", ODD * (900 // DATA), ~ODD * (800 // DATA)),
        (
            "if (d < 30) return; if (d & 1) { a[i] = 900 / d; return; } a[i] = data[d];",
            ~LOW * np.where(ODD, 900 // DATA, DATA[DATA]),
            0,
        ),
        (
            "if (d & 1) { a[i] = 900 / d; b[i] = i; } else { a[i] = data[d]; b[i] = d; }",
            np.where(ODD, 900 // DATA, DATA[DATA]),
            np.where(ODD, ITEM, DATA),
        ),
        (
            "int j = i + 128 * (d < 30); if (d & 1) { a[i] = 900 / d; a[j] = 1; } else { a[i] = data[d]; a[j] = 2; }",
            np.where(LOW, np.where(ODD, 900 // DATA, DATA[DATA]), 2 - ODD),
            LOW * (2 - ODD),
        ),
        (
            "for (int n = 0; n < d % 4; n++) if (d >> n & 4) a[i] += 900 / d; else a[i] -= data[n];",
            sum((n < DATA % 4) * np.where(DATA >> n & 4, 900 // DATA, -DATA[n]) for n in range(3)),
            0,
        ),
    ],
    ids=["one address", "two addresses", "a third side", "two stores", "stores that may overlap", "in a loop"],
)
def test_each_side_keeps_its_values(configured, body, a, b):
    same(left_by(configured, body), np.stack(np.broadcast_arrays(a, b)))
