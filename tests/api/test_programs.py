"""Program objects: binaries, separate compiling and linking, and each program's own variables."""

import ctypes as C
import os

import numpy as np

from tests.api.objects import APPEND
from tests.support.calls import Handle, call, create, handles, number, raw, refused, sizes, text
from tests.support.constants import CL
from tests.support.opencl import CL3, kernel_of, same

CALLER = '#include "twice.h"\nkernel void k(global int *o) { *o = twice(*o); }'


def compiled(cl, source):
    program, header = cl.program(source), cl.program("int twice(int);")
    call("clCompileProgram", program, 0, None, None, *handles([header]), (C.c_char_p * 1)(b"twice.h"), None, None)
    return program


def linked(cl, programs, options=b""):
    return create("clLinkProgram", cl.context, 0, None, options, *handles(programs), None, None)


def binary_type(cl, program):
    return number("clGetProgramBuildInfo", program, cl.device, CL.PROGRAM_BINARY_TYPE)


def test_objects_and_libraries_link_after_a_trip_through_binaries(cl):
    library = linked(cl, [compiled(cl, "int twice(int x) { return 2 * x; }")], b"-create-library")
    parts = [cl.from_binary(cl.binary(part)) for part in (compiled(cl, CALLER), library)]
    program = linked(cl, parts)
    kinds = CL.PROGRAM_BINARY_TYPE_COMPILED_OBJECT, CL.PROGRAM_BINARY_TYPE_LIBRARY, CL.PROGRAM_BINARY_TYPE_EXECUTABLE
    assert tuple(binary_type(cl, part) for part in [*parts, program]) == kinds
    same(cl.run(kernel_of(program), 1, 1, np.full(1, 21, np.int32)), 42)


def test_a_failed_link_returns_a_program_with_the_log(cl):
    code, inputs = C.c_int(), handles([compiled(cl, CALLER)])
    program = raw("clLinkProgram", Handle, cl.context, 0, None, None, *inputs, None, None, C.byref(code))
    assert code.value == CL.LINK_PROGRAM_FAILURE
    assert "twice" in cl.log(program)


def test_a_program_is_rebuilt_only_without_kernels(cl):
    program = cl.program("kernel void k(global int *o) { *o = N; } kernel void other() {}")
    with refused(CL.INVALID_PROGRAM_EXECUTABLE):
        kernel_of(program)
    kernel = cl.kernel(program, "-DN=1")
    with refused(CL.INVALID_OPERATION):
        cl.build(program, "-DN=2")
    same(cl.run(kernel, 1, 1, np.zeros(1, np.int32)), 1)
    call("clReleaseKernel", kernel)
    same(cl.run(cl.kernel(program, "-DN=2"), 1, 1, np.zeros(1, np.int32)), 2)
    assert text("clGetProgramInfo", program, CL.PROGRAM_KERNEL_NAMES) == "k;other"


def test_source_is_joined_from_pieces_whose_lengths_may_count_a_terminator(cl):
    pieces = (C.c_char_p * 3)(APPEND[:9].encode() + b"junk", APPEND[9:20].encode(), APPEND[20:].encode())
    program = create("clCreateProgramWithSource", cl.context, 3, pieces, sizes([9, 12, 0]))
    assert text("clGetProgramInfo", program, CL.PROGRAM_SOURCE) == APPEND


def test_programs_of_one_source_have_their_own_variables_and_hold_no_descriptor(cl):
    source = "global int count = 5; kernel void k(global int *o) { *o = ++count; }"
    first = cl.kernel(source, CL3)
    same(cl.run(first, 1, 1, np.zeros(1, np.int32)), 6)
    descriptors = len(os.listdir("/proc/self/fd"))
    for _ in range(5):
        same(cl.run(cl.kernel(source, CL3), 1, 1, np.zeros(1, np.int32)), 6)
    same(cl.run(first, 1, 1, np.zeros(1, np.int32)), 7)
    assert len(os.listdir("/proc/self/fd")) <= descriptors


def test_constructors_run_once_before_the_first_kernel(cl):
    source = """int start() { volatile int v = 40; return v; }
        global int count = start();
        kernel void k(global int *o) { *o = ++count; }"""
    kernel = cl.kernel(source, "-cl-std=CLC++2021")
    same([cl.run(kernel, 1, 1, np.zeros(1, np.int32))[0] for _ in range(2)], [41, 42])
