"""A context and a queue, for tests that want values from a kernel.

out = cl.run("kernel void k(global int *o) { o[get_global_id(0)] = 7; }", 64, 16, np.zeros(64, np.int32))
same(out, 7)
"""

import contextlib
import ctypes as C
import functools
import hashlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tests.support.calls import ClError, Handle, Sizes, call, code_of, create, handles, number, sizes, text, wait
from tests.support.constants import CL
from tests.support.environment import on_gpu

CL3 = "-cl-std=CL3.0"
Notify = C.CFUNCTYPE(None, C.c_char_p, C.c_void_p, C.c_size_t, C.c_void_p)
_callbacks: list[Any] = []  # A context outlives the Cl that made it, and so must its callback.


def has_gpu() -> bool:
    platform = Handle()
    call("clGetPlatformIDs", 1, C.byref(platform), None)
    return code_of("clGetDeviceIDs", platform, CL.DEVICE_TYPE_GPU, 1, C.byref(Handle()), None) == 0


def device_type() -> int:
    return CL.DEVICE_TYPE_GPU if on_gpu() else CL.DEVICE_TYPE_CPU


class Local(int):
    """A local-memory argument of this many bytes."""


Argument = Handle | Local | np.generic | bytes | None
"""A kernel argument: an object, a size of local memory, a numpy scalar, a value's bytes, or NULL."""
Array = NDArray[Any]


def same(got: ArrayLike, want: ArrayLike) -> None:
    """Asserts equal values, with `want` broadcast to the shape of `got`. NaN equals NaN."""
    actual = np.asarray(got).ravel()
    wanted = np.broadcast_to(want, np.shape(got)).ravel()
    bad = np.flatnonzero((actual != wanted) & ((actual == actual) | (wanted == wanted)))
    if len(bad):
        first = ", ".join(f"[{at}] is {actual[at]}, not {wanted[at]}" for at in bad[:4])
        raise AssertionError(f"{len(bad)} of {actual.size} values differ: {first}")


