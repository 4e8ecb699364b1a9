"""cl_khr_command_buffer."""

import ctypes as C

import numpy as np

from tests.api.objects import APPEND, extension, gate, new_buffer
from tests.support.calls import Handle, call, create, handles, number, refused, wait
from tests.support.constants import CL
from tests.support.opencl import same


def test_a_recording_is_replayed_with_its_own_arguments_and_objects(cl):
    queue = cl.new_queue(CL.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL.QUEUE_PROFILING_ENABLE)
    recording = create(extension(cl, "clCreateCommandBufferKHR"), *handles([queue]), None)
    point = C.c_uint()

    def record(name, *args):
        after = (1, C.byref(C.c_uint(point.value))) if point else (0, None)
        call(extension(cl, f"clCommand{name}KHR"), recording, None, None, *args, *after, C.byref(point), None)

    def replay(*after):
        event = Handle()
        call(extension(cl, "clEnqueueCommandBufferKHR"), 0, None, recording, *handles(after), C.byref(event))
        return event

    kernel, digits, copy = cl.kernel(APPEND), cl.buffer(np.zeros(1, np.int64)), new_buffer(cl, 16)
    call("clSetKernelArg", kernel, 0, 8, C.byref(digits))
    record("FillBuffer", copy, np.array(-1, np.int64), 8, 0, 16)
    for digit in 1, 2:
        call("clSetKernelArg", kernel, 1, 4, np.array(digit, np.int32))
        record("NDRangeKernel", kernel, 1, None, np.ones(1, np.uint64), None)
    record("BarrierWithWaitList")
    record("CopyBuffer", digits, copy, 0, 8, 8)
    point.value += 1
    with refused(CL.INVALID_SYNC_POINT_WAIT_LIST_KHR):
        record("CopyBuffer", digits, copy, 0, 0, 8)
    with refused(CL.INVALID_OPERATION):
        replay()
    call(extension(cl, "clFinalizeCommandBufferKHR"), recording)
    call("clReleaseKernel", kernel)
    call("clReleaseMemObject", digits)

    held = gate(cl)
    last = replay(replay(replay(held)))
    call(extension(cl, "clReleaseCommandBufferKHR"), recording)
    call("clSetUserEventStatus", held, CL.COMPLETE)
    wait(last)
    same(cl.read(copy, np.zeros(2, np.int64)), [-1, 121212])
    start, end = (number("clGetEventProfilingInfo", last, CL.PROFILING_COMMAND_START + n) for n in range(2))
    assert 0 < start < end
