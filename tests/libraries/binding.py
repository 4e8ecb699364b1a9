"""Calls the libraries by the signatures in their generated headers, on device copies of numpy's arrays.

PEER_CUDA_LIBRARIES names a folder with NVIDIA's libraries, which then take the place of Keel's.
"""

import ctypes as c
import functools
import os
import re
import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
import pytest
from numpy.typing import NDArray

from tests.support.child import ROOT

Array = NDArray[Any]
PEER = os.environ.get("PEER_CUDA_LIBRARIES")
keel_only = pytest.mark.skipif(bool(PEER), reason="it is particular to Keel")
# By BLAS's letters. B is bfloat16, and I and L are integers of 8 and 32 bits.
TYPES = dict(
    zip("SDCZHBIL", map(np.dtype, ["f4", "f8", "c8", "c16", "f2", ml_dtypes.bfloat16, "i1", "i4"]), strict=True)
)
DATA_TYPES = dict(zip(TYPES.values(), "R_32F R_64F C_32F C_64F R_16F R_16BF R_8I R_32I".split(), strict=True))
NUMBERS: dict[str, Any] = {"int": c.c_int, "unsigned": c.c_uint, "float": c.c_float, "double": c.c_double}
NUMBERS |= {"long": c.c_long, "long long": c.c_long, "cufftHandle_t": c.c_int, "hipfftHandle_t": c.c_int}
GUARD_BYTES = 256
# The calls that some test is for, and those that the running test has made.
CLAIMED: set[tuple[str, str]] = set()
CALLED: set[str] = set()


@functools.cache
def header(library: str) -> tuple[dict[str, tuple[str, str, list[str]]], dict[str, int], set[str]]:
    """The symbol, result and parameters of each call, the constants, and the enums. Names lose their prefixes."""
    headers = {library, library.removesuffix("Lt"), "hip_data_types" if "hip" in library else "cuda_data_types"}
    texts = {name: (ROOT / f"include/keel/api/{name}.h").read_text() for name in headers}
    calls = {}
    for result, name, rest in re.findall(rf"^([\w *]+?) ?\b{library}(\w+)\((.*)\);", texts[library], re.MULTILINE):
        parameters = [re.sub(r"\w+$|const ?", "", it).strip() for it in rest.split(", ") if it not in ("", "void")]
        if "KEEL_ANY_ARGUMENTS" not in rest:
            calls[name.replace("_v2", "")] = library + name, result, parameters
    both = "".join(texts[name] for name in sorted(texts))
    constants = {name: int(value) for name, value in re.findall(r"^ +[A-Z]+_(\w+) = (-?\d+),", both, re.MULTILINE)}
    return calls, constants, set(re.findall(r"typedef enum (\w+)", both))


def each(library: str, pattern: str) -> pytest.MarkDecorator:
    """Repeats a test for each call whose `name` matches. It fails unless it makes that call."""
    names = [name for name in header(library)[0] if re.fullmatch(pattern, name)]
    assert names, pattern
    CLAIMED.update((library, name) for name in names)
    return pytest.mark.parametrize("name", names)


class Scalars(np.ndarray[Any, Any]):
    """They lie where the pointer mode says."""


class OnHost(np.ndarray[Any, Any]):
    pass


def on_host(values: Any, dtype: Any = None) -> Array:
    return np.array(values, dtype).view(OnHost)


def scalars(values: Any, dtype: Any) -> Array:
    return np.array(values, dtype).view(Scalars)


def owner(array: Array) -> Array:
    return owner(array.base) if isinstance(array.base, np.ndarray) else array


# For the owners that `placed` has made, by their identities: the type of the elements, and the bytes between them.
GAPS: dict[int, tuple[np.dtype[Any], Array]] = {}


def placed(values: Array, *steps: int) -> Array:
    """A copy with these steps. All bits around its elements are set, which is NaN, and no call may change them."""
    reaches = [max(size - 1, 0) * step * values.itemsize for size, step in zip(values.shape, steps, strict=True)]
    start, strides = GUARD_BYTES - sum(min(it, 0) for it in reaches), [it * values.itemsize for it in steps]
    memory = np.full(sum(map(abs, reaches)) + 2 * GUARD_BYTES + values.itemsize, 255, np.uint8)
    gaps = np.ones(memory.size, bool)
    np.ndarray((*values.shape, values.itemsize), bool, gaps, start, [*strides, 1])[...] = False
    GAPS[id(memory)] = values.dtype, gaps
    weakref.finalize(memory, GAPS.pop, id(memory))
    array: Array = np.ndarray(values.shape, values.dtype, memory, start, strides)
    array[...] = values
    return array


