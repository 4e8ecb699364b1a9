"""Dependencies become streams and events, and command-buffers become graphs."""

import ctypes as C
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tests.api.objects import APPEND, enqueue, eventually, extension, gate, new_buffer
from tests.gpu.pair import count, pair, simulator
from tests.support.calls import call, create, handles, number, sizes, status, wait
from tests.support.constants import CL
from tests.support.opencl import same

SIZE = 600_000


def shuffle_bytes(seed):
    """Random transfers on five queues, each behind only those that it conflicts with."""
    (cpu, gpu), choose = pair(), random.Random(seed)
    modes = 0, CL.QUEUE_PROFILING_ENABLE, CL.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
    queues = [*map(gpu.new_queue, modes), *map(cpu.new_queue, modes[::2])]
    models = [np.frombuffer(choose.randbytes(SIZE), np.uint8).copy() for _ in range(4)]
    kinds = [CL.MEM_COPY_HOST_PTR] * 2 + [CL.MEM_COPY_HOST_PTR | CL.MEM_ALLOC_HOST_PTR, CL.MEM_USE_HOST_PTR]
    host_memory = [model.copy() for model in models]
    buffers = [
        create("clCreateBuffer", cpu.context, kind, SIZE, it) for kind, it in zip(kinds, host_memory, strict=True)
    ]
    held, reads = gate(cpu), []
    writer, readers = [[held] if seed % 2 else [] for _ in buffers], [[] for _ in buffers]

    def submit(name, read, written, *args):
        after = [
            *(writer[read] if read is not None else []),
            *(writer[written] + readers[written] if written is not None else []),
        ]
        event = enqueue(f"clEnqueue{name}", choose.choice(queues), *args, after=after)
        if read is not None:
            readers[read].append(event)
        if written is not None:
            writer[written], readers[written] = [event], []

    for _ in range(300):
        one, other = choose.sample(range(4), 2)
        size = 128 * choose.choice([1, 9, 700, 3000])
        here, there = (128 * choose.randrange((SIZE - size) // 128) for _ in range(2))
        match choose.randrange(6):
            case 0:
                host_memory.append(np.frombuffer(choose.randbytes(size), np.uint8))
                submit("WriteBuffer", None, one, buffers[one], CL.FALSE, here, size, host_memory[-1])
                models[one][here : here + size] = host_memory[-1]
            case 1:
                reads.append((np.zeros(size, np.uint8), models[one][here : here + size].copy()))
                submit("ReadBuffer", one, None, buffers[one], CL.FALSE, here, size, reads[-1][0])
            case 2:
                submit("CopyBuffer", other, one, buffers[other], buffers[one], there, here, size)
                models[one][here : here + size] = models[other][there : there + size]
            case 3:
                models[one][here : here + size] = value = choose.randrange(256)
                submit("FillBuffer", None, one, buffers[one], bytes([value]), 1, here, size)
            case 4:
                region = [choose.randint(1, 40) for _ in range(3)]
                origins = [[choose.randrange(10) for _ in range(3)] for _ in range(2)]
                boxes = [tuple(slice(at, at + n) for at, n in zip(it, region, strict=True))[::-1] for it in origins]
                models[one].reshape(-1, 50, 60)[boxes[1]] = models[other].reshape(-1, 100, 50)[boxes[0]]
                layout = *map(sizes, [*origins, region]), 50, 5000, 60, 3000
                submit("CopyBufferRect", other, one, buffers[other], buffers[one], *layout)
            case 5:
                submit("MarkerWithWaitList", None, one)
    call("clSetUserEventStatus", held, CL.COMPLETE)
    for queue in queues:
        call("clFinish", queue)
    reads += [
        (gpu.read(buffer, np.zeros(SIZE, np.uint8)), model) for buffer, model in zip(buffers, models, strict=True)
    ]
    for got, want in reads:
        same(got, want)


@pytest.mark.parametrize("seed", range(4))
def test_transfers_on_many_queues_agree_with_numpy(either, seed):
    either.call(shuffle_bytes, seed)


def run_ahead():
    _, gpu = pair()
    kernel, digits, held = gpu.kernel(APPEND), new_buffer(gpu, 8), gate(gpu)
    first, second = gpu.queue, gpu.new_queue()
    simulator().simulated_pause(True)
    enqueue("clEnqueueWriteBuffer", first, digits, CL.FALSE, 0, 8, zero := np.zeros(1, np.int64), after=[held])
    early = gpu.enqueue(kernel, 1, 1, digits, np.int32(1))
    enqueue("clEnqueueBarrierWithWaitList", first)
    enqueue("clEnqueueTask", first, kernel)
    last = enqueue("clEnqueueTask", second, kernel, after=[early])
    assert count("launches") == 0
    call("clSetUserEventStatus", held, CL.COMPLETE)
    enqueue("clEnqueueTask", second, kernel)
    assert (count("launches"), count("streams"), count("waits"), status(early)) == (4, 2, 1, CL.SUBMITTED)
    simulator().simulated_pause(False)
    wait(last)
    assert status(early) == CL.COMPLETE and not zero


def test_commands_reach_the_gpu_before_what_they_wait_for_has_ended(simulated):
    simulated.call(run_ahead)


def overlap():
    _, gpu = pair()
    source = "kernel void k(volatile global int *p) { for (int n = 0; n < 5000000 && !p[0]; n++) {} p[1] = p[0]; }"
    kernel, out = gpu.kernel(source), np.zeros(2, np.int32)
    pinned = create(extension(gpu, "clHostMemAllocINTEL"), gpu.context, None, 8, 0)
    flag = create(extension(gpu, "clDeviceMemAllocINTEL"), gpu.context, gpu.device, None, 8, 0)
    C.memset(pinned.value, 1, 8)
    wait(enqueue("clEnqueueSVMMemFill", gpu.queue, flag, b"\0", 1, 8))
    call("clSetKernelArgSVMPointer", kernel, 0, flag)
    enqueue("clEnqueueTask", gpu.queue, kernel)
    wait(enqueue("clEnqueueSVMMemcpy", gpu.new_queue(), CL.FALSE, flag, pinned, 4))
    enqueue("clEnqueueSVMMemcpy", gpu.queue, CL.TRUE, out, flag, 8)
    same(out, 0x01010101)


def test_a_pinned_transfer_runs_beside_a_kernel(real):
    """The kernel waits for the transfer's bytes, for about a second at most."""
    real.call(overlap)


def unattended():
    cpu, gpu = pair()
    buffer, out, calls = new_buffer(gpu, 64), np.zeros(64, np.uint8), []
    filled = enqueue("clEnqueueFillBuffer", gpu.queue, buffer, b"\5", 1, 0, 64)
    read = enqueue("clEnqueueReadBuffer", cpu.queue, buffer, CL.FALSE, 0, 64, out, after=[filled])
    callback = C.CFUNCTYPE(None, C.c_void_p, C.c_int, C.c_size_t)(lambda *_: calls.append(out.copy()))
    call("clSetEventCallback", read, CL.COMPLETE, callback, None)
    eventually(lambda: calls)
    same(calls[0], 5)


def test_work_crosses_the_devices_while_no_thread_waits(either):
    either.call(unattended)


def replay():
    _, gpu = pair()
    recording = create(extension(gpu, "clCreateCommandBufferKHR"), *handles([gpu.queue]), None)
    kernel, source, target = gpu.kernel(APPEND), gpu.buffer(np.arange(4)), new_buffer(gpu, 32)
    call("clSetKernelArg", kernel, 0, 8, C.byref(source))
    call("clSetKernelArg", kernel, 1, 4, np.array(1, np.int32))
    for name, *args in [
        ("NDRangeKernel", kernel, 1, None, sizes(1), None),
        ("FillBuffer", target, b"\0", 1, 0, 32),
        ("CopyBuffer", source, target, 8, 0, 24),
    ]:
        call(extension(gpu, f"clCommand{name}KHR"), recording, None, None, *args, 0, None, None, None)
    call(extension(gpu, "clFinalizeCommandBufferKHR"), recording)
    for _ in range(5):
        call(extension(gpu, "clEnqueueCommandBufferKHR"), 0, None, recording, 0, None, None)
    same(gpu.read(target, np.ones(4, np.int64)), [1, 2, 3, 0])


def test_a_command_buffer_is_one_graph(simulated):
    simulated.call(replay)
    assert [simulated.call(count, what) for what in ("launches", "graph launches")] == [1, 5]


def test_cuda_takes_the_graph(real):
    real.call(replay)
    assert "no graph" not in real.output()


def from_new_threads(is_simulated):
    def step(action, *args):
        def in_thread():
            result = action(*args)
            assert not is_simulated or simulator().simulated_context_depth() == 0
            return result

        with ThreadPoolExecutor(1) as pool:
            return pool.submit(in_thread).result()

    _, gpu = step(pair)
    buffer, kernel = step(new_buffer, gpu, 16), step(gpu.kernel, APPEND)
    step(enqueue, "clEnqueueFillBuffer", gpu.queue, buffer, b"\3", 1, 0, 16)
    step(wait, step(gpu.enqueue, kernel, 1, 1, buffer, np.int32(0)))
    same(step(gpu.read, buffer, np.zeros(16, np.uint8))[8:], 3)
    step(call, "clReleaseKernel", kernel)
    step(call, "clReleaseMemObject", buffer)


def test_every_call_may_be_a_threads_first(either, request):
    either.call(from_new_threads, "simulated" in request.node.name)
    assert "returned" not in either.output()


def stamps():
    _, gpu = pair()
    queue, buffer, host = gpu.new_queue(CL.QUEUE_PROFILING_ENABLE), new_buffer(gpu, 32 << 20), C.c_uint64()
    events = [enqueue("clEnqueueFillBuffer", queue, buffer, b"\1", 1, 0, 32 << 20) for _ in range(20)]
    call("clFinish", queue)
    call("clGetHostTimer", gpu.device, C.byref(host))
    times = np.array(
        [[number("clGetEventProfilingInfo", it, CL.PROFILING_COMMAND_QUEUED + n) for n in range(4)] for it in events]
    )
    assert (np.diff(times) >= 0).all() and (times[:, 3] > times[:, 2]).all()
    assert (times[1:, 2] >= times[:-1, 3]).all() and times[-1, 3] <= host.value


def test_the_gpus_times_fit_among_the_hosts(either):
    either.call(stamps)
