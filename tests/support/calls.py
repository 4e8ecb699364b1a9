"""Single OpenCL calls through the system's loader, with no cache, hidden call or automatic release.

call("clFinish", queue)                                   # raises ClError unless it succeeds
buffer = create("clCreateBuffer", context, 0, 64, None)   # the status pointer is added
with refused(CL.INVALID_BUFFER_SIZE):
    create("clCreateBuffer", context, 0, 0, None)
"""

import contextlib
import ctypes as C
import functools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tests.support.constants import CL, error_name

Function = str | int
"""An entry point's name, or its address."""
Sizes = int | Sequence[int] | None


class Handle(C.c_void_p):
    """An OpenCL object."""


class ClError(Exception):
    """A call returned an error. `log` is the build log, if it was a build."""

    def __init__(self, function: Function, code: int, log: str = "") -> None:
        super().__init__(function, code, log)
        self.function, self.code, self.log = function, code, log

    def __str__(self) -> str:
        return f"{self.function} returned {error_name(self.code)}\n{self.log}".strip()


@functools.cache
def _entry(function: Function, result: Any) -> Any:
    prototype = C.CFUNCTYPE(result)
    entry: Any = prototype(function) if isinstance(function, int) else prototype((function, C.CDLL("libOpenCL.so.1")))
    entry.argtypes = None
    return entry


def _lower(argument: Any) -> Any:
    if isinstance(argument, int):
        return C.c_size_t(argument)
    return C.c_void_p(argument.ctypes.data) if isinstance(argument, np.ndarray) else argument


def raw(function: Function, result: Any, *args: Any) -> Any:
    """Calls a function that returns the ctypes type `result`. Integers go as 64 bits, arrays as pointers."""
    return _entry(function, result)(*map(_lower, args))


def code_of(function: Function, *args: Any) -> int:
    """The status that a function returns."""
    return int(raw(function, C.c_int, *args))


def call(function: Function, *args: Any) -> None:
    """Calls a function that returns a status."""
    if code := code_of(function, *args):
        raise ClError(function, code)


def create(function: Function, *args: Any) -> Handle:
    """Calls a function that returns an object or a pointer, and takes the status pointer last."""
    code = C.c_int(1)
    handle: Handle = raw(function, Handle, *args, C.byref(code))
    if code.value:
        raise ClError(function, code.value)
    assert handle, f"{function} reported success and returned NULL"
    return handle


@contextlib.contextmanager
def refused(code: int) -> Iterator[list[ClError]]:
    """The block must end in this error. Afterwards the list that it was given holds the error."""
    caught: list[ClError] = []
    try:
        yield caught
    except ClError as error:
        assert error.code == code, f"wanted {error_name(code)}, but {error}"
        caught.append(error)
    else:
        raise AssertionError(f"wanted {error_name(code)}, but the call succeeded")


def info(function: Function, *args: Any) -> bytes:
    """The bytes that a clGet*Info query returns."""
    size = C.c_size_t()
    call(function, *args, 0, None, C.byref(size))
    value = C.create_string_buffer(size.value)
    call(function, *args, size.value, value, None)
    return value.raw


def number(function: Function, *args: Any) -> int:
    """A query's result as a signed integer."""
    return int.from_bytes(info(function, *args), "little", signed=True)


def text(function: Function, *args: Any) -> str:
    """A query's result as a string."""
    return info(function, *args).rstrip(b"\0").decode(errors="replace")


def sizes(values: Sizes) -> NDArray[np.uint64] | None:
    """An array of size_t, or NULL."""
    return None if values is None else np.array(values, np.uint64, ndmin=1)


def handles(items: Sequence[Handle]) -> tuple[int, Any]:
    """The count and the array of a list of events or other objects."""
    return len(items), (Handle * len(items))(*items) if items else None


def status(event: Handle) -> int:
    return number("clGetEventInfo", event, CL.EVENT_COMMAND_EXECUTION_STATUS)


def wait(event: Handle) -> None:
    """Waits for a command, which must succeed."""
    call("clWaitForEvents", *handles([event]))
    if status(event) < 0:
        raise ClError("the command", status(event))
