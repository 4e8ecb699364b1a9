"""The order of commands, callbacks, profiling, and what follows a failure."""

import ctypes as C
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tests.api.objects import APPEND, enqueue, eventually, gate
from tests.support.calls import call, code_of, create, handles, number, raw, refused, sizes, status, wait
from tests.support.child import in_child
from tests.support.constants import CL
from tests.support.opencl import Cl, kernel_of, same

Callback = C.CFUNCTYPE(None, C.c_void_p, C.c_int, C.c_size_t)
TRAP = "kernel void k(global int *o, int bad) { int i = get_global_id(0); if (i == bad) __builtin_trap(); o[i] = i; }"


class Digits:
    """Launches that each append a digit to one number, in memory that the host can watch."""

    def __init__(self, cl):
        address = raw("clSVMAlloc", C.c_void_p, cl.context, CL.MEM_SVM_FINE_GRAIN_BUFFER, 8, 0)
        self.kernel, self.number = cl.kernel(APPEND), np.frombuffer((C.c_int64 * 1).from_address(address), np.int64)
        self.number[0] = 0
        call("clSetKernelArgSVMPointer", self.kernel, 0, self.number)

    def append(self, queue, digit, after=()):
        call("clSetKernelArg", self.kernel, 1, 4, np.array(digit, np.int32))
        return enqueue("clEnqueueTask", queue, self.kernel, after=after)


def test_an_in_order_queue_waits_behind_a_user_event(cl):
    digits, queue, held = Digits(cl), cl.new_queue(), gate(cl)
    digits.append(queue, 2, after=[held])
    last = digits.append(queue, 3)
    wait(digits.append(cl.queue, 1))
    assert (status(last), digits.number[0]) == (CL.QUEUED, 1)
    call("clSetUserEventStatus", held, CL.COMPLETE)
    call("clFinish", queue)
    assert (status(last), digits.number[0]) == (CL.COMPLETE, 123)


def test_a_launch_that_repeats_a_pending_one_runs_again_with_its_own_values(cl):
    digits, queue, held = Digits(cl), cl.new_queue(), gate(cl)
    digits.append(queue, 1, after=[held])
    for digit in 1, 2, 2, 1:
        digits.append(queue, digit)
    kernel = cl.kernel("kernel void k(global int *o) { o[get_global_id(0)]++; }")
    buffers = [cl.buffer(np.zeros(4, np.int32)) for _ in range(2)]
    for buffer, ranges in zip(buffers, [[(0, 2), (0, 2), (0, 3), (1, 3)], [(1, 3), (1, 3)]], strict=True):
        call("clSetKernelArg", kernel, 0, 8, handles([buffer])[1])
        for offset, items in ranges:
            enqueue("clEnqueueNDRangeKernel", queue, kernel, 1, sizes([offset]), sizes([items]), None)
    call("clSetUserEventStatus", held, CL.COMPLETE)
    call("clFinish", queue)
    assert digits.number[0] == 11221
    assert [list(cl.read(buffer, np.empty(4, np.int32))) for buffer in buffers] == [[3, 4, 2, 1], [0, 2, 2, 2]]


def test_out_of_order_commands_pass_a_marker_but_no_barrier(cl):
    digits, queue, held = Digits(cl), cl.new_queue(CL.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE), gate(cl)
    digits.append(queue, 2, after=[held])
    marker = enqueue("clEnqueueMarkerWithWaitList", queue)
    wait(digits.append(queue, 1))
    enqueue("clEnqueueBarrierWithWaitList", queue)
    last = digits.append(queue, 3)
    assert (status(marker), status(last)) == (CL.QUEUED, CL.QUEUED)
    call("clSetUserEventStatus", held, CL.COMPLETE)
    call("clFinish", queue)
    assert digits.number[0] == 123


def progress_without_waiting():
    cl = Cl()
    digits = Digits(cl)
    for digit, nudge in enumerate([status, lambda _: call("clFlush", cl.queue), lambda _: None], 1):
        nudge(digits.append(cl.queue, digit))
        eventually(lambda digit=digit: digits.number[0] % 10 == digit)
    return digits.number[0]


@pytest.mark.parametrize("threads", ["1", "3"])
def test_work_progresses_without_a_blocking_call(threads):
    assert in_child(progress_without_waiting, env={"KEEL_THREADS": threads}) == 123


