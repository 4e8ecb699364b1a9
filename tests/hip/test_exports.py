"""The runtimes' calls are exported functions, which a program in any language can use."""

import ctypes
import os
import re
from ctypes import POINTER, Structure, byref, c_char_p, c_int, c_size_t, c_uint, c_void_p

from tests.support.child import ROOT, Child

HOST_TO_DEVICE, DEVICE_TO_HOST, DEVICE_TO_DEVICE = 1, 2, 3
MEMCPY_NODE, MEMSET_NODE = 1, 2


class MemsetParams(Structure):
    _fields_ = [
        ("dst", c_void_p),
        ("pitch", c_size_t),
        ("value", c_uint),
        ("elementSize", c_uint),
        ("width", c_size_t),
        ("height", c_size_t),
    ]


class PitchedPtr(Structure):
    _fields_ = [("ptr", c_void_p), ("pitch", c_size_t), ("xsize", c_size_t), ("ysize", c_size_t)]


class Memcpy3DParms(Structure):
    _fields_ = [
        ("srcArray", c_void_p),
        ("srcPos", c_size_t * 3),
        ("srcPtr", PitchedPtr),
        ("dstArray", c_void_p),
        ("dstPos", c_size_t * 3),
        ("dstPtr", PitchedPtr),
        ("extent", c_size_t * 3),
        ("kind", c_int),
    ]


class Cuda:
    """`cuda.Malloc(...)` calls cudaMalloc, and fails unless it succeeds."""

    def __init__(self, path):
        self.library = ctypes.CDLL(str(path))
        self.library.cudaGetErrorString.restype = c_char_p

    def __getattr__(self, name):
        def call(*arguments):
            code = self.library["cuda" + name](*arguments)
            assert code == 0, self.library.cudaGetErrorString(code)

        return call

    def new(self, name, *arguments):
        handle = c_void_p()
        getattr(self, name)(byref(handle), *arguments)
        return handle


def record_and_read_a_graph(path):
    cuda, size = Cuda(path), c_size_t(64)
    first, second = cuda.new("Malloc", size), cuda.new("Malloc", size)
    cuda.Memcpy(first, bytes(range(64)), size, HOST_TO_DEVICE)

    stream, graph = cuda.new("StreamCreate"), c_void_p()
    cuda.StreamBeginCapture(stream, 0)
    cuda.MemsetAsync(second, 200, size, stream)
    cuda.MemcpyAsync(second, first, c_size_t(48), DEVICE_TO_DEVICE, stream)
    cuda.StreamEndCapture(stream, byref(graph))

    nodes, count = (c_void_p * 4)(), c_size_t(4)
    cuda.GraphGetNodes(graph, nodes, byref(count))
    fill_node, copy_node = (c_void_p(node) for node in nodes[: count.value])
    words = MemsetParams(dst=second.value + 60, value=0x01020304, elementSize=4, width=1, height=1)
    last_node = cuda.new("GraphAddMemsetNode", graph, byref(copy_node), c_size_t(1), byref(words))

    kind, fill, copy = c_int(), MemsetParams(), Memcpy3DParms()
    for node, wanted in (fill_node, MEMSET_NODE), (copy_node, MEMCPY_NODE), (last_node, MEMSET_NODE):
        cuda.GraphNodeGetType(node, byref(kind))
        assert kind.value == wanted
    cuda.GraphMemsetNodeGetParams(fill_node, byref(fill))
    assert (fill.dst, fill.value, fill.elementSize, fill.width, fill.height) == (second.value, 200, 1, 64, 1)
    cuda.GraphMemcpyNodeGetParams(copy_node, byref(copy))
    assert (copy.srcPtr.ptr, copy.dstPtr.ptr, list(copy.extent)) == (first.value, second.value, [48, 1, 1])
    assert copy.kind == DEVICE_TO_DEVICE

    cuda.GraphLaunch(cuda.new("GraphInstantiate", graph, c_size_t(0)), stream)
    result = ctypes.create_string_buffer(64)
    cuda.Memcpy(result, second, size, DEVICE_TO_HOST)
    assert result.raw == bytes([*range(48), *[200] * 12, 4, 3, 2, 1])


def test_python_drives_cuda_through_ctypes_alone(build):
    with Child({}) as child:
        child.call(record_and_read_a_graph, build / "libkeel.so")


def use_after_a_fork(path):
    cuda = Cuda(path)
    stream = cuda.new("StreamCreate")
    cuda.MemsetAsync(cuda.new("Malloc", c_size_t(4)), 0, c_size_t(4), stream)
    if (child := os.fork()) == 0:
        is_refused = cuda.library.cudaStreamQuery(stream) == 400
        cell, value = cuda.new("Malloc", c_size_t(4)), c_int()
        cuda.Memset(cell, 1, c_size_t(4))
        cuda.Memcpy(ctypes.cast(byref(value), POINTER(c_int)), cell, c_size_t(4), DEVICE_TO_HOST)
        os._exit(0 if is_refused and value.value == 0x01010101 else 1)
    assert os.waitpid(child, 0)[1] == 0


def test_a_forked_child_gets_a_runtime_of_its_own(build):
    with Child({"KEEL_DEVICES": "cpu"}) as child:
        child.call(use_after_a_fork, build / "libkeel.so")


def exported(path, names):
    library = ctypes.CDLL(str(path))
    return [name for name in names if hasattr(library, name)]


def test_every_call_that_the_headers_declare_is_exported(build):
    names = re.findall(r"^KEEL_FORWARD\([^,]+, (\w+),", (ROOT / "toolkits/forwarders.h").read_text(), re.M)
    with Child({}) as child:
        assert len(names) > 500 and child.call(exported, build / "libkeel.so", names) == names
