"""Separate compiling and linking."""

import ctypes as C

import numpy as np
import pytest

from tests.support.calls import ClError, Handle, code_of, handles, number, raw, refused
from tests.support.constants import CL
from tests.support.opencl import CL3, kernel_of, same


def compiled(cl, source, options="", headers=()):
    program = cl.program(source)
    count, programs = handles([cl.program(text) for _, text in headers])
    names = (C.c_char_p * count)(*(name.encode() for name, _ in headers)) if headers else None
    if code := code_of("clCompileProgram", program, 0, None, options.encode(), count, programs, names, None, None):
        raise ClError("clCompileProgram", code, cl.log(program))
    return program


def linked(cl, *inputs, options=""):
    code = C.c_int()
    arguments = cl.context, 0, None, options.encode(), *handles(inputs), None, None, C.byref(code)
    program = raw("clLinkProgram", Handle, *arguments)
    if code.value:
        raise ClError("clLinkProgram", code.value, cl.log(program) if program else "")
    return program


def values(cl, program, count):
    return cl.run(kernel_of(program), 1, 1, np.zeros(count, np.int32))


def test_objects_and_a_stored_library_link(cl):
    counting = """global int calls = 10; constant int table[] = {3, 5};
        static int own(void) { return 1; }
        inline int twice(int x) { return 2 * x; }
        int count(void) { return calls += own() * twice(1); }"""
    kernels = """kernel void put(global int *o) { *o = 7; }
        kernel void plain(global int *o) { *o = 8; }
        int absent(void); int idle(void) { return absent(); }"""
    main = """extern global int calls; extern constant int table[];
        int count(void); kernel void put(global int *); void plain(global int *);
        static int own(void) { return 100; }
        inline int twice(int x) { return x + x; }
        kernel void k(global int *o) {
            o[0] = count(); o[1] = calls + own(); o[2] = twice(table[1]); put(o + 3); plain(o + 4);
        }"""
    library = linked(cl, compiled(cl, counting, CL3), compiled(cl, kernels), options="-create-library")
    library = cl.from_binary(cl.binary(library))
    kind = number("clGetProgramBuildInfo", library, cl.device, CL.PROGRAM_BINARY_TYPE)
    assert kind == CL.PROGRAM_BINARY_TYPE_LIBRARY
    program = linked(cl, compiled(cl, main, CL3), library, options="-cl-fast-relaxed-math")
    same(values(cl, program, 5), [12, 112, 10, 7, 8])
    assert number("clGetProgramInfo", program, CL.PROGRAM_NUM_KERNELS) == 3


def test_embedded_headers_come_first_and_may_include_each_other(cl, tmp_path):
    (tmp_path / "a.h").write_text("#error the folder was searched first")
    headers = [
        ("a.h", "#pragma once\nenum { A = 1 };"),
        ("a.h", "#error the second of a name was used"),
        ("lib/b.h", '#include "../a.h"\n#include "c.h"\n#define B (A + C)'),
        ("lib/c.h", "\ufeff#define C 20\r\n"),
        ("../up.h", "#define UP 300"),
        ("/nowhere/absolute.h", "#define ABSOLUTE 4000"),
    ]
    source = """#include <a.h>
        #include "./lib/b.h"
        #include "../up.h"
        #include "/nowhere/absolute.h"
        kernel void k(global int *o) { *o = B + UP + ABSOLUTE; }"""
    same(values(cl, linked(cl, compiled(cl, source, f'-I "{tmp_path}"', headers)), 1), 4321)


@pytest.mark.parametrize(
    "other, line",
    [
        ("", "program.cl:1:50: error: undefined function 'f'"),
        ("int f(int x) { return x; } kernel void k(global int *o) {}", "'k': symbol multiply defined"),
        ("int f(float x) { return x; }", "'f' is defined with another type than it is called with"),
    ],
)
def test_a_link_error_is_named(cl, other, line):
    main = compiled(cl, "int f(int); kernel void k(global int *o) {  *o = f(1); }")
    with refused(CL.LINK_PROGRAM_FAILURE) as caught:
        linked(cl, main, compiled(cl, other + "\n"))
    assert line in caught[0].log


@pytest.mark.parametrize("options", ["-DX", "-enable-link-options"])
def test_invalid_link_options(cl, options):
    with refused(CL.INVALID_LINKER_OPTIONS):
        linked(cl, compiled(cl, "kernel void k(void) {}"), options=options)
    assert options in cl.messages[-1]