def count_from_many_threads():
    cl = Cl()
    program = cl.build("kernel void k(global int *o) { o[get_global_id(0)] += 1; }")
    shared_queue = cl.new_queue(CL.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)

    def count(index):
        queue = [cl.new_queue(), cl.queue, shared_queue][index % 3]
        size = [1, 256, 2**17][index // 3]
        kernel, buffer, last = kernel_of(program), cl.buffer(np.zeros(size, np.int32)), []
        call("clSetKernelArg", kernel, 0, 8, C.byref(buffer))
        for step in range(300):
            last = [enqueue("clEnqueueNDRangeKernel", queue, kernel, 1, None, sizes(size), None, after=last)]
            if step % 7 == index % 7:
                wait(last[0]) if step % 2 else call("clFinish", queue)
        wait(last[0])
        return set(cl.read(buffer, np.zeros(size, np.int32)))

    with ThreadPoolExecutor(9) as pool:
        return list(pool.map(count, range(9)))


@pytest.mark.parametrize("threads", ["1", "5"])
def test_threads_share_queues_and_the_pool(threads):
    assert in_child(count_from_many_threads, env={"KEEL_THREADS": threads}) == [{300}] * 9


def test_callbacks_come_once_for_each_status(cl):
    seen, digits, held = [], Digits(cl), gate(cl)
    callback = Callback(lambda _, reached, tag: seen.append((reached, tag)))
    event = digits.append(cl.new_queue(), 1, after=[held])
    for tag, awaited in enumerate([CL.SUBMITTED, CL.RUNNING, CL.COMPLETE]):
        call("clSetEventCallback", event, awaited, callback, tag)
    assert not seen
    call("clSetUserEventStatus", held, CL.COMPLETE)
    wait(event)
    call("clSetEventCallback", event, CL.SUBMITTED, callback, 3)
    eventually(lambda: len(seen) == 4)
    assert seen == [(CL.SUBMITTED, 0), (CL.RUNNING, 1), (CL.COMPLETE, 2), (CL.SUBMITTED, 3)]


def test_a_callback_may_wait_for_a_later_callback(cl):
    seen, first, second = [], gate(cl), gate(cl)
    waiting = Callback(lambda *_: seen.append(code_of("clWaitForEvents", *handles([second]))))
    opening = Callback(lambda *_: call("clSetUserEventStatus", second, CL.COMPLETE))
    for callback in waiting, opening:
        call("clSetEventCallback", first, CL.COMPLETE, callback, 0)
    call("clSetUserEventStatus", first, CL.COMPLETE)
    eventually(lambda: seen)
    assert seen == [CL.SUCCESS]


def test_profiling_stamps_ascend_on_the_host_s_clock(cl):
    def now():
        time = C.c_uint64()
        call("clGetHostTimer", cl.device, C.byref(time))
        return time.value

    digits, queue, held, before = Digits(cl), cl.new_queue(CL.QUEUE_PROFILING_ENABLE), gate(cl), now()
    event = digits.append(queue, 1, after=[held])
    with refused(CL.PROFILING_INFO_NOT_AVAILABLE):
        number("clGetEventProfilingInfo", event, CL.PROFILING_COMMAND_END)
    call("clSetUserEventStatus", held, CL.COMPLETE)
    wait(event)
    names = range(CL.PROFILING_COMMAND_QUEUED, CL.PROFILING_COMMAND_COMPLETE + 1)
    stamps = [before, *(number("clGetEventProfilingInfo", event, name) for name in names), now()]
    assert stamps == sorted(stamps)


@pytest.mark.parametrize("reporter", ["read", "finish"])
def test_a_fault_that_nobody_watches_fails_the_next_blocking_call_once(reporter):
    cl = Cl(listen=True)
    kernel, out = cl.kernel(TRAP), np.zeros(64, np.int32)
    buffer = cl.buffer(out)
    cl.enqueue(kernel, 64, 16, buffer, np.int32(37))
    with refused(CL.OUT_OF_RESOURCES if reporter == "finish" else CL.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST):
        call("clFinish", cl.queue) if reporter == "finish" else cl.read(buffer, out)
    assert len(cl.messages) == 1
    assert "kernel k trapped in work-item [37]" in cl.messages[0]
    cl.enqueue(kernel, 64, 16, buffer, np.int32(-1))
    same(cl.read(buffer, out), np.arange(64))
    call("clFinish", cl.queue)


@pytest.mark.cpu_only("a bad access costs the device")
def test_a_bad_address_is_placed_beside_its_buffer(cl):
    with refused(CL.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST):
        cl.run("kernel void k(global char *p) { p[40000] = 1; }", 1, 1, np.zeros(100, np.int8))
    assert "40000 bytes from the start of a buffer or image of 100 bytes" in cl.messages[-1]


def test_a_released_queue_is_reached_through_its_event(cl):
    queue = cl.new_queue()
    event = enqueue("clEnqueueMarkerWithWaitList", queue)
    call("clReleaseCommandQueue", queue)
    assert number("clGetEventInfo", event, CL.EVENT_COMMAND_QUEUE) == queue.value
    call("clRetainCommandQueue", queue)
    call("clReleaseEvent", event)
    assert number("clGetCommandQueueInfo", queue, CL.QUEUE_REFERENCE_COUNT) == 1


def test_a_context_is_destroyed_after_its_last_command():
    cl, seen = Cl(), []
    destructor = C.CFUNCTYPE(None, C.c_void_p, C.c_size_t)(lambda _, tag: seen.append(tag))
    for tag in 1, 2:
        call("clSetContextDestructorCallback", cl.context, destructor, tag)
    held = create("clCreateUserEvent", cl.context)
    call("clEnqueueMarkerWithWaitList", cl.queue, *handles([held]), None)
    call("clReleaseCommandQueue", cl.queue)
    call("clReleaseContext", cl.context)
    assert not seen
    call("clSetUserEventStatus", held, CL.COMPLETE)
    call("clReleaseEvent", held)
    eventually(lambda: len(seen) == 2)
    assert seen == [2, 1]
