"""A bad call gets the specification's code, and the context's callback a message with the cause."""

import ctypes as C
from types import SimpleNamespace

import numpy as np
import pytest

from tests.api.objects import enqueue, gate, new_buffer, new_image, sub_buffer
from tests.support.calls import call, create, handles, info, refused, sizes
from tests.support.constants import CL
from tests.support.opencl import Cl, Local, kernel_of

HUGE = 2**64 - 1
HOST = np.zeros(1024, np.uint8)
ZEROS, ONES = sizes([0] * 3), sizes([1] * 3)
FLAT = CL.MEM_OBJECT_IMAGE2D


@pytest.fixture(scope="module")
def things():
    cl, other = Cl(listen=True), Cl()
    program = cl.build("""kernel void k(global int *o, int n, local int *t) {}
        __attribute__((reqd_work_group_size(4, 2, 1))) kernel void fixed() {}""")
    released = new_buffer(cl, 16)
    call("clReleaseMemObject", released)
    return SimpleNamespace(
        cl=cl,
        program=program,
        buffer=new_buffer(cl, 256),
        hidden=new_buffer(cl, 256, CL.MEM_READ_ONLY | CL.MEM_HOST_NO_ACCESS),
        image=new_image(cl, FLAT, (4, 4, 1)),
        foreign=new_buffer(other, 256),
        foreign_event=gate(other),
        released=released,
    )


def read(t, buffer, offset=0, size=4, after=()):
    enqueue("clEnqueueReadBuffer", t.cl.queue, buffer, CL.TRUE, offset, size, HOST, after=after)


def read_rect(t, origin, row_pitch, slice_pitch):
    places = sizes(origin), ZEROS, sizes([8, 2, 2]), row_pitch, slice_pitch, 0, 0
    enqueue("clEnqueueReadBufferRect", t.cl.queue, t.buffer, CL.TRUE, *places, HOST)


def launch(t, size, local, room=4, **keywords):
    t.cl.enqueue(kernel_of(t.program), size, local, t.buffer, np.int32(0), Local(room), **keywords)


def set_argument(t, *args):
    call("clSetKernelArg", kernel_of(t.program), *args)


