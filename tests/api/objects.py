"""Short forms of the calls that several of the API's tests make."""

import ctypes as C
import struct
import time
from collections.abc import Callable, Sequence
from typing import Any

from tests.support.calls import Handle, call, create, handles, raw, sizes
from tests.support.constants import CL
from tests.support.opencl import Cl

TIMEOUT_SECONDS = 60
APPEND = "kernel void k(global long *o, int digit) { *o = 10 * *o + digit; }"
"""Its result spells the order in which launches ran."""


def extension(cl: Cl, name: str) -> int:
    """The address of an entry point that is found by name."""
    address = raw("clGetExtensionFunctionAddressForPlatform", C.c_size_t, cl.platform, name.encode())
    assert address, f"there is no {name}"
    return int(address)


def enqueue(function: str | int, queue: Handle, *args: Any, after: Sequence[Handle] = ()) -> Handle:
    """Calls a function whose last arguments are a wait list and an event, and returns the event."""
    event = Handle()
    call(function, queue, *args, *handles(after), C.byref(event))
    return event


def new_buffer(cl: Cl, size: int, flags: int = 0) -> Handle:
    return create("clCreateBuffer", cl.context, flags, size, None)


def sub_buffer(parent: Handle, origin: int, size: int, flags: int = 0) -> Handle:
    return create("clCreateSubBuffer", parent, flags, CL.BUFFER_CREATE_TYPE_REGION, sizes([origin, size]))


def new_image(
    cl: Cl,
    kind: int,
    size: Sequence[int],
    pixel: tuple[int, int] = (CL.RGBA, CL.UNSIGNED_INT8),
    flags: int = 0,
    host: Any = None,
    pitches: tuple[int, int] = (0, 0),
    parent: Handle | None = None,
) -> Handle:
    """`size` is the width, the height, and the depth or the number of layers."""
    width, height, depth = size
    address = (parent and parent.value) or 0
    description = struct.pack("I6N2IP", kind, width, height, depth, depth, *pitches, 0, 0, address)
    return create("clCreateImage", cl.context, flags, struct.pack("2I", *pixel), description, host)


def gate(cl: Cl) -> Handle:
    return create("clCreateUserEvent", cl.context)


def eventually(condition: Callable[[], object]) -> None:
    """Waits, without any blocking OpenCL call, for what another thread must bring about."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.001)
