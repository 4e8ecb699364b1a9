"""Hosts one driver. Reads pickled (method, args) requests and answers (result, error)."""

import ctypes
import os
import pickle
import sys
import time
from typing import Any

# The driver is loaded before numpy, so that one that ships its own libstdc++ gets it.
ctypes.CDLL(sys.argv[1])

import numpy as np
import pyopencl as cl

from case import Argument, Array, Image, Launch, Out


class Host:
    def __init__(self, device_kind: str) -> None:
        kind = getattr(cl.device_type, device_kind.upper())
        devices = [d for p in cl.get_platforms() for d in p.get_devices() if d.type & kind]
        if not devices:
            sys.exit(f"the driver has no {device_kind} device")
        self.device = devices[0]
        self.context = cl.Context([self.device])
        self.queue = cl.CommandQueue(self.context)

    def describe(self) -> str:
        return f"{self.device.name}, {self.device.version}, driver {self.device.driver_version}"

    def load_kernels(self, source: str, options: str, launches: list[Launch], outs: list[Out]) -> None:
        program = cl.Program(self.context, source).build(options)
        self.memory: dict[int, Any] = {}
        steps = []
        for launch in launches:
            kernel = cl.Kernel(program, launch.kernel)
            kernel.set_args(*map(self._argument, launch.args))
            steps.append((kernel, launch.global_size, launch.local_size))
        self.outs = [(out, self.memory[id(out)]) for out in outs]

        def enqueue() -> None:
            for kernel, global_size, local_size in steps:
                cl.enqueue_nd_range_kernel(self.queue, kernel, global_size, local_size)

        self.enqueue = enqueue

    def load_sgemm(self, a: Array, b: Array, out: Out) -> None:
        """CLBlast's row-major out = a @ b on square matrices."""
        sgemm = ctypes.CDLL("libclblast.so.1").CLBlastSgemm
        self.memory = {}
        a_at, b_at, c_at = (ctypes.c_void_p(self._argument(x).int_ptr) for x in (a, b, out))
        self.outs = [(out, self.memory[id(out)])]
        queue = ctypes.c_void_p(self.queue.int_ptr)
        n, zero = ctypes.c_size_t(len(a)), ctypes.c_size_t(0)
        row_major, no_transpose = 101, 111

        def enqueue() -> None:
            status = sgemm(
                row_major,
                no_transpose,
                no_transpose,
                n,
                n,
                n,
                ctypes.c_float(1),
                a_at,
                zero,
                n,
                b_at,
                zero,
                n,
                ctypes.c_float(0),
                c_at,
                zero,
                n,
                ctypes.byref(queue),
                None,
            )
            if status:
                raise RuntimeError(f"CLBlastSgemm returned {status}")

        self.enqueue = enqueue

    def spoil(self) -> None:
        """Overwrites the outputs, so that a result has to be computed to be right."""
        for _, buffer in self.outs:
            cl.enqueue_copy(self.queue, buffer, np.full(buffer.size, 0xFF, np.uint8))
        self.queue.finish()

    def time(self, repeats: int) -> float:
        """Wall-clock seconds per run, over `repeats` runs and one clFinish."""
        start = time.perf_counter()
        for _ in range(repeats):
            self.enqueue()
        self.queue.finish()
        return (time.perf_counter() - start) / repeats

    def warm_up(self, seconds: float) -> None:
        while seconds > 0:
            seconds -= self.time(1)

    def read(self) -> list[Array]:
        results = [np.empty(out.shape, out.dtype) for out, _ in self.outs]
        for result, (_, buffer) in zip(results, self.outs, strict=True):
            cl.enqueue_copy(self.queue, result, buffer)
        return results

    def _argument(self, arg: Argument) -> Any:
        if isinstance(arg, int):
            return np.int32(arg)
        if isinstance(arg, float):
            return np.float32(arg)
        if id(arg) not in self.memory:
            self.memory[id(arg)] = self._allocate(arg)
        return self.memory[id(arg)]

    def _allocate(self, arg: Array | Out | Image) -> Any:
        if isinstance(arg, Out):
            size = int(np.prod(arg.shape)) * np.dtype(arg.dtype).itemsize
            return cl.Buffer(self.context, cl.mem_flags.READ_WRITE, size)
        flags = cl.mem_flags.READ_ONLY | cl.mem_flags.COPY_HOST_PTR
        if isinstance(arg, Image):
            layout = cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.UNORM_INT8)
            height, width, _ = arg.pixels.shape
            return cl.create_image(self.context, flags, layout, (width, height), hostbuf=arg.pixels)
        return cl.Buffer(self.context, flags, hostbuf=np.ascontiguousarray(arg))


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a driver's output must not be mixed into the replies
    host = Host(sys.argv[2])
    requests = os.fdopen(0, "rb")
    while requests.peek(1):
        method, args = pickle.load(requests)
        reply: tuple[object, str | None]
        try:
            reply = getattr(host, method)(*args), None
        except (cl.Error, OSError, RuntimeError) as error:
            lines = str(error).splitlines()  # in a build log, the first error says most
            reply = None, next((line for line in lines if "error:" in line), lines[0])[:300]
        pickle.dump(reply, replies, protocol=5)
        replies.flush()


if __name__ == "__main__":
    main()
