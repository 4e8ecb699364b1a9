"""Limits and strides at the ends of their types, where the vectoriser's own arithmetic could wrap."""

import operator

import numpy as np
import pytest

from tests.support.opencl import run, same

SIZE = 128
IDS = np.arange(SIZE)
DATA = np.random.default_rng(0).integers(0, 2**32, 4096, np.uint32)
INTEGERS = {"int": np.int32, "uint": np.uint32, "long": np.int64, "ulong": np.uint64}
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq}


@pytest.mark.parametrize("name", INTEGERS)
def test_an_id_that_wraps_inside_a_vector_compares_rightly(configured, name):
    dtype = INTEGERS[name]
    tests = " | ".join(f"(i {it} limit) << {n}" for n, it in enumerate(COMPARISONS))
    source = f"""kernel void k(global int *o, {name} first, {name} limit) {{
        {name} i = (ulong)first + get_global_id(0);
        o[get_global_id(0)] = {tests}; }}"""
    least, greatest = np.iinfo(dtype).min, np.iinfo(dtype).max
    for first in dtype(greatest - 37), dtype(least):
        values = first + IDS.astype(dtype)
        for limit in map(dtype, (least, least + 1, greatest - 1, greatest)):
            wanted = sum(compare(values, limit).astype(np.int32) << n for n, compare in enumerate(COMPARISONS.values()))
            same(configured.call(run, source, SIZE, SIZE, np.zeros(SIZE, np.int32), first, limit), wanted)


@pytest.mark.parametrize("stride", [2**63, 2**62, 2**63 + 1, 2**40])
def test_a_huge_stride_reaches_the_elements_of_the_active_work_items(configured, stride):
    source = f"""kernel void k(global uchar *o, global const uchar *in, ulong size) {{
        ulong index = get_global_id(0) * {stride}ul + 5;
        if (index < size) o[get_global_id(0)] = in[index]; }}"""
    data = DATA.view(np.uint8)
    indices = [(item * stride + 5) % 2**64 for item in range(SIZE)]
    wanted = np.array([data[index] if index < len(data) else 0 for index in indices], np.uint8)
    same(configured.call(run, source, SIZE, SIZE, np.zeros(SIZE, np.uint8), data, np.uint64(len(data))), wanted)


# The counter's type, its start, the limit, the stride, and the iterations of each work-item.
LOOPS = {
    "a limit far below the start": ("long", 1, np.int64(-(2**63)), 128, 1),
    "a start in the upper half": ("ulong", 2**63 + 1, np.uint64(0), 128, 1),
    "a counter that wraps before a wider limit": ("int", 2**31 - 128 * 40, np.uint64(2**62), 128, 40),
    "the whole range in huge strides": ("long", -(2**63), np.int64(2**63 - 2**58), 2**58, 63),
    "up to the greatest uint": ("uint", 2**32 - 128 * 41, np.uint32(2**32 - 128), 128, 40),
}


@pytest.mark.parametrize("case", LOOPS)
def test_a_grid_stride_loop_ends_with_its_last_iteration(configured, case):
    counter, start, limit, stride, count = LOOPS[case]
    limit_type = next(name for name, dtype in INTEGERS.items() if dtype == limit.dtype)
    unsigned = "u" + counter.removeprefix("u")
    source = f"""kernel void k(global uint *o, global const uint *in,
                               {counter} start, {limit_type} limit, {unsigned} stride) {{
        uint sum = 0;
        {counter} i = start + ({unsigned})get_local_id(0);
        do {{
            sum += in[i & 4095];
            i = ({unsigned})i + stride;
        }} while (i < limit);
        o[get_global_id(0)] = sum; }}"""
    arguments = DATA, INTEGERS[counter](start), limit, INTEGERS[unsigned](stride)
    indices = [[(start + item + n * stride) % 4096 for n in range(count)] for item in range(SIZE)]
    out = configured.call(run, source, SIZE, SIZE, np.zeros(SIZE, np.uint32), *arguments)
    same(out, DATA[indices].sum(axis=1, dtype=np.uint32))


@pytest.mark.parametrize(("name", "bits"), [("int", 32), ("long", 64)])
@pytest.mark.parametrize("strides_in_range", [4, 16, 64, 1024])
def test_a_constant_stride_whose_multiples_wrap(configured, name, bits, strides_in_range):
    stride, greatest = 2**bits // strides_in_range, 2 ** (bits - 1) - 1
    source = f"""kernel void k(global uint *o, {name} start, {name} limit) {{
        uint up = 0, down = 0;
        for ({name} i = start; i <= limit; i += ({name}){stride}L) up = up * 33 + 1;
        for ({name} i = -start; i >= -limit; i -= ({name}){stride}L) down = down * 33 + 1;
        o[0] = up, o[1] = down; }}"""
    limits = INTEGERS[name](-greatest), INTEGERS[name](greatest - stride)
    digest = sum(33**n for n in range(strides_in_range - 1)) % 2**32
    same(configured.call(run, source, 1, 1, np.zeros(2, np.uint32), *limits), [digest, digest])


def test_a_wide_difference_with_a_narrow_quotient(configured):
    source = """kernel void k(global long *o, global const uint *in) {
        uint i = get_global_id(0);
        o[i] = (long)(in[i] / 5) - (long)in[i + 128]; }"""
    values = np.concatenate([DATA[:SIZE], IDS.astype(np.uint32) % 2])
    out = configured.call(run, source, SIZE, SIZE, np.zeros(SIZE, np.int64), values)
    same(out, values[:SIZE].astype(np.int64) // 5 - values[SIZE:])
