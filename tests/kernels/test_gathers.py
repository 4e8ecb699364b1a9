"""Loads at addresses that differ by lane in no regular way."""

import numpy as np
import pytest

from tests.support.opencl import run, same

ITEM = np.arange(64)


@pytest.mark.parametrize(
    "index, wanted",
    [("min((uint)i, 1u)", ITEM > 0), ("min(i >> 3, 1)", ITEM > 7), ("-(i % 3 == 0)", -1 * (ITEM % 3 == 0))],
)
@pytest.mark.parametrize("name, dtype", [("short", np.int16), ("int", np.int32)])
def test_an_index_that_is_a_boolean(configured, index, wanted, name, dtype):
    source = f"""kernel void k(global int *o, global {name} *table) {{
        int i = get_global_id(0);
        o[i] = (table + 1)[{index}]; }}"""
    table = np.arange(500, 800, dtype=dtype)
    same(configured.call(run, source, 64, 32, np.zeros(64, np.int32), table), 501 + wanted)


@pytest.mark.parametrize("length", [1, 3, 4, 13])
@pytest.mark.parametrize(
    ("name", "dtype"), [("char", np.int8), ("ushort", np.uint16), ("float", np.float32), ("double", np.float64)]
)
def test_each_work_item_reads_along_its_own_row(configured, name, dtype, length):
    source = f"""kernel void k(global long *o, global const {name} *rows, int length, int n) {{
        int i = get_global_id(0);
        if (i >= n) return;
        long sum = 0;
        for (int j = 0; j < length; j++) sum = 3 * sum + (long)rows[i * length + j];
        o[i] = sum; }}"""
    rows = np.random.default_rng(length).integers(-100, 100, (101, length)).astype(dtype)
    out = configured.call(run, source, 128, 64, np.zeros(101, np.int64), rows, np.int32(length), np.int32(101))
    same(out, rows.astype(np.int64) @ 3 ** np.arange(length)[::-1])


@pytest.mark.parametrize("index", ["i", "i * 5 % 64"])
@pytest.mark.parametrize(
    ("name", "dtype", "fields"), [("int", np.int32, 7), ("long", np.int64, 3), ("char", np.int8, 4)]
)
def test_structs_with_their_fields_reversed(configured, name, dtype, fields, index):
    source = f"""kernel void k(global {name} *o, global const {name} *in) {{
        int i = get_global_id(0), at = {fields} * ({index});
        {name} own[{fields}];
        for (int j = 0; j < {fields}; j++) own[j] = in[at + j];
        for (int j = 0; j < {fields}; j++) o[at + j] = own[{fields} - 1 - j] + 1; }}"""
    records = np.random.default_rng(fields).integers(-100, 100, (64, fields)).astype(dtype)
    same(configured.call(run, source, 64, 32, np.zeros_like(records), records), records[:, ::-1] + 1)


@pytest.mark.parametrize("size", [(4, 16), (3, 13)])
def test_one_field_of_each_struct_gets_a_converted_id(configured, size):
    source = """typedef struct { float x, y; } Pair;
        kernel void k(global Pair *restrict o, int times) {
        int i = get_global_id(1) * get_global_size(0) + get_global_id(0);
        for (int n = 0; n < times; n++) if (i) o[i].y = i; }"""
    wanted = np.full((size[0] * size[1], 2), -1, np.float32)
    out = configured.call(run, source, size, size, wanted.copy(), np.int32(2))
    wanted[1:, 1] = np.arange(1, len(wanted))
    same(out, wanted)


@pytest.mark.parametrize("run_length", [1, 24, 128])
def test_a_dynamically_uniform_row(configured, run_length):
    source = """kernel void k(global int *o, global const int *kinds, global const short2 *rows, int length) {
        int i = get_global_id(0), kind = kinds[i], sum = 0;
        if (kind < 0) return;
        for (int j = 0; j < length; j++) sum = 3 * sum + rows[kind * length + j].y - rows[kind * length + j].x * i;
        o[i] = sum; }"""
    items, rows = np.arange(128), np.random.default_rng(0).integers(-100, 100, (128, 7, 2), dtype=np.int16)
    # Those that return have an index far outside the table.
    kinds = np.where(items % 16 % 7 == 0, -(2**27), items // run_length).astype(np.int32)
    out = configured.call(run, source, 128, 64, np.zeros(128, np.int32), kinds, rows, np.int32(7))
    chosen = rows[items // run_length]
    same(out, (kinds >= 0) * ((chosen[..., 1] - chosen[..., 0] * items[:, None]) @ 3 ** np.arange(7)[::-1]))
