"""CUDA's driver API and NVRTC through ctypes, as a program in another language reaches them."""

import ctypes
import os
from collections.abc import Callable, Sequence
from ctypes import byref, c_char_p, c_size_t, c_void_p
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray


class CudaError(Exception):
    """A call has failed. The message has the error's name and its description."""


def strings(texts: Sequence[str]) -> ctypes.Array[c_char_p]:
    return (c_char_p * len(texts))(*(text.encode() for text in texts))


class Driver:
    """`driver.cuInit(0)` fails unless the call succeeds. The first device's primary context is current."""

    def __init__(self, library: Path | None = None) -> None:
        self.library = ctypes.CDLL(str(library or os.environ["KEEL_LIBRARY"]))
        self.cuInit(0)
        self.cuCtxSetCurrent(self.new("cuDevicePrimaryCtxRetain", 0))

    def __getattr__(self, name: str) -> Callable[..., None]:
        def call(*arguments: object) -> None:
            if code := self.library[name](*arguments):
                raise CudaError(self._describe(code, name))

        return call

    def _describe(self, code: int, call: str) -> str:
        name, description = c_char_p(), c_char_p()
        if call.startswith("nvrtc"):
            self.library.nvrtcGetErrorString.restype = c_char_p
            return str(self.library.nvrtcGetErrorString(code).decode())
        self.library.cuGetErrorName(code, byref(name)), self.library.cuGetErrorString(code, byref(description))
        return b": ".join([name.value or b"", description.value or b""]).decode()

    def new(self, name: str, *arguments: object) -> c_void_p:
        """For a call whose first parameter takes a handle or an address."""
        made = c_void_p()
        getattr(self, name)(byref(made), *arguments)
        return made

    def upload(self, array: NDArray[Any]) -> c_void_p:
        address = self.new("cuMemAlloc_v2", c_size_t(array.nbytes))
        self.cuMemcpyHtoD_v2(address, c_void_p(array.ctypes.data), c_size_t(array.nbytes))
        return address

    def download(self, array: NDArray[Any], address: c_void_p) -> None:
        self.cuMemcpyDtoH_v2(c_void_p(array.ctypes.data), address, c_size_t(array.nbytes))

    def launch(
        self, function: c_void_p, grid: Sequence[int], block: Sequence[int], values: Sequence[Any], shared: int = 0
    ) -> None:
        pointers = (c_void_p * len(values))(*map(ctypes.addressof, values))
        self.cuLaunchKernel(function, *(*grid, 1, 1)[:3], *(*block, 1, 1)[:3], shared, None, pointers, None)

    def run(
        self, module: c_void_p, name: str, grid: Sequence[int], block: Sequence[int], *arguments: Any, shared: int = 0
    ) -> None:
        """Runs a kernel on copies of the arrays, and updates them. Other arguments are values of ctypes."""
        values = [self.upload(it) if isinstance(it, np.ndarray) else it for it in arguments]
        self.launch(self.new("cuModuleGetFunction", module, name.encode()), grid, block, values, shared)
        self.cuCtxSynchronize()
        for argument, value in zip(arguments, values, strict=True):
            if isinstance(argument, np.ndarray):
                self.download(argument, value)
                self.cuMemFree_v2(value)

    def output(self, program: c_void_p, kind: str) -> bytes:
        """NVRTC's `PTX`, `CUBIN` or `ProgramLog`."""
        size = c_size_t()
        getattr(self, f"nvrtcGet{kind}Size")(program, byref(size))
        buffer = ctypes.create_string_buffer(size.value)
        getattr(self, f"nvrtcGet{kind}")(program, buffer)
        return buffer.raw


def without_binary(ptx: str) -> str:
    """Keel's PTX ends in comments that hold the program binary, which a load would prefer to the text."""
    text, heading, _ = ptx.partition("// Keel's program binary")
    assert heading
    return text
