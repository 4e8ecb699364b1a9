"""cl_khr_command_buffer, and its mutable dispatches."""

import ctypes as C

import numpy as np

from tests.api.objects import APPEND, extension, gate, new_buffer
from tests.support.calls import Handle, call, create, handles, number, refused, sizes, wait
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


class Setting(C.Structure):
    _fields_ = (("index", C.c_uint), ("size", C.c_size_t), ("value", C.c_void_p))


class Update(C.Structure):
    _fields_ = (
        ("command", C.c_void_p),
        *((name, C.c_uint) for name in ("argument_count", "pointer_count", "info_count", "dimensions")),
        *((name, C.c_void_p) for name in ("arguments", "pointers", "infos", "offset", "size", "local")),
    )


class Mutable:
    """A mutable command buffer. The numbers are those of cl_khr_command_buffer_mutable_dispatch."""

    def __init__(self, cl):
        self.cl = cl
        flags = sizes([CL.COMMAND_BUFFER_FLAGS_KHR, 2, 0])
        self.handle = create(extension(cl, "clCreateCommandBufferKHR"), *handles([cl.queue]), flags)

    def call(self, name, *args):
        call(extension(self.cl, f"cl{name}KHR"), self.handle, *args)

    def record(self, kernel, size, fields=None):
        command, properties = Handle(), sizes(fields and [0x12B1, fields, 0])
        self.call(
            "CommandNDRangeKernel",
            None,
            properties,
            kernel,
            1,
            None,
            sizes(size),
            None,
            0,
            None,
            None,
            C.byref(command),
        )
        return command

    def update(self, *changes):
        """Each change is a command, its arguments by index, and its new global size or None."""
        kept, updates = [], []
        for command, arguments, size in changes:
            settings = (Setting * len(arguments))(*((n, C.sizeof(it), C.addressof(it)) for n, it in arguments.items()))
            kept += [settings, size := size and C.c_size_t(size)]
            first = C.addressof(settings) if arguments else None
            updates.append(Update(command.value, len(arguments), arguments=first, size=size and C.addressof(size)))
        kinds = np.zeros(len(updates), np.uint32)
        self.call("UpdateMutableCommands", len(updates), kinds, sizes([C.addressof(it) for it in updates]))

    def replay(self, *after):
        call(extension(self.cl, "clEnqueueCommandBufferKHR"), 0, None, self.handle, *handles(after), None)


def test_an_update_leaves_pending_replays_and_other_commands_alone(cl):
    buffer, kernel, digits = Mutable(cl), cl.kernel(APPEND), cl.buffer(np.zeros(1, np.int64))
    call("clSetKernelArg", kernel, 0, 8, C.byref(digits))
    first, second = buffer.record(kernel, 1), buffer.record(kernel, 1, fields=8)
    buffer.call("FinalizeCommandBuffer")
    buffer.update((first, {1: C.c_int(1)}, None))
    with refused(CL.INVALID_OPERATION):
        buffer.replay()
    buffer.update((second, {1: C.c_int(2)}, None))
    buffer.replay(held := gate(cl))
    buffer.update((first, {1: C.c_int(3)}, None))
    with refused(CL.INVALID_OPERATION):
        buffer.update((first, {1: C.c_int(4)}, None), (second, {}, 1))
    with refused(CL.INVALID_ARG_SIZE):
        buffer.update((first, {1: C.c_int(4)}, None), (second, {1: C.c_long(4)}, None))
    with refused(-1141):
        buffer.update((Mutable(cl).record(kernel, 1), {}, None))
    buffer.replay()
    call("clSetUserEventStatus", held, CL.COMPLETE)
    same(cl.read(digits, np.zeros(1, np.int64)), [1232])


def test_an_update_may_come_to_read_what_a_hot_chain_wrote_to_a_released_buffer(cl):
    count = 1 << 20
    kernel = cl.kernel("kernel void k(global int *o, global int *i) { o[get_global_id(0)] = i[get_global_id(0)] + 1; }")
    source, between, target = (cl.buffer(np.arange(count, dtype=np.int32)) for _ in range(3))
    buffer, commands = Mutable(cl), []
    for pair in (between, source), (target, between):
        for index, memory in enumerate(pair):
            call("clSetKernelArg", kernel, index, 8, C.byref(memory))
        commands.append(buffer.record(kernel, count))
    buffer.call("FinalizeCommandBuffer")
    call("clReleaseMemObject", between)
    for _ in range(30):
        buffer.replay()
    call("clEnqueueFillBuffer", cl.queue, source, np.array(7, np.int32), 4, 0, 4 * count, 0, None, None)
    buffer.replay()
    buffer.update((commands[0], {}, 1))
    buffer.replay()
    same(cl.read(target, np.zeros(count, np.int32)), 9)
