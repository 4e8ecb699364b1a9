"""Legal but less travelled API use, of the kind that HIP, SYCL and BLAS libraries generate."""

import ctypes as C
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from tests.faults.outcomes import AFFINE, affine, error_of
from tests.support.calls import call, create, number, raw, sizes, wait
from tests.support.constants import CL
from tests.support.opencl import CL3, Cl, Local, kernel_of, same


def together(count, action):
    """Run action(index) on `count` new threads released at the same instant."""
    gate = threading.Barrier(count)
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(lambda index: (gate.wait(), action(index))[1], range(count)))


def test_usm_indirect_pointer_list():
    """Host, device and shared allocations, named in the exec-info list and reached only through a table."""
    cl = Cl()

    def usm(name):
        return raw("clGetExtensionFunctionAddressForPlatform", C.c_size_t, cl.platform, f"cl{name}INTEL".encode())

    blocks = [
        create(usm("HostMemAlloc"), cl.context, None, 256, 0),
        create(usm("DeviceMemAlloc"), cl.context, cl.device, None, 256, 0),
        create(usm("SharedMemAlloc"), cl.context, cl.device, None, 256, 0),
    ]
    table = sizes([block.value for block in blocks])
    kernel = cl.kernel("""kernel void k(global ulong *table) {
        int i = get_global_id(0), b = get_global_id(1);
        ((global int *)table[b])[i] = 100 * b + i; }""")
    call("clSetKernelExecInfo", kernel, CL.KERNEL_EXEC_INFO_USM_PTRS_INTEL, table.nbytes, table)
    cl.run(kernel, (64, 3), None, table)
    for b, block in enumerate(blocks):
        out = np.zeros(64, np.int32)
        call(usm("EnqueueMemcpy"), cl.queue, 1, out, block, 256, 0, None, None)
        same(out, 100 * b + np.arange(64))


def test_globals_initialised():
    """Program-scope variables start from their initialisers and keep their values between launches."""
    cl = Cl()
    kernel = cl.kernel(
        """
        global int table[4] = {5, 6, 7, 8}, zeroed[4096];
        global struct { char tag; long weight; global int *link; } node = {2, 1L << 40, &table[2]};
        kernel void k(global long *o) { o[0] = node.weight + node.tag + (*node.link)++ + zeroed[4095]++; }""",
        CL3,
    )
    same([cl.run(kernel, 1, 1, np.zeros(1, np.int64))[0] for _ in range(3)], 2**40 + 9 + 2 * np.arange(3))


def test_global_of_64_mib():
    """HIP programs declare device arrays far above the 64 KiB that the specification guarantees."""
    cl = Cl()
    kernel = cl.kernel(
        """global int big[1 << 24];
        kernel void k(global int *o) { int i = get_global_id(0); o[i] = big[i * 4096 + 4095] += i; }""",
        CL3,
    )
    for launch in 1, 2:
        same(cl.run(kernel, 4096, 64, np.zeros(4096, np.int32)), launch * np.arange(4096))


def test_null_and_unused_args_unoptimised():
    source = """kernel void k(local int *unused, global int *absent, global int *o, local float4 *spare,
                              global int *ignored) {
        local int *maybe = absent ? unused : 0;
        o[get_global_id(0)] = (absent ? *absent : 7) + (maybe ? 100 : 0); }"""
    same(Cl().run(source, 32, 8, Local(4), None, np.zeros(32, np.int32), Local(64), None, options="-cl-opt-disable"), 7)


