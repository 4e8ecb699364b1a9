"""The calls that take or concern a program from SPIR-V."""

import struct
import subprocess

import numpy as np
import pytest

from tests.api.objects import extension
from tests.spirv.fuzz import fuzz
from tests.spirv.making import from_spirv, sample
from tests.support.calls import call, create, handles, info, refused, text
from tests.support.child import Child, ChildFailed
from tests.support.constants import CL
from tests.support.environment import RUNNERS
from tests.support.opencl import Cl, kernel_of, same

ITEM = np.arange(64)


def values(cl, program):
    kernel = kernel_of(program)
    out = cl.run(kernel, 64, 16, np.zeros(64, np.int32))
    call("clReleaseKernel", kernel)
    return out


def specialise(program, number, value):
    call("clSetProgramSpecializationConstant", program, number, len(value), value)


def test_specialisation_constants_count_at_each_build(cl):
    program = from_spirv(cl, sample("constants.spvasm"))
    same(values(cl, cl.build(program)), 5 * ITEM + 10)
    specialise(program, 8, struct.pack("i", 99))
    same(values(cl, program), 5 * ITEM + 10)
    specialise(program, 7, b"\2")
    specialise(program, 9, struct.pack("f", 2.5))
    same(values(cl, cl.build(program)), -100 * ITEM - 2)


def test_a_wrong_specialisation_is_refused(cl):
    program = from_spirv(cl, sample("constants.spvasm"))
    with refused(CL.INVALID_SPEC_ID):
        specialise(program, 6, bytes(4))
    with refused(CL.INVALID_VALUE):
        specialise(program, 8, bytes(8))
    assert "constant 8 has 4 bytes" in cl.messages[-1]
    with refused(CL.INVALID_PROGRAM):
        specialise(cl.program(";"), 8, bytes(4))


def test_linking_with_opencl_c_ignores_pointee_types(cl):
    parts = [from_spirv(cl, sample("import.spvasm")), cl.program("void put(global int *p, int x) { *p = 7 * x; }")]
    for part in parts:
        call("clCompileProgram", part, 0, None, None, 0, None, None, None, None)
    same(values(cl, create("clLinkProgram", cl.context, 0, None, None, *handles(parts), None, None)), 7 * ITEM)


def test_a_missing_import_is_named(cl):
    with refused(CL.BUILD_PROGRAM_FAILURE) as caught:
        cl.build(from_spirv(cl, sample("import.spvasm")))
    assert "undefined function 'put'" in caught[0].log


def test_an_unknown_instruction_fails_only_the_kernel_that_reaches_it(cl):
    built = cl.build(from_spirv(cl, sample("unknown.spvasm")))
    assert "kernel 'odd'" in cl.log(built)
    for program in built, cl.build(cl.from_binary(cl.binary(built))):
        same(values(cl, program), 2 * ITEM)
        with refused(CL.INVALID_PROGRAM_EXECUTABLE):
            kernel_of(program, "odd")
        assert "61440" in cl.messages[-1]


@pytest.mark.parametrize("name", [b"counter", b"_Z1"])
def test_the_host_reads_and_writes_a_variable(cl, name):
    program, pair = cl.build(from_spirv(cl, sample("variable.spvasm"))), np.zeros(2, np.int32)

    def transfer(way, name, size, offset, array):
        function = extension(cl, f"clEnqueue{way}GlobalVariableINTEL")
        call(function, cl.queue, program, name, CL.TRUE, size, offset, array, 0, None, None)

    transfer("Write", name, 4, 4, np.array([50], np.int32))
    transfer("Read", name, 8, 0, pair)
    same(pair, [2, 50])
    same(values(cl, program), np.where(ITEM % 2, 50, 2))
    with refused(CL.INVALID_VALUE):
        transfer("Read", name, 8, 1, pair)
    with refused(CL.INVALID_ARG_VALUE):
        transfer("Read", b"other", 8, 0, pair)


def fail_an_assertion():
    cl = Cl()
    values(cl, cl.build(from_spirv(cl, sample("assertion.spvasm"))))


def test_a_failed_assertion_is_printed_and_aborts():
    with Child() as child, pytest.raises(ChildFailed, match="died of SIGABRT") as failure:
        child.call(fail_an_assertion)
    assert "e:3: e: global id: [37,0,0], local id: [5,0,0] Assertion `e` failed.\n" in str(failure.value)


def test_the_module_is_given_back(cl):
    module = sample("affine.spvasm")
    assert info("clGetProgramInfo", from_spirv(cl, module), CL.PROGRAM_IL) == module
    assert "SPIR-V_1.6" in text("clGetDeviceInfo", cl.device, CL.DEVICE_IL_VERSION)


def test_an_invalid_module_is_reported_with_the_offset(cl):
    words = np.frombuffer(sample("affine.spvasm"), np.uint32).copy()
    words[7] &= 0xFFFF
    with refused(CL.INVALID_VALUE):
        from_spirv(cl, words.tobytes())
    assert "word 7" in cl.messages[-1]


def test_a_huge_bound_costs_nothing(cl):
    words = np.frombuffer(sample("affine.spvasm"), np.uint32).copy()
    words[3] = 2**32 - 1
    same(values(cl, cl.build(from_spirv(cl, words.tobytes()))), 3 * ITEM + 1)


def test_the_command_compiles_a_module(cl, build, tmp_path):
    (tmp_path / "a b.spv").write_bytes(sample("affine.spvasm"))
    binary = subprocess.check_output([build / "keel", "compile", tmp_path / "a b.spv", "-o", "-"])
    same(values(cl, cl.build(cl.from_binary(binary))), 3 * ITEM + 1)


@pytest.mark.cpu_only("it runs the compiler alone")
def test_mutated_modules_crash_nothing(tmp_path):
    done = fuzz(RUNNERS, 1, 5000, tmp_path)
    assert done.returncode == 0 and done.stdout.endswith(" 0 crashed\n"), done.stdout + done.stderr