def padded(values: Array, padding: int = 3) -> Array:
    """A column-major matrix, or a batch of them along the first axis."""
    rows, columns = values.shape[-2:]
    return placed(values, *[(rows + padding) * (columns + 1), 1, rows + padding][-values.ndim :])


def step(array: Array, axis: int = -1) -> int:
    """A vector's increment, or a column-major matrix's leading dimension."""
    return array.strides[axis] // array.itemsize


def random(dtype: Any, *shape: int) -> Array:
    parts = np.random.uniform(-1, 1, (2, *shape))
    kind = np.dtype(dtype).kind
    return np.asarray(parts[0] + 1j * parts[1] if kind == "c" else parts[0] * (127 if kind == "i" else 1)).astype(dtype)


def exact(array: Any) -> Array:
    return np.array(array, complex if np.iscomplexobj(array) else float)


def close(actual: Array, expected: Any, scale: float = 0) -> None:
    """Within a few roundings of the largest expected value, or of `scale`. Integers must be equal."""
    is_integer = actual.dtype.kind in "iu"
    limits: Any = ml_dtypes.finfo
    bound = 0 if is_integer else float(limits(actual.dtype).eps) * (1 if actual.itemsize == 2 else 16)
    scale = max(scale, np.abs(exact(expected)).max(initial=0))
    np.testing.assert_allclose(exact(actual), exact(expected), rtol=0, atol=bound * scale, equal_nan=False)


@functools.cache
def load(build: Path, library: str) -> c.CDLL:
    if not PEER:
        keel = c.CDLL(str(build / "libkeel.so"))
        return keel if "hip" in library else c.CDLL(str(build / f"toolkits/cuda/lib64/lib{library}.so"))
    if library not in ("cudart", "nvJitLink", "cublasLt"):
        for needed in ("nvJitLink", "cublasLt"):
            if any(Path(PEER).glob(f"lib{needed}.so*")):
                load(build, needed)
    return c.CDLL(str(max(Path(PEER).glob(f"lib{library}.so*"))))


class Device:
    """A stream, and a copy of each live array that a call has been given."""

    def __init__(self, build: Path) -> None:
        self.build, self.stream = build, c.c_void_p()
        self.copies: list[tuple[Callable[[], Array | None], int]] = []
        self.call("StreamCreate", c.byref(self.stream))

    def call(self, name: str, *arguments: Any) -> None:
        words = [c.c_size_t(it) if isinstance(it, int) else it for it in arguments]
        status = load(self.build, "cudart")["cuda" + name](*words)
        assert status == 0, f"cuda{name} gave {status}"

    def address(self, array: Array) -> int:
        """That of the element which lies first."""
        memory = owner(array)
        start = next((start for known, start in self.copies if known() is memory), None)
        if start is None:
            self.call("Malloc", c.byref(pointer := c.c_void_p()), max(memory.nbytes, 1))
            self.copies.append((weakref.ref(memory), start := pointer.value or 0))
        return start + np.lib.array_utils.byte_bounds(array)[0] - memory.ctypes.data

    def pointers(self, arrays: Any) -> Array:
        return np.array([self.address(it) for it in arrays], np.uint64)

    def upload(self, as_zeros: bool = False) -> None:
        """Indices, pointers and work spaces always keep their values."""
        for _, start in [it for it in self.copies if it[0]() is None]:
            self.call("Free", start)
        self.copies = [it for it in self.copies if it[0]() is not None]
        for memory, start in self.live():
            dtype = GAPS.get(id(memory), [memory.dtype])[0]
            source = np.zeros_like(memory) if as_zeros and (dtype.kind not in "iu" or dtype == np.int8) else memory
            self.call("Memcpy", start, source.ctypes.data, memory.nbytes, 1)

    def download(self) -> None:
        self.call("StreamSynchronize", self.stream)
        for memory, start in self.live():
            self.call("Memcpy", memory.ctypes.data, start, memory.nbytes, 2)
            if id(memory) in GAPS:
                dtype, gaps = GAPS[id(memory)]
                written = gaps & (memory != 255)
                # NVIDIA's sparse products update 16-bit numbers in pairs, which turns a neighbour into another NaN.
                if PEER and dtype.itemsize == 2:
                    written &= ~np.isnan(memory.view(dtype)).repeat(2)
                assert not written.any(), f"bytes {np.flatnonzero(written)} between {dtype}s are {memory[written]}"

    def forget(self) -> None:
        """A failed test's traceback keeps its arrays alive, and later tests must not see them."""
        self.copies = [(lambda: None, start) for _, start in self.copies]

    def live(self) -> list[tuple[Array, int]]:
        return [(memory, start) for known, start in self.copies if (memory := known()) is not None]

    def replay(self, work: Callable[[], object]) -> None:
        """Captures the work and runs it, both on zeros. Then it runs again, on the arrays' values."""
        graph, executable = c.c_void_p(), c.c_void_p()
        self.upload(as_zeros=True)
        self.call("StreamBeginCapture", self.stream, 0)
        try:
            work()
        finally:
            self.call("StreamEndCapture", self.stream, c.byref(graph))
        self.call("GraphInstantiateWithFlags", c.byref(executable), graph, 0)
        self.call("GraphDestroy", graph)
        for as_zeros in (True, False):
            self.upload(as_zeros)
            self.call("GraphLaunch", executable, self.stream)
            self.call("StreamSynchronize", self.stream)
        self.call("GraphExecDestroy", executable)


