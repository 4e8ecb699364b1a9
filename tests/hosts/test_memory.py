"""Limits on memory, frees among pending commands, and buffers in the host's own memory."""

import numpy as np
import pytest

from tests.api.objects import sub_buffer
from tests.hosts.running import output
from tests.support.calls import call, create
from tests.support.constants import CL
from tests.support.opencl import kernel_of, same, shared_cl


@pytest.mark.cpu_only("CUDA reserves more address space than that")
@pytest.mark.parametrize("limit", ["-v", "-d"])
def test_freed_memory_gives_its_address_space_back(build, built, limit):
    assert output(build, built("limited.c"), limit) == ""


@pytest.mark.cpu_only("CUDA's own memory would be counted")
def test_frees_among_pending_commands_take_linear_memory(build, built):
    assert output(build, built("frees.c")) == ""
    assert output(build, built("level_zero.cpp"), "frees") == "computed\n"


TYPES = {"uchar": np.uint8, "short": np.int16, "float": np.float32, "double": np.float64}
ITEMS = 256
KERNELS = """
typedef struct { T first, second; } Pair;
kernel void update(global T *a, constant T *c) { size_t i = get_global_id(0); a[i] = a[i] + a[i] + c[i]; }
kernel void copy(global Pair *a, constant Pair *c) { size_t i = get_global_id(0); if (i % 2) a[i / 2] = c[i / 2]; }
"""


def host_backed_buffer(cl, values, misalignment):
    """A sub-buffer with these values, at an address that is so far from a multiple of 128."""
    room = np.zeros(values.nbytes + 256, np.uint8)
    host = room[(misalignment - room.ctypes.data) % 128 :][: 128 + values.nbytes]
    host[128:] = values.view(np.uint8)
    whole = create("clCreateBuffer", cl.context, CL.MEM_USE_HOST_PTR, host.nbytes, host)
    return host, whole, sub_buffer(whole, 128, values.nbytes)


def compute_in_misaligned_memory(element, width):
    cl = shared_cl()
    program = cl.build(KERNELS, f"-DT={element}{width}")
    first, second = np.random.default_rng(1).integers(0, 80, (2, ITEMS * width)).astype(TYPES[element])
    for name, want in ("update", 2 * first + second), ("copy", second):
        for misalignment in 16, 8, 1:
            sides = [host_backed_buffer(cl, values, misalignment) for values in (first, second)]
            cl.enqueue(kernel_of(program, name), ITEMS, 64, *(part for _, _, part in sides))
            same(cl.read(sides[0][2], np.empty_like(first)), want)
            for _, whole, part in sides:
                call("clReleaseMemObject", part)
                call("clReleaseMemObject", whole)


@pytest.mark.parametrize(
    ("element", "width"), [("uchar", 16), ("short", 8), ("float", 4), ("float", 16), ("double", 2), ("double", 4)]
)
def test_the_hosts_memory_needs_no_alignment(configured, element, width):
    configured.call(compute_in_misaligned_memory, element, width)
