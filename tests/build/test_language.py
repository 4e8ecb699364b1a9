"""The parts of the language that the first stage gives their meaning."""

import random

import numpy as np
import pytest

from tests.builtins.expressions import INTEGERS
from tests.support.calls import number, text
from tests.support.constants import CL
from tests.support.opencl import CL3, Local, kernel_of, run, same


@pytest.mark.parametrize("name, dtype", [("int", np.int32), ("long", np.int64), ("ulong", np.uint64)])
def test_division_never_traps_and_is_right_where_it_is_defined(configured, name, dtype):
    source = f"""kernel void k(global {name}4 *o, global const {name} *a, global const {name} *b) {{
        size_t i = get_global_id(0);
        {name}2 n = a[i], d = ({name}2)(b[i], 0);
        o[i] = ({name}4)(a[i] / b[i], a[i] % b[i], (n / d).x, (n % d).x);
    }}"""
    limits = np.iinfo(dtype)
    edges = [limits.min, limits.max, 0, 1, 7, 100, *([-1, -7] if limits.min else [])]
    pairs = [(a, b) for a in edges for b in edges]
    a, b = np.array(pairs, dtype).T.copy()
    out = configured.call(run, source, len(pairs), None, np.zeros((len(pairs), 4), dtype), a, b)
    for (n, d), got in zip(pairs, out.tolist(), strict=True):
        if d != 0 and (n, d) != (limits.min, -1):
            quotient = abs(n) // abs(d) * (1 if (n < 0) == (d < 0) else -1)
            assert got == [quotient, n - quotient * d] * 2, (n, d)


