"""A program's errors fail its build, and the log says where and what."""

import pytest

from tests.build.building import log_of_failure, value_of
from tests.support.opencl import CL3

CASES = {
    "syntax": ("kernel void k(global int *o) {\n  *o = 1 +;\n}", "program.cl:2:11: error: expected expression"),
    "after a byte order mark and CRLF": (
        "\ufeff// größe\r\nkernel void k(global int *o) {\r\n  *o = x;\r\n}",
        "program.cl:3:8: error: use of undeclared identifier 'x'",
    ),
    "missing header": ('\n#include "absent.h"', "program.cl:2:10: fatal error: 'absent.h' file not found"),
    "a device as a header": ('#include "/dev/zero"', "program.cl:1:10: fatal error: cannot open file '/dev/zero'"),
    "undefined function": (
        "int missing(int);\nint near(int x) { return missing(x); }\nkernel void k(global int *o) { *o = near(1); }",
        "program.cl:2:26: error: undefined function 'missing'",
    ),
    "undefined overload": (
        "__attribute__((overloadable)) int pick(float);\nkernel void k(global int *o) { *o = pick(1.f); }",
        "program.cl:2:37: error: undefined function 'pick(float)'",
    ),
    "undefined variable": (
        "extern constant int table[];\nkernel void k(global int *o) { *o = table[1]; }",
        "program.cl:2:37: error: undefined variable 'table'",
    ),
    "barrier in recursion": (
        "void wait(void) { barrier(0); }\nvoid down(int n) { wait(); if (n) down(n - 1); }\n"
        "kernel void k(int n) { down(n); }",
        "error: 'down' is recursive, so it may not reach a barrier",
    ),
    "collective in mutual recursion": (
        "int odd(int);\nint even(int n) { return n ? odd(n - 1) : sub_group_reduce_add(1); }\n"
        "int odd(int n) { return even(n - 1); }\nkernel void k(global int *o) { *o = even(*o); }",
        "error: 'odd' is recursive",
    ),
    "assembly": ('kernel void k(void) {\n  __asm__("nop");\n}', "program.cl:2:3: error: inline assembly"),
    "sub-group size": (
        "kernel __attribute__((intel_reqd_sub_group_size(7))) void k(void) {}",
        "kernel 'k' requires a sub-group size of 7, but the sizes are [8, 16, 32]",
    ),
}


@pytest.mark.parametrize("source, line", CASES.values(), ids=CASES)
def test_the_log_names_the_error(source, line):
    assert line in log_of_failure(source, CL3)


def test_what_no_kernel_reaches_may_be_undefined():
    assert (
        value_of("int absent(void); int idle(void) { return absent(); } kernel void k(global long *o) { *o = 5; }") == 5
    )


def test_warnings_are_logged_silenced_or_fatal(cl):
    source = "#warning look here\nkernel void k(void) {}"
    assert "program.cl:1:2: warning: look here" in cl.log(cl.build(source))
    assert "program.cl:1:2: warning: look here" in cl.log(cl.build(source)), "the cache keeps the log"
    assert cl.log(cl.build(source, "-w")) == ""
    assert "program.cl:1:2: error: look here" in log_of_failure(source, "-Werror")


def test_a_counted_terminator_is_no_warning(cl):
    assert cl.log(cl.build(b"kernel void k(void) {}\0", "-Werror")) == ""
