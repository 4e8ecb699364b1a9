"""SVM, USM and device addresses, each through the others' calls too."""

import ctypes as C

import numpy as np
import pytest

from tests.api.objects import APPEND, enqueue, extension, gate
from tests.support.calls import Handle, call, create, number, raw, refused, sizes, status, wait
from tests.support.constants import CL
from tests.support.opencl import same

KINDS = {"Host": CL.MEM_TYPE_HOST_INTEL, "Device": CL.MEM_TYPE_DEVICE_INTEL, "Shared": CL.MEM_TYPE_SHARED_INTEL}


def allocate(cl, kind, size, alignment=0):
    if kind == "SVM":
        return raw("clSVMAlloc", Handle, cl.context, CL.MEM_SVM_FINE_GRAIN_BUFFER, size, alignment)
    device = [] if kind == "Host" else [cl.device]
    return create(extension(cl, f"cl{kind}MemAllocINTEL"), cl.context, *device, None, size, alignment)


def about(cl, address, name):
    return number(extension(cl, "clGetMemAllocInfoINTEL"), cl.context, address, name)


@pytest.mark.parametrize("kind", ["SVM", *KINDS])
def test_any_pointer_serves_in_any_call(cl, kind):
    kernel, pointer = cl.kernel(APPEND), allocate(cl, kind, 64, 4096)
    assert pointer.value % 4096 == 0
    enqueue("clEnqueueSVMMemFill", cl.queue, pointer, np.array(1, np.int64), 8, 64)
    enqueue(extension(cl, "clEnqueueMemFillINTEL"), cl.queue, pointer.value + 16, np.array(2, np.int64), 8, 16)
    call("clSetKernelArg", kernel, 1, 4, np.array(7, np.int32))
    for at, setter in (0, "clSetKernelArgSVMPointer"), (24, extension(cl, "clSetKernelArgMemPointerINTEL")):
        call(setter, kernel, 0, pointer.value + at)
        enqueue("clEnqueueTask", cl.queue, kernel)
    for copy in "clEnqueueSVMMemcpy", extension(cl, "clEnqueueMemcpyINTEL"):
        out = np.zeros(9, np.int64)
        enqueue(copy, cl.queue, CL.TRUE, out, pointer, 64)
        same(out, [17, 1, 2, 27, 1, 1, 1, 1, 0])
        with refused(CL.INVALID_VALUE):
            enqueue(copy, cl.queue, CL.TRUE, out, pointer, 72)
    assert about(cl, pointer.value + 63, CL.MEM_ALLOC_BASE_PTR_INTEL) == pointer.value
    assert about(cl, pointer, CL.MEM_ALLOC_TYPE_INTEL) == KINDS.get(kind, CL.MEM_TYPE_SHARED_INTEL)
    assert about(cl, pointer.value + 64, CL.MEM_ALLOC_TYPE_INTEL) == CL.MEM_TYPE_UNKNOWN_INTEL
    wait(enqueue("clEnqueueSVMFree", cl.queue, 1, C.byref(pointer), None, None))
    with refused(CL.INVALID_VALUE):
        call(extension(cl, "clMemFreeINTEL"), cl.context, pointer)


def test_freed_memory_is_not_reused_under_a_waiting_command(cl):
    first, held = allocate(cl, "Device", 64), gate(cl)
    fill = enqueue("clEnqueueSVMMemFill", cl.new_queue(), first, b"\1", 1, 64, after=[held])
    call(extension(cl, "clMemFreeINTEL"), cl.context, first)
    second = allocate(cl, "Host", 64)
    call("clSetUserEventStatus", held, CL.COMPLETE)
    assert abs(second.value - first.value) > 4096
    call(extension(cl, "clMemBlockingFreeINTEL"), cl.context, second)
    assert status(fill) == CL.COMPLETE


def test_a_buffer_s_device_address_reaches_its_bytes(cl):
    properties, flags = sizes([CL.MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL.TRUE, 0]), CL.MEM_COPY_HOST_PTR
    buffer = create("clCreateBufferWithProperties", cl.context, properties, flags, 16, np.array([1, 2], np.int64))
    kernel, address = cl.kernel(APPEND), number("clGetMemObjectInfo", buffer, CL.MEM_DEVICE_ADDRESS_EXT)
    call(extension(cl, "clSetKernelArgDevicePointerEXT"), kernel, 0, address + 8)
    call("clSetKernelArg", kernel, 1, 4, np.array(3, np.int32))
    enqueue("clEnqueueTask", cl.queue, kernel)
    same(cl.read(buffer, np.zeros(2, np.int64)), [1, 23])
