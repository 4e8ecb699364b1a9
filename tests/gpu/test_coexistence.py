"""GPUs without concurrent access to managed memory, and applications that use CUDA themselves."""

import ctypes as C

import numpy as np

from tests.api.objects import enqueue, eventually
from tests.gpu.pair import pair, simulator
from tests.support.calls import Handle, call, raw, status, wait
from tests.support.child import Child
from tests.support.constants import CL
from tests.support.opencl import same


def map_while_a_kernel_runs():
    _, gpu = pair()
    address = raw("clSVMAlloc", Handle, gpu.context, CL.MEM_READ_WRITE, 256, 0)
    wait(enqueue("clEnqueueSVMMemFill", gpu.queue, address, np.array(7, np.int32), 4, 256))
    call("clEnqueueSVMMap", gpu.queue, CL.TRUE, CL.MAP_READ | CL.MAP_WRITE, address, 256, 0, None, None)
    kernel = gpu.kernel("kernel void k(global int *o) { *o = 1; }")
    simulator().simulated_pause(True)
    running = gpu.enqueue(kernel, 1, 1, None)
    mapped = np.ctypeslib.as_array(C.cast(address, C.POINTER(C.c_int32)), [64])
    mapped += 1
    assert status(running) == CL.SUBMITTED
    simulator().simulated_pause(False)
    wait(enqueue("clEnqueueSVMUnmap", gpu.queue, address))
    copy = np.zeros(64, np.int32)
    wait(enqueue("clEnqueueSVMMemcpy", gpu.queue, CL.FALSE, copy, address, 256))
    same(copy, 8)


def test_mapped_svm_can_be_used_while_a_kernel_runs(simulation):
    with Child(simulation | {"SIMULATED_CONCURRENT_ACCESS": "0"}) as child:
        child.call(map_while_a_kernel_runs)


RECURSIVE = """
global int calls = 3;
int f(int n) { return n < 2 ? n : f(n - 1) * f(n - 2) + calls++; }
kernel void k(global int *o) { *o = f(*o); }
"""


def work_during_a_capture():
    simulator().simulated_begin_capture()
    _, gpu = pair()
    for count in 16, 1 << 20:
        values = np.arange(count, dtype=np.int32)
        buffer = gpu.buffer(values)
        same(gpu.read(buffer, np.zeros_like(values)), values)
    launched = gpu.enqueue(gpu.kernel(RECURSIVE, "-cl-std=CL2.0"), 1, 1, buffer)
    seen = []
    callback = C.CFUNCTYPE(None, C.c_void_p, C.c_int, C.c_void_p)(lambda _, code, __: seen.append(code))
    # No thread of the application's waits, so Keel's own does the polling.
    call("clSetEventCallback", launched, CL.COMPLETE, callback, None)
    eventually(lambda: seen)
    assert seen == [CL.COMPLETE]
    assert simulator().simulated_end_capture()


def test_the_applications_capture_stays_valid(simulated):
    simulated.call(work_during_a_capture)
