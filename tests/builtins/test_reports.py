"""What kernels tell the host: printed text, and traps."""

import ctypes

import numpy as np
import pytest

from tests.builtins.expressions import HALF
from tests.support.calls import ClError
from tests.support.opencl import run, same, shared_cl


def printed(child, source, size):
    """The kernel's one argument, and the lines that it printed."""
    before = len(child.output())
    out = child.call(run, source, size, None, np.full(size, 9, np.int32))
    return out, child.output()[before:].splitlines()


def test_printf_passes_every_kind_of_argument(configured):
    source = f"""{HALF}kernel void k(global int *out) {{
        int i = get_global_id(0);
        if (i % 3 == 0) return;
        out[i] = printf("%d|%s|%%s|%c|%lx|%.2f|%v3hhd|%.1v2hlf|%.1v4hf|%v2lu\\n", -i, i % 2 ? "odd" : "an even one",
                        'a' + i, 1ul << 40 | i, i / 4.0f, (char3)(i, -i, 7), (float2)(i, 0.5f), (half4)i, (ulong2)-1);
    }}"""
    out, lines = printed(configured, source, 24)
    greatest = 2**64 - 1
    assert sorted(lines) == sorted(
        f"{-i}|{'odd' if i % 2 else 'an even one'}|%s|{chr(97 + i)}|{1 << 40 | i:x}|{i / 4:.2f}|{i},{-i},7|{i}.0,0.5|"
        f"{i}.0,{i}.0,{i}.0,{i}.0|{greatest},{greatest}"
        for i in range(24)
        if i % 3
    )
    same(out, [9, 0, 0] * 8)


def test_printf_keeps_a_work_items_order_and_follows_only_strings(configured):
    source = """
        void say(constant char *format, constant char *word) { printf(format, word); }
        kernel void k(global int *out) {
            printf("%p\\n", (constant char *)16);
            say("<%s>\\n", "passed on");
            printf("");
            for (int n = 0; n < 3; n++) printf("%s%d\\n", "", n);
        }"""
    _, (pointer, *rest) = printed(configured, source, 1)
    assert int(pointer, 16) == 16 and rest == ["<passed on>", "0", "1", "2"]


# A format, and its arguments in OpenCL C and for the C library.
C_CONVERSIONS = [
    ("%jd %jx %d", {"-5000000000": ctypes.c_long(-5000000000), "255ul": ctypes.c_long(255), "7": 7}),
    ("%td %zu %lld %hhu %hd", {**{f"-{n}l": ctypes.c_long(-n) for n in (1, 2, 3)}, "300": 300, "70000": 70000}),
    ("[%*d] [%*d] [%0*x] %s", {"4": 4, "7": 7, "-5": -5, "8": 8, "6": 6, "255": 255, '"end"': b"end"}),
    ("[%*.*f] [%.*d] %s", {"9": 9, "2": 2, "1.5f": ctypes.c_double(1.5), "-1": -1, "0": 0, '"end"': b"end"}),
    ("[%*s] [%-6.*s] [%.2s] [%.s]", {"5": 5, '"ab"': b"ab", "3": 3, '"cdefg"': b"cdefg", '"hij"': b"hij", '"k"': b"k"}),
    (
        "%.*s|%%s|%12.10s|%s|%p",
        {"-2": -2, '"whole"': b"whole", '"more than ten"': b"more than ten"}
        | {"(constant char *)0": None, "(constant char *)16": ctypes.c_void_p(16)},
    ),
]


def formatted_by_libc(format, arguments):
    text = ctypes.create_string_buffer(200)
    ctypes.CDLL(None).snprintf(text, ctypes.c_size_t(len(text)), format.encode(), *arguments.values())
    return text.value.decode()


@pytest.mark.parametrize("is_literal", [True, False])
def test_printf_agrees_with_the_c_library(configured, is_literal):
    def call(format, arguments):
        chosen = f'"{format}\\n"' if is_literal else f'*out == 9 ? "{format}\\n" : ""'
        return f"printf({chosen}, {', '.join(arguments)});"

    source = f"kernel void k(global int *out) {{ {' '.join(call(*it) for it in C_CONVERSIONS)} }}"
    assert printed(configured, source, 1)[1] == [formatted_by_libc(*it) for it in C_CONVERSIONS]


def trap_message(source):
    cl = shared_cl()
    cl.messages.clear()
    with pytest.raises(ClError):
        cl.run(source, (64, 8), (32, 2), np.zeros(1, np.int32))
    return " ".join(cl.messages)


def test_a_trap_names_its_work_item(configured):
    source = """
        void check(bool holds) { if (!holds) __builtin_trap(); }
        kernel void k(global int *out) {
            check(get_global_id(0) != 37 || get_global_id(1) != 5);
            barrier(CLK_GLOBAL_MEM_FENCE);
            atomic_inc(out);
        }"""
    assert "kernel k trapped in work-item [37, 5]" in configured.call(trap_message, source)
