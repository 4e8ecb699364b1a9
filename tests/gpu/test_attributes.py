"""What programs ask of a device that gives NVIDIA as its vendor."""

import ctypes as C

import numpy as np

from tests.gpu.pair import pair, simulator
from tests.support.calls import info, number, refused, text
from tests.support.constants import CL

EXTENSIONS = {"cl_nv_device_attribute_query", "cl_khr_pci_bus_info"}


def of_cuda(attribute):
    value = C.c_int()
    assert simulator().cuDeviceGetAttribute(C.byref(value), attribute, 0) == 0
    return value.value


def compare_with_cuda():
    cpu, gpu = pair()
    assert set(text("clGetDeviceInfo", gpu.device, CL.DEVICE_EXTENSIONS).split()) >= EXTENSIONS
    for query, attribute in [
        (CL.DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, 75),
        (CL.DEVICE_COMPUTE_CAPABILITY_MINOR_NV, 76),
        (CL.DEVICE_REGISTERS_PER_BLOCK_NV, 12),
        (CL.DEVICE_KERNEL_EXEC_TIMEOUT_NV, 17),
        (CL.DEVICE_INTEGRATED_MEMORY_NV, 18),
    ]:
        assert number("clGetDeviceInfo", gpu.device, query) == of_cuda(attribute)
    assert number("clGetDeviceInfo", gpu.device, CL.DEVICE_WARP_SIZE_NV) == 32
    address = np.frombuffer(info("clGetDeviceInfo", gpu.device, CL.DEVICE_PCI_BUS_INFO_KHR), np.uint32)
    assert address.tolist() == [of_cuda(50), of_cuda(33), of_cuda(34), 0]

    assert not set(text("clGetDeviceInfo", cpu.device, CL.DEVICE_EXTENSIONS).split()) & EXTENSIONS
    with refused(CL.INVALID_VALUE):
        number("clGetDeviceInfo", cpu.device, CL.DEVICE_WARP_SIZE_NV)


def test_the_attributes_are_cudas(either):
    either.call(compare_with_cuda)
