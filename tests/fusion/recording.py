"""Chains of kernels in a command buffer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tests.api.objects import extension
from tests.support.calls import Handle, Sizes, call, create, handles, sizes
from tests.support.constants import CL
from tests.support.opencl import Array, Cl, Local, kernel_of, shared_cl


@dataclass
class Launch:
    kernel: str
    arguments: Sequence[str | np.generic | Local]
    """A string names an array."""
    size: int | Sequence[int]
    local: Sizes = None
    offset: Sizes = None


def record(cl: Cl, program: Handle, buffers: dict[str, Handle], launches: Sequence[Launch]) -> Handle:
    recording = create(extension(cl, "clCreateCommandBufferKHR"), *handles([cl.queue]), None)
    for launch in launches:
        kernel = kernel_of(program, launch.kernel)
        for index, argument in enumerate(launch.arguments):
            if isinstance(argument, Local):
                call("clSetKernelArg", kernel, index, argument, None)
            else:
                value = bytes(buffers[argument]) if isinstance(argument, str) else argument.tobytes()
                call("clSetKernelArg", kernel, index, len(value), value)
        shape = int(np.size(launch.size)), sizes(launch.offset), sizes(launch.size), sizes(launch.local)
        call(extension(cl, "clCommandNDRangeKernelKHR"), recording, None, None, kernel, *shape, 0, None, None, None)
        call("clReleaseKernel", kernel)
    call(extension(cl, "clFinalizeCommandBufferKHR"), recording)
    return recording


def replay(cl: Cl, recording: Handle) -> None:
    call(extension(cl, "clEnqueueCommandBufferKHR"), 0, None, recording, 0, None, None)
    call("clFinish", cl.queue)


def run_chain(
    source: str,
    arrays: dict[str, Array],
    launches: Sequence[Launch],
    released: Sequence[str] = (),
    views: dict[str, tuple[str, int, int]] | None = None,
    replays: int = 1,
    options: str = "",
) -> dict[str, Array]:
    """The arrays that are not released, after the replays. A view is an array's name, an offset and a size."""
    cl = shared_cl()
    program, buffers = cl.build(source, options), {name: cl.buffer(array) for name, array in arrays.items()}
    for name, (parent, *region) in (views or {}).items():
        buffers[name] = create("clCreateSubBuffer", buffers[parent], 0, CL.BUFFER_CREATE_TYPE_REGION, sizes(region))
    recording = record(cl, program, buffers, launches)
    for name in released:
        call("clReleaseMemObject", buffers.pop(name))
    for _ in range(replays):
        replay(cl, recording)
    results = {name: cl.read(buffers[name], array.copy()) for name, array in arrays.items() if name in buffers}
    call(extension(cl, "clReleaseCommandBufferKHR"), recording)
    call("clReleaseProgram", program)
    for buffer in buffers.values():
        call("clReleaseMemObject", buffer)
    return results