def test_local_argument_alignment():
    """A long16 argument is 128-byte aligned, and overlaps nothing, after odd-sized char arrays."""
    cl = Cl()
    source = """kernel void k(global ulong *o, local char *a, local long16 *v, local char *b, local int4 *w) {
        local char fixed[5];
        int i = get_local_id(0);
        a[i] = 1; v[i] = 20; b[i] = 3; w[i] = 400; fixed[i] = 5;
        barrier(CLK_LOCAL_MEM_FENCE);
        o[i] = a[2 - i] + v[2 - i].s0 + v[i].sf + b[2 - i] + w[2 - i].x + fixed[2 - i];
        o[3] = (ulong)v; o[4] = (ulong)w; }"""
    for options in "", "-cl-opt-disable":
        out = cl.run(source, 3, 3, np.zeros(5, np.int64), Local(3), Local(384), Local(7), Local(48), options=options)
        same(out % [1000, 1000, 1000, 128, 16], [449, 449, 449, 0, 0])


def test_first_call_from_16_threads():
    """Each thread's first OpenCL call is on a shared context, and all come at once."""
    cl = Cl()
    program = cl.build(AFFINE)

    def work(index):
        out = np.zeros(64, np.int32)
        buffer, queue = cl.buffer(out), cl.new_queue()
        kernel = kernel_of(program)
        call("clSetKernelArg", kernel, 0, 8, C.byref(buffer))
        call("clEnqueueNDRangeKernel", queue, kernel, 1, None, sizes(64), sizes(16), 0, None, None)
        call("clEnqueueReadBuffer", queue, buffer, 1, 0, out.nbytes, out, 0, None, None)
        same(out, 3 * np.arange(64) + 1)

    for _ in range(10):
        together(16, work)


def test_discovery_from_16_threads():
    """The process's very first OpenCL calls race."""
    affine(together(16, lambda index: Cl())[-1])


def test_identical_concurrent_builds():
    cl = Cl()
    binaries = together(20, lambda index: cl.binary(cl.build(AFFINE)))
    affine(cl, cl.kernel(cl.from_binary(binaries[-1])))
    assert len(set(binaries)) == 1, f"{len(set(binaries))} different binaries from 20 builds"


def test_build_error_names_line_and_column():
    cl = Cl()
    error = error_of(cl.build, "kernel void k(global int *o) {\n\n  o[0] = misspelt;\n}\n")
    assert error and error.code == CL.BUILD_PROGRAM_FAILURE, f"wanted CL_BUILD_PROGRAM_FAILURE, got {error}"
    assert re.search(r":3:10\b.*misspelt", error.log), f"no 3:10 in the log: {error.log}"
    affine(cl)


def test_undefined_function_fails_the_build():
    cl = Cl()
    error = error_of(cl.build, "int absent(int); kernel void k(global int *o) { o[0] = absent(o[1]); }")
    assert error and error.code == CL.BUILD_PROGRAM_FAILURE, f"wanted CL_BUILD_PROGRAM_FAILURE, got {error}"
    affine(cl)


def test_kernel_name_of_1000_characters():
    """C++ templates mangle to names longer than any file name may be."""
    cl, name = Cl(), "_Z" + "4long" * 200
    affine(cl, cl.kernel(AFFINE.replace("void k", f"void {name}"), name=name))


def test_sub_buffers_then_parent():
    """Writes through short-lived, odd-sized sub-buffers and through their parent apply in queue order."""
    cl = Cl()
    step = number("clGetDeviceInfo", cl.device, CL.DEVICE_MEM_BASE_ADDR_ALIGN) // 8  # It is in bits.
    want = np.zeros(4 * step, np.uint8)
    parent = cl.buffer(want)
    kernel = cl.kernel("kernel void k(global uchar *p, uchar v) { p[get_global_id(0)] += v; }")
    for value, (origin, size) in enumerate([(step, step - 1), (0, 3), (step, 2 * step + 5), (3 * step, step)], 1):
        part = create("clCreateSubBuffer", parent, 0, CL.BUFFER_CREATE_TYPE_REGION, sizes([origin, size]))
        wait(cl.enqueue(kernel, size, 1, part, np.uint8(value)))
        call("clReleaseMemObject", part)
        wait(cl.enqueue(kernel, len(want), 1, parent, np.uint8(16)))
        want[origin : origin + size] += value
        want += 16
    same(cl.read(parent, np.zeros_like(want)), want)
