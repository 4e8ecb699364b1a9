"""Ranges, arguments, native kernels, printf and sub-devices."""

import ctypes as C
import os
import struct

import numpy as np
import pytest

from tests.api.objects import APPEND, enqueue, extension, gate
from tests.support.calls import Handle, call, create, handles, info, number, refused, sizes, text, wait
from tests.support.child import Child, in_child
from tests.support.constants import CL
from tests.support.opencl import CL3, Cl, Local, same

FLAT = "(get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0)"


def test_a_range_of_any_shape_runs_each_item_once(cl):
    kernel = cl.kernel(f"kernel void k(global int *o) {{ size_t i = {FLAT}; o[i] += i + 1; }}")
    for shape in [1], [1009], [4096], [2**20 + 3], [128, 12], [1031, 1033], [3, 5, 7], [1, 1, 999]:
        same(cl.run(kernel, shape, None, np.zeros(np.prod(shape), np.int32)), 1 + np.arange(np.prod(shape)))


def test_groups_at_the_edges_are_smaller(cl):
    kernel = cl.kernel(
        """kernel void k(global int *o) {
            for (int d = 0; d < 3; d++)
                o[3 * get_global_linear_id() + d] = get_global_id(d) + 100 * get_local_id(d) + 1000 * get_local_size(d)
                    + 10000 * get_group_id(d) + 100000 * get_num_groups(d) + 1000000 * get_enqueued_local_size(d); }""",
        CL3,
    )
    offset = np.array([7, 0, 2])
    for shape, local in np.array([[[9, 5, 3], [4, 2, 2]], [[3, 5, 1], [4, 2, 2]]]):
        ids = np.stack(np.indices(shape[::-1])[::-1], -1)
        group = ids // local
        size = np.minimum(local, shape - group * local)
        want = ids + offset + 100 * (ids % local) + 1000 * size + 10**4 * group
        want += 10**5 * -(-shape // local) + 10**6 * local
        same(cl.run(kernel, shape, local, np.zeros(want.shape, np.int32), offset=offset), want)


def test_many_group_sizes_and_the_suggested_one(cl):
    kernel = cl.kernel("""kernel void k(global int *o, local int *t) {
        int l = get_local_id(0), n = get_local_size(0);
        t[l] = l; barrier(CLK_LOCAL_MEM_FENCE); o[get_global_id(0)] = t[n - 1 - l]; }""")
    for size in 1, 5, 16, 48, 60, 80, 240:
        out = cl.run(kernel, 480, size, np.zeros(480, np.int32), Local(1024))
        same(out, size - 1 - np.arange(480) % size)
    assert number("clGetKernelWorkGroupInfo", kernel, None, CL.KERNEL_LOCAL_MEM_SIZE) == 1024
    suggested = sizes(0)
    call(extension(cl, "clGetKernelSuggestedLocalWorkSizeKHR"), cl.queue, kernel, 1, None, sizes(480), suggested)
    assert cl.run(kernel, 480, None, np.zeros(480, np.int32), Local(1024))[0] + 1 == suggested[0]


def test_a_launch_and_a_clone_keep_the_arguments_of_their_moment(cl):
    kernel, buffer, held = cl.kernel(APPEND), cl.buffer(np.zeros(1, np.int64)), gate(cl)
    cl.enqueue(kernel, 1, 1, buffer, np.int32(1), after=[held])
    clone = create("clCloneKernel", kernel)
    cl.enqueue(kernel, 1, 1, buffer, np.int32(2))
    cl.enqueue(kernel, 0, None)
    cl.enqueue(clone, 1, 1)
    call("clSetUserEventStatus", held, CL.COMPLETE)
    same(cl.read(buffer, np.zeros(1, np.int64)), 121)
    call("clReleaseMemObject", buffer)
    with refused(CL.INVALID_KERNEL_ARGS):
        cl.enqueue(clone, 1, 1)
    assert "argument 0 (o) of kernel k has been released" in cl.messages[-1]


def test_argument_information(cl):
    kernel = cl.kernel("kernel void k(global const float4 *restrict a, write_only image2d_t b) {}")
    assert text("clGetKernelArgInfo", kernel, 0, CL.KERNEL_ARG_TYPE_NAME) == "float4*"
    qualifiers = struct.pack("Q", CL.KERNEL_ARG_TYPE_CONST | CL.KERNEL_ARG_TYPE_RESTRICT)
    assert info("clGetKernelArgInfo", kernel, 0, CL.KERNEL_ARG_TYPE_QUALIFIER) == qualifiers
    assert number("clGetKernelArgInfo", kernel, 1, CL.KERNEL_ARG_ACCESS_QUALIFIER) == CL.KERNEL_ARG_ACCESS_WRITE_ONLY


@pytest.mark.cpu_only("it has neither native kernels nor sub-devices")
def test_a_native_kernel_gets_a_copy_of_its_arguments_with_addresses(cl):
    @C.CFUNCTYPE(None, C.POINTER(C.c_size_t))
    def store(arguments):
        C.c_int64.from_address(arguments[1]).value = arguments[0]

    buffer, held = cl.buffer(np.zeros(1, np.int64)), gate(cl)
    block = sizes([42, buffer.value])
    places = sizes(block.ctypes.data + 8)
    enqueue("clEnqueueNativeKernel", cl.queue, store, block, 16, *handles([buffer]), places, after=[held])
    block[:] = 0
    call("clSetUserEventStatus", held, CL.COMPLETE)
    same(cl.read(buffer, np.zeros(1, np.int64)), 42)


def round_upwards_around_a_launch():
    libm, upward = C.CDLL("libm.so.6"), 0x800
    cl, values = Cl(), np.array([1, 2.0**-30], np.float32)
    kernel = cl.kernel("kernel void k(global float *x) { x[0] += x[1]; }")
    libm.fesetround(upward)
    in_kernel, on_host = cl.run(kernel, 1, 1, values.copy())[0], values[0] + values[1]
    libm.fesetround(0)
    return in_kernel, on_host


def test_the_host_s_rounding_mode_is_neither_used_nor_changed():
    assert in_child(round_upwards_around_a_launch) == (1, 1 + 2.0**-23)


def print_from_many_groups():
    source = r'kernel void k() { int i = get_global_id(0); printf("%s %d %.1v2hlf\n", "item", i, (float2)(i, 0.5f)); }'
    Cl().run(source, 2000, 50)


def test_printf_has_written_every_line_when_its_command_ends():
    with Child() as child:
        child.call(print_from_many_groups)
        assert sorted(child.output().splitlines()) == sorted(f"item {i} {i}.0,0.5" for i in range(2000))


def run_on_sub_devices():
    cl, parts = Cl(), (Handle * 2)()
    with refused(CL.INVALID_DEVICE_PARTITION_COUNT):
        call("clCreateSubDevices", cl.device, sizes([CL.DEVICE_PARTITION_BY_COUNTS, 3, 2, 0, 0]), 2, parts, None)
    call("clCreateSubDevices", cl.device, sizes([CL.DEVICE_PARTITION_BY_COUNTS, 3, 1, 0, 0]), 2, parts, None)
    cl.context = create("clCreateContext", None, 2, parts, None, None)
    program, buffer, last = cl.program(APPEND), cl.buffer(np.zeros(1, np.int64)), []
    call("clBuildProgram", program, 0, None, None, None, None)
    kernel = create("clCreateKernel", program, b"k")
    for cl.device in parts:
        assert number("clGetDeviceInfo", cl.device, CL.DEVICE_PARENT_DEVICE) == Cl().device.value
        cl.queue, units = cl.new_queue(), number("clGetDeviceInfo", cl.device, CL.DEVICE_MAX_COMPUTE_UNITS)
        last = [cl.enqueue(kernel, 1, 1, buffer, np.int32(units), after=last)]
    wait(last[0])
    return cl.read(buffer, np.zeros(1, np.int64))[0]


def run_a_parents_build_on_its_part():
    cl, parts = Cl(), (Handle * 2)()
    call("clCreateSubDevices", cl.device, sizes([CL.DEVICE_PARTITION_EQUALLY, 1, 0]), 2, parts, None)
    cl.context = create("clCreateContext", None, *handles([cl.device, parts[1]]), None, None)
    program = cl.build(APPEND)
    cl.device = parts[1]
    cl.queue = cl.new_queue()
    assert number("clGetProgramBuildInfo", program, cl.device, CL.PROGRAM_BUILD_STATUS) == CL.BUILD_SUCCESS
    return cl.run(create("clCreateKernel", program, b"k"), 1, 1, np.array([4], np.int64), np.int32(2))[0]


@pytest.mark.cpu_only("it has neither native kernels nor sub-devices")
def test_a_sub_device_has_its_parents_build():
    assert in_child(run_a_parents_build_on_its_part, env={"KEEL_THREADS": "2"}) == 42


@pytest.mark.cpu_only("it has neither native kernels nor sub-devices")
def test_sub_devices_share_a_context():
    assert in_child(run_on_sub_devices, env={"KEEL_THREADS": "4"}) == 31


def units_on_one_processor():
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    threads = len(os.listdir("/proc/self/task"))
    units = number("clGetDeviceInfo", Cl().device, CL.DEVICE_MAX_COMPUTE_UNITS)
    return units, len(os.listdir("/proc/self/task")) - threads


@pytest.mark.cpu_only("it is about the CPU's threads")
def test_a_new_queue_keeps_to_the_affinity_mask_and_has_started_no_thread():
    assert in_child(units_on_one_processor, env={"KEEL_THREADS": None}) == (1, 0)


def fork_and_use_the_parent_s_device():
    cl = Cl()
    buffer = cl.buffer(np.zeros(1, np.int64))
    if (pid := os.fork()) == 0:
        code = 1
        try:
            with refused(CL.INVALID_COMMAND_QUEUE):
                cl.read(buffer, np.zeros(1, np.int64))
            call("clReleaseMemObject", buffer)
            cl.context = create("clCreateContext", None, 1, C.byref(cl.device), None, None)
            cl.queue = cl.new_queue()
            code = int(cl.run(APPEND, 1, 1, np.full(1, 4, np.int64), np.int32(2))[0])
        finally:
            os._exit(code)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


@pytest.mark.cpu_only("CUDA does not outlive a fork")
def test_a_forked_child_keeps_the_device_but_not_the_parent_s_objects():
    assert in_child(fork_and_use_the_parent_s_device) == 42
