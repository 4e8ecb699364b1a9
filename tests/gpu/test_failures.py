"""Traps, a lost device, no memory, and no GPU."""

import os

import numpy as np
import pytest

from tests.api.objects import enqueue, new_buffer
from tests.faults.outcomes import affine, error_of
from tests.gpu.pair import pair
from tests.support.calls import call, number, refused, status, wait
from tests.support.child import Child
from tests.support.constants import CL
from tests.support.opencl import Cl, has_gpu, same

TRAP = "kernel void k(global int *o, int bad) { int i = get_global_id(0); if (i == bad) __builtin_trap(); o[i] += 1; }"


def trap():
    _, gpu = pair()
    kernel, buffer = gpu.kernel(TRAP), gpu.buffer(np.zeros(64, np.int32))
    failing = gpu.enqueue(kernel, 64, 16, buffer, np.int32(37))
    dependent = gpu.enqueue(kernel, 64, 16, buffer, np.int32(-1), after=[failing])
    assert error_of(wait, dependent) and "kernel k trapped in work-item [37]" in gpu.messages[-1]
    same(gpu.read(buffer, np.zeros(64, np.int32)), np.arange(64) != 37)
    affine(gpu)


def test_a_trap_stops_its_dependents_and_the_context_lives_on(real):
    real.call(trap)


def ask_too_much():
    _, gpu = pair()
    source = "kernel void k(global int *o) { volatile int a[1 << 18]; a[*o] = 1; *o = a[o[1]]; }"
    assert error_of(gpu.run, source, 1, 1, np.zeros(2, np.int32))
    assert "1048576 bytes of private memory" in gpu.messages[-1], gpu.messages
    affine(gpu)


def test_too_much_private_memory_is_refused_by_name(real):
    real.call(ask_too_much)


def lose_the_device():
    cpu, gpu = pair()
    kernel = gpu.kernel("kernel void crash(global int *o, global int *p) { *o = *p; }", name="crash")
    buffer, out = gpu.buffer(np.zeros(1, np.int32)), np.zeros(1, np.int32)
    crashed = gpu.enqueue(kernel, 1, 1, buffer, None)
    assert error_of(wait, crashed) and status(crashed) == CL.OUT_OF_RESOURCES
    assert "CUDA_ERROR_ILLEGAL_ADDRESS" in gpu.messages[0] and "kernel crash" in gpu.messages[0]
    # The buffer's only copy is gone with the device, until it is written again.
    for later in lambda: gpu.read(buffer, out), lambda: cpu.read(buffer, out), lambda: affine(gpu):
        gpu.messages.clear()
        assert error_of(later) and "was lost through CUDA_ERROR_ILLEGAL_ADDRESS" in gpu.messages[0]
    enqueue("clEnqueueFillBuffer", cpu.queue, buffer, np.array(5, np.int32), 4, 0, 4)
    same(cpu.read(buffer, out), 5)
    affine(cpu)


def test_a_hardware_fault_is_named_and_spares_the_cpu(either):
    either.call(lose_the_device)


def run_out_of_memory():
    _, gpu = pair()
    size = number("clGetDeviceInfo", gpu.device, CL.DEVICE_MAX_MEM_ALLOC_SIZE) // 2
    buffers = [new_buffer(gpu, size) for _ in range(3)]

    def touch(buffer):
        wait(enqueue("clEnqueueFillBuffer", gpu.queue, buffer, b"\1", 1, 0, 64))

    touch(buffers[0])
    touch(buffers[1])
    with refused(CL.MEM_OBJECT_ALLOCATION_FAILURE):
        touch(buffers[2])
    assert f"no room for {size} bytes" in gpu.messages[0] and "CUDA_ERROR_OUT_OF_MEMORY" in gpu.messages[0]
    call("clReleaseMemObject", buffers[0])
    touch(buffers[2])


def test_running_out_of_memory_is_an_ordinary_error(simulated):
    """Not on a real GPU, which others may be using."""
    simulated.call(run_out_of_memory)


def fork():
    pair()
    if not (child := os.fork()):
        error = error_of(pair)
        affine(Cl())
        os._exit(0 if error and error.code == CL.DEVICE_NOT_AVAILABLE else 1)
    assert os.waitpid(child, 0)[1] == 0


def test_a_forked_child_is_refused_the_gpu_and_keeps_the_cpu(either):
    either.call(fork)
    assert "forked" in either.output()


@pytest.mark.parametrize(
    "setting, message",
    [({"SIMULATED_VERSION": "11080"}, "for CUDA 11.8, and Keel needs 12.1"), ({"KEEL_DEVICES": "cpu"}, "no device")],
)
def test_the_log_says_why_there_is_no_gpu(simulation, setting, message):
    with Child(simulation | setting) as child:
        assert not child.call(has_gpu)
        assert message in child.output()


def look_for_a_gpu():
    has_gpu()
    return "libcuda" in open("/proc/self/maps").read()


def use_the_cpu():
    affine(Cl())
    return "libcuda" in open("/proc/self/maps").read()


def test_a_program_that_asks_only_for_the_cpu_never_opens_cuda(simulated):
    assert not simulated.call(use_the_cpu) and simulated.call(look_for_a_gpu)


def test_looking_for_a_gpu_prints_nothing():
    with Child({"KEEL_DEVICES": "all"}) as child:
        child.call(has_gpu)
        assert child.output() == ""
