"""CLBlast's routines in half precision that fail its own tests on any driver that has half precision.

The batched ones upload their scalars as halves, and their kernels read them as floats. Given the bytes of floats, they
compute the right values for the first half of the batches, whose scalars then fit in the buffer.

The reference for iHamax writes its answer into a copy of the buffer, and drops the copy.
"""

import ctypes as C

import numpy as np
import pytest

from tests.support.calls import call, sizes
from tests.support.opencl import same

ROW_MAJOR, AS_IT_IS = 101, 111
ALPHAS, BETAS = np.array([2, -1, 3], np.float32), np.array([1, 4, -2], np.float32)
BATCHES = 2 * len(ALPHAS)


def routine(name):
    return C.cast(C.CDLL("libclblast.so.1")[f"CLBlast{name}"], C.c_void_p).value


def small_integers(seed, *shape):
    """Their sums and products are exact in half precision."""
    return np.random.default_rng(seed).integers(-2, 3, (BATCHES, *shape)).astype(np.float16)


def passed(cl, array, step):
    return cl.buffer(array), sizes(np.arange(BATCHES) * array[0].size), step


@pytest.mark.parametrize("n", [7, 64])
def test_batched_gemm(cl, n):
    a, b, c = (small_integers(seed, n, n) for seed in range(3))
    result = passed(cl, c, n)
    shape = ROW_MAJOR, AS_IT_IS, AS_IT_IS, n, n, n
    operands = ALPHAS, *passed(cl, a, n), *passed(cl, b, n), BETAS, *result
    call(routine("HgemmBatched"), *shape, *operands, BATCHES, C.byref(cl.queue), None)
    for got, *batch, alpha, beta in zip(cl.read(result[0], c.copy()), a, b, c, ALPHAS, BETAS, strict=False):
        left, right, before = (matrix.astype(float) for matrix in batch)
        same(got, alpha * left @ right + beta * before)


def test_batched_axpy(cl):
    x, y = small_integers(0, 93), small_integers(1, 93)
    result = passed(cl, y, 1)
    call(routine("HaxpyBatched"), 93, ALPHAS, *passed(cl, x, 1), *result, BATCHES, C.byref(cl.queue), None)
    same(cl.read(result[0], y.copy())[:3], ALPHAS[:, None] * x[:3] + y[:3])


@pytest.mark.parametrize("n", [7, 93, 144, 4096])
def test_the_index_of_the_largest_half(cl, n):
    """With an increment of 1, since CLBlast's versions differ on whether the index counts the gaps."""
    rng = np.random.default_rng(n)
    # No two have the same magnitude, so there is one right answer.
    x = (rng.permutation(0x7C00)[:n] + 0x8000 * rng.integers(0, 2, n)).astype(np.uint16).view(np.float16)
    index = cl.buffer(np.zeros(1, np.uint32))
    call(routine("iHamax"), n, index, 0, cl.buffer(x), 0, 1, C.byref(cl.queue), None)
    same(cl.read(index, np.zeros(1, np.uint32)), abs(x).argmax())
