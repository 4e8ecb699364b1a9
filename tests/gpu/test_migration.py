"""Buffers move between the devices when a command needs them, and only then."""

import ctypes as C

import numpy as np

from tests.api.objects import enqueue, gate, new_buffer, sub_buffer
from tests.gpu.pair import moves, pair
from tests.support.calls import call, create, handles, wait
from tests.support.constants import CL
from tests.support.opencl import kernel_of, same

SIZE = 1 << 20
STAGES = """
void step(global int *to, global int *from, global const int *table, int by) {
    int i = get_global_id(0);
    to[i] = from[i] * by + table[i % 256];
}
kernel void k(global int *to, global int *from, global const int *table, int by) { step(to, from, table, by); }
kernel void cast(global const int *o) { ((global int *)o)[get_global_id(0)] += 1; }
kernel void hide(global int *o) { global int *both[] = {o, o}; both[*o & 1][get_global_id(0)] += 2; }
"""


def fill(cl, buffer, value, offset=0, size=SIZE, after=()):
    return enqueue("clEnqueueFillBuffer", cl.queue, buffer, bytes([value]), 1, offset, size, after=after)


def copy(cl, source, target, after=()):
    return enqueue("clEnqueueCopyBuffer", cl.queue, source, target, 0, 0, SIZE, after=after)


def built(cl):
    program = cl.program(STAGES)
    call("clBuildProgram", program, 0, None, None, None, None)
    return program


def pipeline():
    cpu, gpu = pair()
    kernel, items = kernel_of(built(cpu)), SIZE // 4
    want, table = np.arange(items, dtype=np.int32), np.arange(256, dtype=np.int32) * 7
    data, spare, tables, last = cpu.buffer(want), new_buffer(cpu, SIZE), cpu.buffer(table), []
    for stage, side in enumerate([gpu, cpu, gpu, gpu, cpu, cpu, gpu]):
        last = [side.enqueue(kernel, items, None, spare, data, tables, np.int32(stage + 2), after=last)]
        data, spare, want = spare, data, want * (stage + 2) + np.resize(table, items)
    return gpu.read(data, np.zeros_like(want)), want


def test_a_pipeline_that_alternates_is_right(real):
    same(*real.call(pipeline))


def test_a_pipeline_moves_only_what_the_other_device_wrote(either):
    """A kernel's output moves too if the other device wrote it last, since a kernel may write only a part."""
    either.call(pipeline)
    up, down = ("up", SIZE), ("down", SIZE)
    assert moves(either) == [up, ("up", 1024), down, up, down, down, up, up]


def writes_in_disguise():
    cpu, gpu = pair()
    program, buffer = built(cpu), gpu.buffer(np.zeros(64, np.int32))
    for name in "cast", "hide":
        wait(gpu.enqueue(kernel_of(program, name), 64, None, buffer))
        cpu.read(buffer, np.zeros(64, np.int32))


def test_a_write_through_a_cast_or_a_stored_pointer_counts(either):
    either.call(writes_in_disguise)
    assert moves(either) == [("up", 256), ("down", 256), ("down", 256)]


def replace_and_read():
    cpu, gpu = pair()
    first, second, out = cpu.buffer(np.full(SIZE, 1, np.uint8)), new_buffer(cpu, SIZE), np.zeros(SIZE, np.uint8)
    same(gpu.read(first, out), 1)
    copy(gpu, first, second, after=[fill(gpu, first, 2)])
    same(gpu.read(second, out), 2)
    wait(fill(cpu, second, 3))
    same(gpu.read(second, out), 3)


def test_nothing_moves_to_be_overwritten_or_only_to_be_read_back(either):
    either.call(replace_and_read)
    assert moves(either) == []


def halves():
    cpu, gpu = pair()
    whole = new_buffer(cpu, SIZE)
    low, high = sub_buffer(whole, 0, SIZE // 2), sub_buffer(whole, SIZE // 2, SIZE // 2)
    call("clWaitForEvents", *handles([fill(gpu, low, 4, size=SIZE // 2), fill(cpu, high, 5, size=SIZE // 2)]))
    same(cpu.read(whole, np.zeros((2, SIZE // 2), np.uint8)), [[4], [5]])


def test_two_devices_write_two_sub_buffers_at_once(either):
    either.call(halves)
    assert moves(either) == [("down", SIZE // 2)]


def map_a_part():
    _, gpu = pair()
    buffer, other = new_buffer(gpu, SIZE), new_buffer(gpu, SIZE)
    fill(gpu, buffer, 6)
    flags = CL.MAP_READ | CL.MAP_WRITE
    pointer = create("clEnqueueMapBuffer", gpu.queue, buffer, CL.TRUE, flags, 100, 8, 0, None, None)
    assert C.string_at(pointer.value, 8) == bytes([6] * 8)
    C.memset(pointer.value, 7, 4)
    enqueue("clEnqueueUnmapMemObject", gpu.queue, buffer, pointer)
    copy(gpu, buffer, other)
    same(gpu.read(other, np.zeros(110, np.uint8)), [6] * 100 + [7] * 4 + [6] * 6)


def test_a_map_moves_its_own_bytes(either):
    either.call(map_a_part)
    assert moves(either) == [("down", 8), ("up", 8)]


def overtake():
    cpu, gpu = pair()
    source, target, held = cpu.buffer(np.zeros(SIZE, np.uint8)), new_buffer(cpu, SIZE), gate(cpu)
    late = copy(gpu, source, target, after=[held])
    call("clWaitForEvents", *handles([fill(cpu, source, 8), fill(cpu, target, 9)]))
    call("clSetUserEventStatus", held, CL.COMPLETE)
    wait(late)
    same(cpu.read(target, np.zeros(SIZE, np.uint8)), 8)


def test_bytes_follow_the_order_of_running_and_not_of_submission(either):
    either.call(overtake)