@dataclass(frozen=True)
class Way:
    """How a test's calls are made."""

    prefix: str = "cu"
    has_scalars_on_device: bool = False
    is_captured: bool = False
    is_wide: bool = False


WAYS = {"plain": Way(), "wide": Way("cu", True, is_wide=True), "captured": Way("cu", True, True), "hip": Way("hip")}


def ways(*names: str) -> list[str]:
    return [name for name in names if not (PEER and name == "hip")]


class Refused(Exception):
    """Its text is the name of the status."""


class Library:
    """A call takes constants by name, data types as numpy's, and `...` for each result that it is to return.

    An array stands for its copy on the device, and one of numpy's scalars for a pointer to it. `handle` is passed first
    wherever it fits.
    """

    def __init__(self, device: Device, name: str, way: Way) -> None:
        self.device, self.way, self.handle = device, way, 0
        self.calls, self.constants, self.enums = header(way.prefix + name)
        self.code = load(device.build, way.prefix + name)

    def __call__(self, name: str, *arguments: Any) -> Any:
        return self.prepare(name, arguments)()

    def run(self, name: str, *arguments: Any, can_be_captured: bool = True) -> None:
        """Afterwards the arrays hold what the call has left on the device."""
        call = self.prepare(name, arguments)
        if self.way.is_captured and can_be_captured:
            self.device.replay(call)
        else:
            self.device.upload()
            call()
        self.device.download()

    def number(self, value: Any) -> Any:
        value = DATA_TYPES[value] if isinstance(value, np.dtype) else value
        return self.constants[value] if isinstance(value, str) else value

    def c_type(self, name: str) -> Any:
        return c.c_int if name in self.enums else NUMBERS.get(name, c.c_size_t)

    def prepare(self, name: str, arguments: Sequence[Any]) -> Callable[[], Any]:
        symbol, result, types = self.calls.get(name + "_64" * self.way.is_wide, self.calls[name])
        given = [self.handle] * (len(types) > len(arguments)) + list(arguments)
        given = [
            scalars(it, None) if isinstance(it, np.generic) and "*" in kind else it
            for it, kind in zip(given, types, strict=True)
        ]
        words, results = [], []
        for value, kind in zip(given, types, strict=True):
            if value is ...:
                results.append(self.c_type(kind.removesuffix("*").strip())())
                value = c.addressof(results[-1])
            elif isinstance(value, np.ndarray):
                is_on_host = (
                    isinstance(value, OnHost) or isinstance(value, Scalars) and not self.way.has_scalars_on_device
                )
                value = value.ctypes.data if is_on_host else self.device.address(value)
            words.append(self.c_type(kind)(self.number(value)))
        function = self.code[symbol]
        function.restype = c.c_char_p if "char" in result else self.c_type(result)

        def call(kept: object = given) -> Any:
            CALLED.add(name)
            status = function(*words)
            if not result.endswith(("Status_t", "Result_t")):
                return status
            if status != 0:
                text = next(
                    key
                    for key, it in self.constants.items()
                    if it == status and ("STATUS" in key or "fft" in symbol and key[1] != "_")
                )
                if PEER and text.endswith("NOT_SUPPORTED"):
                    pytest.skip(f"NVIDIA's {symbol} does not support this case")
                raise Refused(text)
            return results[0].value if len(results) == 1 else [it.value for it in results]

        return call
