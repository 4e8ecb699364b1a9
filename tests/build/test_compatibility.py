"""What OpenCL C leaves undefined or forbids, and programs rely on because other drivers allow it."""

import numpy as np
import pytest

from tests.build.building import log_of_failure, value_of
from tests.support.opencl import run, same

PLAIN_POINTER = """float twice(const float *p) { return 2 * *p; }
    kernel void k(global float *o) { float own = 1.5f; o[0] = twice(&own) + twice(o); }"""
PLAIN_CONST = "const float factor = 2.5f;\nkernel void k(global float *o) { o[0] *= factor; }"


@pytest.mark.parametrize("options", ["", "-fno-strict-aliasing", "-cl-strict-aliasing"])
def test_floats_that_were_copied_as_words_are_there_after_the_barrier(configured, options):
    source = """kernel void k(global float *o, global const float *pairs, int turns) {
        local float tile[4] __attribute__((aligned(8)));
        int l = get_local_id(0);
        float sum = 0;
        for (int turn = 0; turn < turns; turn++) {
            if (l % 32 == 0) ((local long *)tile)[l / 32] = ((global const long *)pairs)[2 * turn + l / 32];
            barrier(CLK_LOCAL_MEM_FENCE);
            sum += tile[0] + tile[1] + tile[2] + tile[3];
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        o[l] = sum; }"""
    arguments = np.zeros(64, np.float32), np.arange(32, dtype=np.float32), np.int32(8)
    same(configured.call(run, source, 64, 64, *arguments, options=options), 496)


def test_a_function_without_its_return_still_stores():
    assert value_of("int put(global long *o) { *o = 7; }\nkernel void k(global long *o) { put(o); }", "-w") == 7


def test_a_value_that_only_the_source_has_set_is_broadcast(configured):
    source = """kernel void k(global int *o, global int *count) {
        int first;
        if (get_sub_group_local_id() == 0) first = atomic_add(count, 100);
        o[get_global_id(0)] = sub_group_broadcast(first, 0) + get_local_id(0); }"""
    out = configured.call(run, source, 16, 16, np.zeros(16, np.int32), np.array([5], np.int32), options="-w")
    same(out, 5 + np.arange(16))


@pytest.mark.parametrize(("source", "result"), [(PLAIN_POINTER, 11), (PLAIN_CONST, 10)])
def test_a_source_that_needs_a_later_version_builds_with_a_warning(cl, source, result):
    program = cl.build(source)
    assert "warning: this is not OpenCL C 1.2, so it is built with -cl-std=CL3.0" in cl.log(program)
    same(cl.run(cl.kernel(program), 1, 1, np.array([4], np.float32)), result)


@pytest.mark.parametrize("options", ["-cl-std=CL1.2", "-Werror"])
def test_a_program_that_asks_for_strictness_gets_it(options):
    assert "constant address space" in log_of_failure(PLAIN_CONST, options)


@pytest.mark.parametrize("has_doubles", [False, True])
def test_denormals_are_flushed_on_request_and_only_in_single_precision(configured, has_doubles):
    source = """kernel void k(global float *o, global double *wide) {
        global float *own = o + 4 * get_global_id(0);
        float tiny = own[0], least = own[1];
        own[0] = tiny * 1e30f, own[1] = least / 4, own[2] = tiny > 0, own[3] = ceil(tiny);
    #if HAS_DOUBLES
        own[3] += wide[get_global_id(0)] * 3 > 0;
    #endif
    }"""
    tiny, least = np.float32(1e-40), np.finfo(np.float32).tiny

    def results(options):
        floats = np.tile(np.array([tiny, least, 0, 0], np.float32), (32, 1))
        options += f" -DHAS_DOUBLES={int(has_doubles)} -cl-fp32-correctly-rounded-divide-sqrt"
        return configured.call(run, source, 32, 32, floats, np.full(32, 1e-310), options=options)

    same(results("-cl-denorms-are-zero"), [0, 0, 0, has_doubles])
    same(results(""), np.array([tiny * np.float32(1e30), least / 4, 1, 1 + has_doubles], np.float32))
