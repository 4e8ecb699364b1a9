"""Binaries for Intel's devices that hold portable code."""

import random
import subprocess
from pathlib import Path

import numpy as np
import pytest

from tests.api.fat_binaries import MACHINE_CODE, archive, elf, for_cpus, spirv_section
from tests.spirv.making import module_from
from tests.support.calls import ClError, refused
from tests.support.constants import CL
from tests.support.opencl import same

SOURCE = Path(__file__).parent.parent / "zero/kernels/basic.cl"
ADVICE = "-fsycl-targets=spir64"
BITCODE = """
target triple = "{triple}"
declare spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32)
define spir_kernel void @ids(ptr addrspace(1) %out) {{
  %id = call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 0)
  %place = getelementptr i32, ptr addrspace(1) %out, i64 %id
  %value = trunc i64 %id to i32
  store i32 %value, ptr addrspace(1) %place
  ret void
}}
"""


def bitcode(triple="spir64-unknown-unknown"):
    text = BITCODE.format(triple=triple).encode()
    return subprocess.run(["llvm-as-22"], input=text, capture_output=True, check=True).stdout


def for_gpus(*more):
    return elf([MACHINE_CODE, spirv_section(module_from(SOURCE)), *more])


def check_ids(cl, binary):
    out = cl.buffer(np.full(50, -1, np.int32))
    cl.enqueue(cl.kernel(cl.from_binary(binary), name="ids"), 50, None, out)
    same(cl.read(out, np.zeros(50, np.int32)), np.arange(50))


USABLE = {
    "one GPU": for_gpus,
    "several GPUs": lambda: archive(b"padding", elf([MACHINE_CODE]), for_gpus()),
    "CPUs": lambda: for_cpus(bitcode()),
}
UNUSABLE = {
    "only machine code": lambda: archive(elf([MACHINE_CODE])),
    "machine code that Keel cannot use": lambda: for_gpus((".misc.specConstantsIds", 0xFF000014, bytes(4))),
    "is damaged": lambda: for_gpus()[:200],
    "bitcode cannot be used": lambda: for_cpus(bitcode()[:100]),
    "must be for spir64": lambda: for_cpus(bitcode("x86_64-pc-linux-gnu")),
}


@pytest.mark.parametrize("form", USABLE)
def test_the_portable_code_runs(cl, form):
    check_ids(cl, USABLE[form]())


@pytest.mark.parametrize("cause", UNUSABLE)
def test_the_log_says_how_to_build_the_program(cl, cause):
    with refused(CL.BUILD_PROGRAM_FAILURE) as errors:
        cl.build(cl.from_binary(UNUSABLE[cause]()))
    assert cause in str(errors[0]) and ADVICE in str(errors[0])


def test_another_vendors_elf_file_is_no_binary(cl):
    with refused(CL.INVALID_BINARY):
        cl.from_binary(elf([spirv_section(module_from(SOURCE))], machine=190))


def test_a_damaged_container_gives_the_right_values_or_an_error(cl):
    rng, whole = random.Random(0), archive(for_gpus())
    headers = whole.index(MACHINE_CODE[2])
    codes = set()
    for _ in range(300):
        damaged = bytearray(whole)
        damaged[rng.randrange(headers)] = rng.choice([0, 0x7F, 0xFF])
        try:
            check_ids(cl, bytes(damaged))
        except ClError as error:
            assert "panic" not in str(error)
            codes.add(error.code)
    assert {CL.INVALID_BINARY, CL.BUILD_PROGRAM_FAILURE} <= codes
    assert codes <= {CL.INVALID_BINARY, CL.BUILD_PROGRAM_FAILURE, CL.INVALID_KERNEL_NAME}