class Cl:
    """The first device of the kind under test, with a context and an in-order queue. Kernels are named `k` by default.

    With `listen`, `messages` collects what the driver tells the context's callback.
    """

    def __init__(self, listen: bool = False) -> None:
        self.platform, self.device = Handle(), Handle()
        call("clGetPlatformIDs", 1, C.byref(self.platform), None)
        call("clGetDeviceIDs", self.platform, device_type(), 1, C.byref(self.device), None)
        self.messages: list[str] = []
        self.notify = None
        if listen:
            self.notify = Notify(lambda message, *_: self.messages.append(message.decode(errors="replace")))
            _callbacks.append(self.notify)
        self.context = create("clCreateContext", None, 1, C.byref(self.device), self.notify, None)
        self.queue = self.new_queue()

    def new_queue(self, properties: int = 0) -> Handle:
        return create("clCreateCommandQueue", self.context, self.device, properties)

    def program(self, source: str | bytes) -> Handle:
        """A program that is not built yet."""
        data = source if isinstance(source, bytes) else source.encode()
        return create("clCreateProgramWithSource", self.context, 1, (C.c_char_p * 1)(data), sizes(len(data)))

    def build(self, source: Handle | str | bytes, options: str = "") -> Handle:
        """Builds a program object, or source text."""
        program = source if isinstance(source, Handle) else self.program(source)
        if code := code_of("clBuildProgram", program, 1, C.byref(self.device), options.encode(), None, None):
            raise ClError("clBuildProgram", code, self.log(program))
        folder = os.environ.get("TEST_PROGRAMS")
        if folder and number("clGetProgramInfo", program, CL.PROGRAM_NUM_DEVICES) == 1:
            binary = self.binary(program)
            Path(folder, f"{hashlib.sha256(binary).hexdigest()[:16]}.bin").write_bytes(binary)
        return program

    def log(self, program: Handle) -> str:
        return text("clGetProgramBuildInfo", program, self.device, CL.PROGRAM_BUILD_LOG)

    def binary(self, program: Handle) -> bytes:
        blob = C.create_string_buffer(number("clGetProgramInfo", program, CL.PROGRAM_BINARY_SIZES))
        call("clGetProgramInfo", program, CL.PROGRAM_BINARIES, 8, sizes(C.addressof(blob)), None)
        return blob.raw

    def from_binary(self, blob: bytes) -> Handle:
        binaries = (C.c_char_p * 1)(blob)
        return create(
            "clCreateProgramWithBinary", self.context, 1, C.byref(self.device), sizes(len(blob)), binaries, None
        )

    def kernel(self, source: Handle | str | bytes, options: str = "", name: str = "k") -> Handle:
        """Builds a program object or source text, and makes one of its kernels."""
        program = self.build(source, options)
        kernel = kernel_of(program, name)
        if program is not source:
            call("clReleaseProgram", program)
        return kernel

    def buffer(self, array: Array) -> Handle:
        """A buffer with a copy of the array."""
        assert array.flags.c_contiguous
        return create("clCreateBuffer", self.context, CL.MEM_READ_WRITE | CL.MEM_COPY_HOST_PTR, array.nbytes, array)

    def read(self, buffer: Handle, array: Array) -> Array:
        """Fills the array from the buffer, and returns it."""
        call("clEnqueueReadBuffer", self.queue, buffer, CL.TRUE, 0, array.nbytes, array, 0, None, None)
        return array

    def enqueue(
        self,
        kernel: Handle,
        global_size: int | Sequence[int],
        local_size: Sizes,
        *args: Argument,
        offset: Sizes = None,
        after: Sequence[Handle] = (),
    ) -> Handle:
        """Sets the arguments and returns the launch's event."""
        for index, arg in enumerate(args):
            if arg is None or isinstance(arg, Local):
                call("clSetKernelArg", kernel, index, C.sizeof(Handle) if arg is None else arg, None)
            else:
                value = arg.tobytes() if isinstance(arg, np.generic) else bytes(arg)
                call("clSetKernelArg", kernel, index, len(value), value)
        event = Handle()
        shape = int(np.size(global_size)), sizes(offset), sizes(global_size), sizes(local_size)
        call("clEnqueueNDRangeKernel", self.queue, kernel, *shape, *handles(after), C.byref(event))
        return event

    def run(
        self,
        kernel: Handle | str | bytes,
        global_size: int | Sequence[int],
        local_size: Sizes,
        *args: Argument | Array,
        options: str = "",
        offset: Sizes = None,
    ) -> Array:
        """Launches a kernel or source text, and waits. Arrays are updated in place; the first is returned."""
        with contextlib.ExitStack() as stack:

            def temporary(kind: str, handle: Handle) -> Handle:
                stack.callback(call, f"clRelease{kind}", handle)
                return handle

            if not isinstance(kernel, Handle):
                kernel = temporary("Kernel", self.kernel(kernel, options))
            arrays = {index: arg for index, arg in enumerate(args) if isinstance(arg, np.ndarray)}
            buffers = {index: temporary("MemObject", self.buffer(array)) for index, array in arrays.items()}
            passed = [buffers[index] if isinstance(arg, np.ndarray) else arg for index, arg in enumerate(args)]
            wait(temporary("Event", self.enqueue(kernel, global_size, local_size, *passed, offset=offset)))
            results = [self.read(buffers[index], array) for index, array in arrays.items()]
            return results[0] if results else np.empty(0)


def kernel_of(program: Handle, name: str = "k") -> Handle:
    """A kernel of a program that is already built."""
    return create("clCreateKernel", program, name.encode())


@functools.cache
def shared_cl() -> Cl:
    """This process's one listening `Cl`."""
    return Cl(listen=True)


def run(source: str, global_size: int | Sequence[int], local_size: Sizes, *args: Any, **keywords: Any) -> Array:
    """`Cl.run` on `shared_cl()`: a function that a child process can be asked to call."""
    return shared_cl().run(source, global_size, local_size, *args, **keywords)
