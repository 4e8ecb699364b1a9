"""Object lifetimes, failed events and absurd sizes."""

import ctypes as C
import os

import numpy as np
import pytest

from tests.faults.outcomes import AFFINE, affine, error_of, must_fail
from tests.faults.processes import resident_mib
from tests.support.calls import Handle, call, code_of, create, handles, raw, sizes, status, wait
from tests.support.constants import CL
from tests.support.opencl import Cl, Local, kernel_of, same

SIZE_MAX = 2**64 - 1


def test_release_while_in_use():
    """Everything is released while its commands are still queued."""
    cl, out, done = Cl(), np.zeros(2**18, np.int32), Handle()
    program, buffer = cl.build(AFFINE), cl.buffer(out)
    kernel, gate = kernel_of(program), create("clCreateUserEvent", cl.context)
    launch = cl.enqueue(kernel, len(out), 64, buffer, after=[gate])
    call("clEnqueueReadBuffer", cl.queue, buffer, 0, 0, out.nbytes, out, 0, None, C.byref(done))
    for kind, item in ("Event", launch), ("MemObject", buffer), ("Kernel", kernel), ("Program", program):
        call(f"clRelease{kind}", item)
    call("clSetUserEventStatus", gate, 0)
    for kind, item in ("Event", gate), ("CommandQueue", cl.queue), ("Context", cl.context):
        call(f"clRelease{kind}", item)
    wait(done)
    same(out, 3 * np.arange(len(out)) + 1)


def test_no_leak_in_100k_events():
    cl, event = Cl(), Handle()
    kernel, buffer, one = (
        cl.kernel("kernel void k(global int *o) { ++*o; }"),
        cl.buffer(np.zeros(1, np.int32)),
        sizes(1),
    )
    wait(cl.enqueue(kernel, 1, 1, buffer))

    def thousands(count):
        for _ in range(count):
            for _ in range(1000):
                call("clEnqueueNDRangeKernel", cl.queue, kernel, 1, None, one, one, 0, None, C.byref(event))
                call("clReleaseEvent", event)
            call("clFinish", cl.queue)
        return resident_mib(os.getpid())

    growth = -thousands(10) + thousands(100)
    same(cl.read(buffer, np.zeros(1, np.int32)), 110_001)
    assert growth < 4, f"grew by {growth:.1f} MiB"


def test_user_event_failure_propagates():
    """Both the command that waits on the failed event and the one that waits on that command end in error."""
    cl = Cl()
    kernel, buffer = cl.kernel(AFFINE), cl.buffer(np.zeros(64, np.int32))
    gate = create("clCreateUserEvent", cl.context)
    first = cl.enqueue(kernel, 64, 16, buffer, after=[gate])
    second = cl.enqueue(kernel, 64, 16, buffer, after=[first])
    call("clSetUserEventStatus", gate, -5)
    for event in first, second:
        code = code_of("clWaitForEvents", *handles([event]))
        assert code == CL.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST and status(event) < 0, (
            f"the wait returned {code} and the status is {status(event)}"
        )
    error_of(lambda: same(cl.read(buffer, np.ones(64, np.int32)), 0))  # the queue may be lost, but neither kernel ran
    affine(cl)


def test_absurd_allocations():
    """Negative numbers passed as sizes and offsets."""
    cl, host = Cl(), np.zeros(64, np.int32)
    for size in 2**50, SIZE_MAX - 63, SIZE_MAX:
        assert error_of(create, "clCreateBuffer", cl.context, 1, size, None), f"made a buffer of {size} bytes"
        assert not raw("clSVMAlloc", C.c_size_t, cl.context, 1, size, 0), f"made {size} bytes of SVM"
    buffer = cl.buffer(host)
    assert error_of(call, "clEnqueueReadBuffer", cl.queue, buffer, 1, -64, 128, host, 0, None, None), (
        "read at offset -64"
    )
    affine(cl)


def test_absurd_local_memory():
    cl = Cl()
    kernel = cl.kernel("""kernel void k(global int *o, local int *t) {
        int l = get_local_id(0); t[l] = l; barrier(CLK_LOCAL_MEM_FENCE); o[l] = t[15 - l]; }""")
    for size in 2**30, 2**32 + 64, SIZE_MAX - 3:
        # The kernel uses only 64 bytes, so the right values pass as well as an error.
        error_of(
            lambda size=size: same(cl.run(kernel, 16, 16, np.full(16, -1, np.int32), Local(size)), 15 - np.arange(16))
        )
    affine(cl)


def test_absurd_group_size_and_offset():
    cl = Cl()
    kernel, buffer = cl.kernel("kernel void k(global int *o) { *o = 1; }"), cl.buffer(np.zeros(1, np.int32))
    for size in 2**20, 2**32 + 1, (2**32, 2**32):
        assert error_of(cl.enqueue, kernel, size, size, buffer), f"accepted a group of {size}"
    assert error_of(cl.enqueue, kernel, 64, 16, buffer, offset=SIZE_MAX - 7), "accepted an offset that wraps"
    affine(cl)


@pytest.mark.cpu_only("a GPU cannot be stopped")
def test_absurd_ndrange():
    """2^96 work-items can never finish, and their count wraps to zero."""
    cl = Cl()
    source = "kernel void k(global int *o) { atomic_inc(o); }"
    must_fail(cl, lambda: cl.run(source, (2**32,) * 3, (1, 1, 1), np.zeros(1, np.int32)))