CASES = [
    (CL.INVALID_BUFFER_SIZE, "size is 0", lambda t: new_buffer(t.cl, 0)),
    (CL.INVALID_VALUE, "flags 0x6", lambda t: new_buffer(t.cl, 4, 6)),
    (CL.INVALID_HOST_PTR, "host_ptr is 0x0", lambda t: new_buffer(t.cl, 4, CL.MEM_USE_HOST_PTR)),
    (CL.MISALIGNED_SUB_BUFFER_OFFSET, "origin is 64", lambda t: sub_buffer(t.buffer, 64, 4)),
    (CL.INVALID_VALUE, f"{HUGE} bytes at origin 128", lambda t: sub_buffer(t.buffer, 128, HUGE)),
    (CL.INVALID_VALUE, "the parent's 0x204", lambda t: sub_buffer(t.hidden, 0, 4, CL.MEM_READ_WRITE)),
    (CL.INVALID_VALUE, "4 bytes at offset 253", lambda t: read(t, t.buffer, 253)),
    (CL.INVALID_OPERATION, "CL_MEM_HOST_NO_ACCESS", lambda t: read(t, t.hidden)),
    (CL.INVALID_MEM_OBJECT, "buffer is an image", lambda t: read(t, t.image)),
    (CL.INVALID_MEM_OBJECT, "another kind of object", lambda t: read(t, t.program)),
    (CL.INVALID_MEM_OBJECT, "has been released", lambda t: read(t, t.released)),
    (CL.INVALID_MEM_OBJECT, "not an object of Keel's", lambda t: read(t, HOST)),
    (CL.INVALID_CONTEXT, "buffer is of another context", lambda t: read(t, t.foreign)),
    (CL.INVALID_CONTEXT, "event_wait_list[0]", lambda t: read(t, t.buffer, after=[t.foreign_event])),
    (CL.INVALID_EVENT_WAIT_LIST, "event_wait_list[1]", lambda t: read(t, t.buffer, after=[gate(t.cl), t.buffer])),
    (CL.INVALID_EVENT, "event_list[1]", lambda t: call("clWaitForEvents", *handles([gate(t.cl), t.buffer]))),
    (CL.INVALID_VALUE, "buffer_row_pitch is 7", lambda t: read_rect(t, [0, 0, 0], 7, 0)),
    (CL.INVALID_VALUE, "buffer_slice_pitch is 17", lambda t: read_rect(t, [0, 0, 0], 8, 17)),
    (CL.INVALID_VALUE, "does not fit in 256", lambda t: read_rect(t, [0, 2**61, 0], 8, 0)),
    (CL.INVALID_VALUE, f"buffer_row_pitch {2**63} overflow", lambda t: read_rect(t, [0, 0, 0], 2**63, 0)),
    (
        CL.INVALID_VALUE,
        "pattern_size is 3",
        lambda t: enqueue("clEnqueueFillBuffer", t.cl.queue, t.buffer, HOST, 3, 0, 6),
    ),
    (CL.INVALID_IMAGE_SIZE, "[4, 99999, 1]", lambda t: new_image(t.cl, FLAT, (4, 99999, 1))),
    (CL.INVALID_IMAGE_DESCRIPTOR, "row_pitch is 64", lambda t: new_image(t.cl, FLAT, (4, 4, 1), pitches=(64, 0))),
    (CL.INVALID_IMAGE_FORMAT_DESCRIPTOR, "0x10b6", lambda t: new_image(t.cl, FLAT, (4, 4, 1), (CL.BGRA, CL.FLOAT))),
    (CL.IMAGE_FORMAT_NOT_SUPPORTED, "0x10b4", lambda t: new_image(t.cl, FLAT, ONES, (CL.RGB, CL.UNORM_SHORT_565))),
    (
        CL.INVALID_VALUE,
        "origin [0, 0, 1]",
        lambda t: enqueue("clEnqueueFillImage", t.cl.queue, t.image, HOST, sizes([0, 0, 1]), ONES),
    ),
    (CL.INVALID_KERNEL_NAME, '"absent"', lambda t: kernel_of(t.program, "absent")),
    (CL.INVALID_BUILD_OPTIONS, "-nonsense", lambda t: t.cl.build("kernel void k() {}", "-nonsense")),
    (CL.INVALID_BINARY, "binaries[0]", lambda t: t.cl.from_binary(b"no binary at all")),
    (CL.INVALID_ARG_INDEX, "arg_index is 3", lambda t: set_argument(t, 3, 4, HOST)),
    (CL.INVALID_ARG_SIZE, "(int n) of kernel k: arg_size is 8", lambda t: set_argument(t, 1, 8, HOST)),
    (CL.INVALID_ARG_VALUE, "NULL for local memory", lambda t: set_argument(t, 2, 4, HOST)),
    (CL.INVALID_KERNEL_ARGS, "argument 0 (o)", lambda t: t.cl.enqueue(kernel_of(t.program), 1, 1)),
    (CL.INVALID_WORK_DIMENSION, "work_dim is 4", lambda t: launch(t, [1] * 4, None)),
    (CL.INVALID_WORK_GROUP_SIZE, "[3] does not divide global_work_size [8]", lambda t: launch(t, 8, 3)),
    (CL.INVALID_WORK_GROUP_SIZE, "[0]", lambda t: launch(t, 8, 0)),
    (CL.INVALID_WORK_GROUP_SIZE, "[128, 128]", lambda t: launch(t, [128, 128], [128, 128])),
    (CL.INVALID_WORK_GROUP_SIZE, "requires [4, 2, 1]", lambda t: t.cl.enqueue(kernel_of(t.program, "fixed"), 8, None)),
    (CL.INVALID_GLOBAL_OFFSET, f"[{HUGE}]", lambda t: launch(t, 8, 8, offset=HUGE)),
    (CL.OUT_OF_RESOURCES, "1048576 bytes of local memory", lambda t: launch(t, 8, 8, 2**20)),
    (CL.INVALID_VALUE, "execution_status is 1", lambda t: call("clSetUserEventStatus", gate(t.cl), CL.RUNNING)),
    (CL.INVALID_QUEUE_PROPERTIES, "on the device", lambda t: t.cl.new_queue(CL.QUEUE_ON_DEVICE | 1)),
    (CL.INVALID_OPERATION, "no pipes", lambda t: create("clCreatePipe", t.cl.context, 0, 4, 4, None)),
    (CL.INVALID_VALUE, "param_name 0x1234", lambda t: info("clGetMemObjectInfo", t.buffer, 0x1234)),
    (CL.INVALID_VALUE, "size is 4", lambda t: call("clGetMemObjectInfo", t.buffer, CL.MEM_SIZE, 4, HOST, None)),
]


@pytest.mark.parametrize(("code", "words", "action"), CASES, ids=[case[1] for case in CASES])
def test_the_code_and_the_cause(things, code, words, action):
    things.cl.messages.clear()
    with refused(code) as caught:
        action(things)
    (message,) = things.cl.messages
    assert message.startswith(f"{caught[0].function}: ")
    assert words in message


def test_one_release_too_many_frees_nothing_that_is_in_use(cl):
    parent = cl.buffer(np.arange(256, dtype=np.uint8))
    part = sub_buffer(parent, 128, 1)
    call("clReleaseMemObject", parent)
    with refused(CL.INVALID_MEM_OBJECT):
        call("clReleaseMemObject", parent)
    assert cl.read(part, np.zeros(1, np.uint8)) == 128
    call("clReleaseMemObject", part)
    for stale in parent, part:
        with refused(CL.INVALID_MEM_OBJECT):
            call("clRetainMemObject", stale)


def test_the_loader_s_data_reaches_every_object(build, tmp_path):
    """As a loader of cl_khr_icd 2 does it, with a copy of the driver that no other loader has."""
    (tmp_path / "libkeel.so").write_bytes((build / "libkeel.so").read_bytes())
    driver, platform = C.CDLL(str(tmp_path / "libkeel.so")), C.c_void_p()
    driver.clIcdGetFunctionAddressForPlatformKHR.restype = C.c_size_t
    assert driver.clIcdGetPlatformIDsKHR(1, C.byref(platform), None) == 0
    assert driver.clIcdSetPlatformDispatchDataKHR(platform, C.c_size_t(77)) == 0
    entry = driver.clIcdGetFunctionAddressForPlatformKHR(platform, b"clCreateContextFromType")
    context = create(entry, None, CL.DEVICE_TYPE_DEFAULT, None, None)
    for handle in platform, context:
        table, data = (C.c_size_t * 2).from_address(handle.value)
        assert (C.string_at(table, 8)[::-1], data) == (b"OPENCL31", 77)
