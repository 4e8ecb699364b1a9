"""Kernels from SPIR-V give the values that their sources mean."""

import ctypes as C
import struct

import numpy as np
import pytest

from tests.spirv.making import SAMPLES, assemble, from_spirv, sample
from tests.support.calls import create, sizes
from tests.support.constants import CL
from tests.support.opencl import Local, same, shared_cl

ITEM = np.arange(64)


def run(module, *more, first=None, items=64):
    cl = shared_cl()
    out = np.zeros(64, np.int32) if first is None else first
    return cl.run(cl.kernel(from_spirv(cl, module)), items, 16, out, *more)


@pytest.mark.parametrize("minor", range(7))
def test_every_version(minor):
    same(run(assemble((SAMPLES / "affine.spvasm").read_text(), f"1.{minor}")), 3 * ITEM + 1)


def test_the_other_byte_order():
    same(run(np.frombuffer(sample("affine.spvasm"), np.uint32).byteswap().tobytes()), 3 * ITEM + 1)


def test_untyped_pointers():
    same(run(sample("untyped.spvasm")), 3 * ITEM)


def test_function_pointers(configured):
    same(configured.call(run, sample("function_pointers.spvasm")), np.where(ITEM % 2, ITEM**2, ITEM + 1))


def test_local_memory_is_aligned_after_a_byte():
    same(run(sample("alignment.spvasm"), Local(1), Local(4), bytes(8), first=np.ones(64, np.int32)), 0)


def test_bfloat16_rounds_to_nearest_even():
    bits = np.random.default_rng(1).integers(0x0080_0000, 0x7F00_0000, 64, np.int32)
    bits[:2] = 0x3F80_8000, 0x3F81_8000
    same(run(sample("bfloat16.spvasm"), first=bits.copy()), np.rint(bits / 65536) * 65536)


def test_loops_switches_and_a_struct_by_value(configured):
    def expected(i):
        return sum(9 if n == 1 else 0 if n == 4 else [2, 3, 5, 7][n & 3] * i for n in range(i % 7)) + 200 * i

    same(configured.call(run, sample("flow.cl"), struct.pack("b7x2i", 9, 100, 200)), [expected(i) for i in ITEM])


def test_barriers_collectives_and_atomics():
    total, lane = np.zeros(1, np.int32), ITEM % 16
    same(run(sample("groups.cl"), total), (ITEM ^ 15) ** 2 + lane * (lane + 1) // 2)
    same(total, ITEM.sum())


def test_the_extended_instructions():
    x = np.arange(64, dtype=np.float32).reshape(16, 4)
    wanted = [np.sqrt(x[:, 0]), x[:, 1] ** 2 + 1, x[:, 2].clip(4, 9), np.rint(x[:, 3] * 8.5).clip(0, 255)]
    same(run(sample("maths.cl"), first=x.copy(), items=16), np.transpose(wanted))


def test_an_image_and_a_sampler(cl):
    pixels, form = np.arange(80, dtype=np.int32), (C.c_uint * 2)(CL.R, CL.SIGNED_INT32)
    description = sizes([CL.MEM_OBJECT_IMAGE2D, 40, 2, 0, 0, 0, 0, 0, 0])
    image = create("clCreateImage", cl.context, CL.MEM_COPY_HOST_PTR, form, description, pixels)
    sampler = create("clCreateSampler", cl.context, CL.FALSE, CL.ADDRESS_CLAMP_TO_EDGE, CL.FILTER_NEAREST)
    same(run(sample("image.cl"), image, sampler), ITEM.clip(0, 39) + 80)
