"""Buffers: transfers of every shape against numpy, maps, and lifetimes."""

import ctypes as C

import numpy as np
import pytest

from tests.api.objects import enqueue, eventually, gate, new_buffer, sub_buffer
from tests.support.calls import call, create, number, refused, sizes, wait
from tests.support.constants import CL
from tests.support.environment import on_gpu
from tests.support.opencl import same

Destructor = C.CFUNCTYPE(None, C.c_void_p, C.c_size_t)


def noise(shape, seed=0):
    return np.random.default_rng(seed).integers(0, 256, shape, np.uint8)


@pytest.mark.parametrize("size", [1, 4097, 3_000_001])
def test_write_copy_and_read_at_offsets(cl, size):
    data, want = noise(size), noise(size + 20, 1)
    first, second = new_buffer(cl, size + 3), cl.buffer(want)
    enqueue("clEnqueueWriteBuffer", cl.queue, first, CL.FALSE, 3, size, data)
    enqueue("clEnqueueCopyBuffer", cl.queue, first, second, 3, 7, size)
    want[7 : 7 + size] = data
    same(cl.read(second, np.zeros_like(want)), want)


@pytest.mark.parametrize("length", [1, 2, 16, 128])
@pytest.mark.parametrize("repeats", [3, 600_011])
def test_fill(cl, length, repeats):
    repeats = min(repeats, 2**21 // length + 5)
    pattern, want = noise(length), noise(length * (repeats + 2), 1)
    buffer = cl.buffer(want)
    enqueue("clEnqueueFillBuffer", cl.queue, buffer, pattern, length, length, length * repeats)
    want[length:-length] = np.tile(pattern, repeats)
    same(cl.read(buffer, np.zeros_like(want)), want)


@pytest.mark.parametrize("region", [(5, 3, 2), (1001, 301, 3)])
def test_rectangles(cl, region):
    x, y, z = region
    host, middle, last = (noise((z + 2, y + extra, x + 2 * extra), extra) for extra in (2, 3, 4))
    first, second = cl.buffer(middle), cl.buffer(last)

    def pitches(array):
        return array.strides[1], array.strides[0]

    here, there, box = sizes([1, 2, 1]), sizes([3, 1, 2]), sizes(region)
    enqueue("clEnqueueWriteBufferRect", cl.queue, first, 0, there, here, box, *pitches(middle), *pitches(host), host)
    enqueue("clEnqueueCopyBufferRect", cl.queue, first, second, there, here, box, *pitches(middle), *pitches(last))
    packed = np.zeros((z, y, x), np.uint8)
    enqueue("clEnqueueReadBufferRect", cl.queue, second, 1, here, sizes([0] * 3), box, *pitches(last), 0, 0, packed)
    inner = np.s_[1 : 1 + z, 2 : 2 + y, 1 : 1 + x]
    last[inner] = host[inner]
    same(packed, host[inner])
    same(cl.read(second, np.zeros_like(last)), last)


def test_interleaved_rectangles_do_not_overlap(cl):
    want = noise((4, 8))
    buffer = cl.buffer(want)

    def copy_to(column):
        places = sizes([0, 0, 0]), sizes([column, 0, 0]), sizes([4, 4, 1])
        enqueue("clEnqueueCopyBufferRect", cl.queue, buffer, buffer, *places, 8, 0, 8, 0)

    with refused(CL.MEM_COPY_OVERLAP):
        copy_to(3)
    copy_to(4)
    same(cl.read(buffer, np.zeros_like(want)), np.tile(want[:, :4], 2))


def test_sub_buffers_overlap_through_their_parent(cl):
    parent = new_buffer(cl, 1024, CL.MEM_READ_ONLY | CL.MEM_HOST_READ_ONLY)
    low, high = sub_buffer(parent, 0, 512), sub_buffer(parent, 256, 512)
    assert number("clGetMemObjectInfo", high, CL.MEM_FLAGS) == CL.MEM_READ_ONLY | CL.MEM_HOST_READ_ONLY
    assert number("clGetMemObjectInfo", high, CL.MEM_OFFSET) == 256
    wait(enqueue("clEnqueueCopyBuffer", cl.queue, low, high, 0, 0, 256))
    with refused(CL.MEM_COPY_OVERLAP):
        enqueue("clEnqueueCopyBuffer", cl.queue, low, high, 0, 0, 257)


def test_a_map_of_host_memory_is_that_memory(cl):
    host = noise(512)
    buffer = create("clCreateBuffer", cl.context, CL.MEM_USE_HOST_PTR, 512, host)
    part = sub_buffer(buffer, 128, 64)
    enqueue("clEnqueueFillBuffer", cl.queue, part, b"\7", 1, 0, 64)
    pointer = create("clEnqueueMapBuffer", cl.queue, part, CL.TRUE, CL.MAP_READ, 8, 16, 0, None, None)
    assert pointer.value == host.ctypes.data + 136
    same(host[136:152] if on_gpu() else host[128:192], 7)
    with refused(CL.INVALID_EVENT_WAIT_LIST):
        call("clEnqueueUnmapMemObject", cl.queue, part, pointer, 1, None, None)
    assert number("clGetMemObjectInfo", part, CL.MEM_MAP_COUNT) == 1
    wait(enqueue("clEnqueueUnmapMemObject", cl.queue, part, pointer))
    with refused(CL.INVALID_VALUE):
        enqueue("clEnqueueUnmapMemObject", cl.queue, part, pointer)


def test_maps_for_writing_may_not_overlap(cl):
    whole = cl.buffer(np.zeros(512, np.uint8))
    part = sub_buffer(whole, 128, 64)

    def mapped(buffer, flags, offset, size):
        return create("clEnqueueMapBuffer", cl.queue, buffer, CL.TRUE, flags, offset, size, 0, None, None)

    first = mapped(part, CL.MAP_WRITE, 8, 8)
    with refused(CL.INVALID_OPERATION):
        mapped(whole, CL.MAP_WRITE, 143, 1)
    mapped(whole, CL.MAP_WRITE, 144, 1)
    mapped(whole, CL.MAP_READ, 0, 512)
    assert [number("clGetMemObjectInfo", buffer, CL.MEM_MAP_COUNT) for buffer in (whole, part)] == [2, 1]
    wait(enqueue("clEnqueueUnmapMemObject", cl.queue, part, first))
    mapped(whole, CL.MAP_WRITE, 143, 1)


def test_what_is_written_through_a_map_stays(cl):
    buffer = cl.buffer(np.zeros(8, np.uint8))
    flags = CL.MAP_WRITE_INVALIDATE_REGION
    pointer = create("clEnqueueMapBuffer", cl.queue, buffer, CL.TRUE, flags, 2, 3, 0, None, None)
    C.memset(pointer, 9, 3)
    enqueue("clEnqueueUnmapMemObject", cl.queue, buffer, pointer)
    same(cl.read(buffer, np.ones(8, np.uint8)), [0, 0, 9, 9, 9, 0, 0, 0])


def test_destructors_wait_for_commands_and_run_last_first(cl):
    seen = []
    callback = Destructor(lambda _, tag: seen.append(tag))
    parent, held = new_buffer(cl, 256), gate(cl)
    part = sub_buffer(parent, 128, 16)
    for tag, buffer in enumerate([parent, parent, part], 1):
        call("clSetMemObjectDestructorCallback", buffer, callback, tag)
    enqueue("clEnqueueFillBuffer", cl.queue, part, b"\0", 1, 0, 16, after=[held])
    call("clReleaseMemObject", parent)
    call("clReleaseMemObject", part)
    assert not seen
    call("clSetUserEventStatus", held, CL.COMPLETE)
    eventually(lambda: len(seen) == 3)
    assert seen == [3, 2, 1]


def test_the_last_release_of_an_idle_buffer_runs_its_destructor(cl):
    seen, buffer = [], new_buffer(cl, 16)
    callback = Destructor(lambda handle, _: seen.append(handle))
    call("clSetMemObjectDestructorCallback", buffer, callback, 0)
    cl.read(buffer, np.zeros(16, np.uint8))
    call("clReleaseMemObject", buffer)
    assert seen == [buffer.value]