@pytest.mark.parametrize("name", ["char", "uchar", "short", "ushort", "int", "uint", "long", "ulong"])
def test_a_divisor_that_all_share_is_exact_around_its_multiples(configured, name):
    source = f"""kernel void k(global {name}2 *o, global const {name} *a, global const {name} *b) {{
        size_t i = get_global_id(0);
        {name} d = b[get_group_id(0)];
        o[i] = ({name}2)(a[i] / d, a[i] % d);
    }}"""
    limits, rng = np.iinfo(INTEGERS[name]), random.Random(5)
    # Longer numbers are divided one by one.
    most = 2**31 - 1 if limits.bits == 64 else limits.max
    signs = [1, -1] if limits.min and limits.bits < 64 else [1]
    sizes = [
        *range(1, 100),
        most,
        most - 1,
        *(rng.randint(1, most >> rng.randrange(most.bit_length())) for _ in range(400)),
    ]
    divisors = [size * rng.choice(signs) for size in sizes]
    pairs = [
        (min(multiple * abs(d) + offset, most) * rng.choice(signs), d)
        for d in divisors
        for multiple in [1, most // abs(d), *(rng.randint(1, most // abs(d)) for _ in range(14))]
        for offset in (-1, 0, 1, abs(d) - 1)
    ]
    a, b = np.array([n for n, _ in pairs], limits.dtype), np.array(divisors, limits.dtype)
    out = configured.call(run, source, len(a), 64, np.zeros((len(a), 2), limits.dtype), a, b)
    quotients = [abs(n) // abs(d) * (1 if (n < 0) == (d < 0) else -1) for n, d in pairs]
    assert out.tolist() == [[q, n - q * d] for q, (n, d) in zip(quotients, pairs, strict=True)]


def test_what_older_compilers_only_warned_of(cl):
    source = """kernel void k(global int *o) {
        const seven = 7;
        global int2 *pairs = o;
        ulong address = o;
        pairs[1] = (int2)(seven, address == (ulong)o); }"""
    same(cl.run(source, 1, 1, np.zeros(4, np.int32)), [0, 0, 7, 1])


def test_a_constant_division_by_zero_has_some_value(cl):
    source = "kernel void k(global int *o) { int x = 1 / 0; if (x) o[0] = 2; else o[0] = 3; o[1] = 4; }"
    assert list(cl.run(source, 1, 1, np.zeros(2, np.int32))) in ([2, 4], [3, 4])


def test_program_scope_variables_are_shared_by_kernels_and_not_by_programs(cl):
    source = """typedef struct Node { char tag; float3 where; global struct Node *next; constant char *name; } Node;
        constant short table[2][3] = {{1, 2, 3}, {4, 5, 6}};
        global Node last = {'z', (float3)(1.5f, 2.5f, -3.f), 0, "last"};
        global Node first = {'a', 0, &last, "first"};
        constant short *global cell = &table[1][2];
        global int counts[1000] = {[998] = 40};
        global int *constant chosen = &counts[998];
        generic int *global anywhere = &counts[999];
        global double wide = 0.1;
        int calls(void) { static global int count = 5; return ++count; }
        kernel void change(void) { *chosen += 2; *anywhere = 9; first.next->tag--; cell--; calls(); }
        kernel void k(global int *o) {
            o[0] = first.next->tag; o[1] = last.where.z * 2; o[2] = first.next->name[1]; o[3] = *cell;
            o[4] = counts[998]; o[5] = counts[999]; o[6] = calls(); o[7] = wide == 0.1 && !last.next;
            o[8] = cell - table[1]; o[9] = (size_t)&last % 16;
        }"""
    changed, fresh = cl.build(source, CL3), cl.build(source, CL3)
    cl.run(kernel_of(changed, "change"), 1, 1)
    same(cl.run(kernel_of(changed), 1, 1, np.zeros(10, np.int32)), [ord("y"), -6, ord("a"), 5, 42, 9, 7, 1, 1, 0])
    same(cl.run(kernel_of(fresh), 1, 1, np.zeros(10, np.int32)), [ord("z"), -6, ord("a"), 6, 40, 0, 6, 1, 2, 0])


def test_generic_pointers_reach_every_space(configured):
    source = """global int scope = 1000;
        int add(int *p, int n) { return *p += n; }
        int space(int *p) { return !!to_global(p) + 2 * !!to_local(p) + 4 * !!to_private(p); }
        kernel void k(global int *o) {
            local int shared[24];
            int i = get_global_id(0), own = 300;
            shared[i] = 20;
            int *choices[] = {o + i, shared + i, &own, &scope};
            int *p = choices[i % 4];
            o[i] = add(i % 4 == 3 ? &own : p, i) + 10000 * space(p);
        }"""
    i = np.arange(24)
    want = np.array([10001, 20020, 40300, 10300])[i % 4] + i
    same(configured.call(run, source, 24, 24, np.ones(24, np.int32), options=CL3), want)


def test_recursion_and_plain_inline(configured):
    source = """inline int below(int n, int by) { return n - by; }
        int fibonacci(int n) { return n < 2 ? n : fibonacci(below(n, 1)) + fibonacci(below(n, 2)); }
        kernel void k(global int *o) { o[get_global_id(0)] = fibonacci(get_global_id(0)); }"""
    same(configured.call(run, source, 10, 10, np.zeros(10, np.int32)), [0, 1, 1, 2, 3, 5, 8, 13, 21, 34])


def test_local_variables_neither_overlap_nor_waste_room(cl):
    source = """kernel void other(global int *o) { local int unrelated[500]; o[1] = unrelated[o[0]]; }
        kernel void k(global long *o, local char *extra) {
            local char bytes[3]; local long16 wide; local short one; local float floats[8];
            bytes[2] = 1; wide = 2; one = 3; floats[7] = 4; extra[0] = 5;
            barrier(CLK_LOCAL_MEM_FENCE);
            o[0] = bytes[2] + 10 * wide.sf + 100 * one + 1000 * ((local float4 *)floats)[1].w + 10000 * extra[0];
            o[1] = (size_t)&wide % 128;
        }"""
    kernel = cl.kernel(source)
    assert number("clGetKernelWorkGroupInfo", kernel, cl.device, CL.KERNEL_LOCAL_MEM_SIZE) == 3 + 128 + 2 + 32
    same(cl.run(kernel, 1, 1, np.zeros(2, np.int64), Local(1)), [54321, 0])


@pytest.mark.parametrize("standard, version", [("CLC++", 100), ("CLC++2021", 202100)])
def test_cpp_constructors_run_once_and_in_order(cl, standard, version):
    source = """int made;
        struct Ticket { int number; Ticket() : number(++made) {} ~Ticket() { made = -1; } };
        Ticket first, others[2];
        template <typename T> T scaled(T x) { static T scale = T(made * 10); return x * scale; }
        kernel void k(global int *o) {
            auto digits = [&](int last) { return first.number * 100 + others[0].number * 10 + last; };
            o[0] = digits(others[1].number); o[1] = made; o[2] = scaled(2); o[3] = __OPENCL_CPP_VERSION__;
        }"""
    program = cl.build(source, f"-cl-std={standard}")
    assert text("clGetProgramInfo", program, CL.PROGRAM_KERNEL_NAMES) == "k"
    for _ in range(2):
        same(cl.run(kernel_of(program), 1, 1, np.zeros(4, np.int32)), [123, 3, 60, version])


def test_a_kernel_describes_its_attributes_and_arguments(cl):
    source = """typedef struct { char c; int i; } Pair;
        kernel __attribute__((reqd_work_group_size(2, 3, 1), vec_type_hint(ushort4)))
        void k(global const volatile float4 *restrict größe, Pair pair, write_only image3d_t image, unsigned n) {}"""
    kernel = cl.kernel(source, "-cl-kernel-arg-info")
    assert text("clGetKernelInfo", kernel, CL.KERNEL_ATTRIBUTES) == "reqd_work_group_size(2,3,1) vec_type_hint(ushort4)"
    queries = CL.KERNEL_ARG_NAME, CL.KERNEL_ARG_TYPE_NAME
    described = [[text("clGetKernelArgInfo", kernel, index, query) for query in queries] for index in range(4)]
    assert described == [["größe", "float4*"], ["pair", "Pair"], ["image", "image3d_t"], ["n", "uint"]]
    qualifiers = CL.KERNEL_ARG_TYPE_CONST | CL.KERNEL_ARG_TYPE_VOLATILE | CL.KERNEL_ARG_TYPE_RESTRICT
    assert number("clGetKernelArgInfo", kernel, 0, CL.KERNEL_ARG_TYPE_QUALIFIER) == qualifiers
    assert number("clGetKernelArgInfo", kernel, 2, CL.KERNEL_ARG_ACCESS_QUALIFIER) == CL.KERNEL_ARG_ACCESS_WRITE_ONLY
