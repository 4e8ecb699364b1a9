"""Runs a kernel set from the PTX that clang's own NVPTX target makes of it, and from its source."""

import argparse
import ctypes
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).parent.parent))

import numpy as np

from case import Argument, Array, Image, Launch, Out
from compare import print_line, print_row, ratio
from driver import Driver, Failure
from groups import Options, kernels
from tests.support import cuda

# The second library gives the IDs and barriers. It comes last, since its maths would need NVIDIA's libdevice.
CLANG = (
    "clang-22 -target nvptx64--nvidiacl -march=sm_70 -Xclang -target-feature -Xclang +ptx70 -O3 -w -S -x cl - -o - "
    "-Xclang -mlink-builtin-bitcode -Xclang /usr/lib/clc/nvptx64--.bc "
    "-Xclang -mlink-builtin-bitcode -Xclang /usr/lib/clc/nvptx64--nvidiacl.bc"
)
USUAL_BLOCK = (256,)
MOST_OVER_SOURCE = 1.25


class FromPtx(Driver):
    """Has the methods of worker.Host, on CUDA's driver API in this process."""

    def __init__(self, options: Options) -> None:
        super().__init__(f"ptx={options.library}", "cpu", str(options.scratch))
        self.api = cuda.Driver(Path(self.library))
        self.memory: dict[int, ctypes.c_void_p] = {}

    def call(self, method: str, *args: Any) -> Any:
        try:
            return getattr(self, method)(*args)
        except cuda.CudaError as error:
            raise Failure(str(error)[:300]) from None

    def load_kernels(self, source: str, options: str, launches: list[Launch], outs: list[Out]) -> None:
        while self.memory:
            self.api.cuMemFree_v2(self.memory.popitem()[1])
        ptx = subprocess.check_output([*CLANG.split(), *options.split()], input=source.encode())
        module, self.outs, self.steps = self.api.new("cuModuleLoadData", ptx), outs, []
        for launch in launches:
            block = launch.local_size or USUAL_BLOCK
            grid = [items // threads for items, threads in zip(launch.global_size, block, strict=True)]
            function = self.api.new("cuModuleGetFunction", module, launch.kernel.encode())
            self.steps.append((function, grid, block, [self._value(it) for it in launch.args]))

    def _value(self, arg: Argument) -> Any:
        if isinstance(arg, int | float):
            return ctypes.c_int(arg) if isinstance(arg, int) else ctypes.c_float(arg)
        if isinstance(arg, Image):
            raise Failure("OpenCL's images have no form in the driver API")
        if id(arg) not in self.memory:
            array = np.zeros(arg.shape, arg.dtype) if isinstance(arg, Out) else np.ascontiguousarray(arg)
            self.memory[id(arg)] = self.api.upload(array)
        return self.memory[id(arg)]

    def spoil(self) -> None:
        for out in self.outs:
            size = ctypes.c_size_t(np.empty(out.shape, out.dtype).nbytes)
            self.api.cuMemsetD8_v2(self.memory[id(out)], 0xFF, size)
        self.api.cuCtxSynchronize()

    def time(self, repeats: int) -> float:
        start = time.perf_counter()
        for step in self.steps * repeats:
            self.api.launch(*step)
        self.api.cuCtxSynchronize()
        return (time.perf_counter() - start) / repeats

    def warm_up(self, seconds: float) -> None:
        while seconds > 0:
            seconds -= self.time(1)

    def read(self) -> list[Array]:
        results = [np.empty(out.shape, out.dtype) for out in self.outs]
        for result, out in zip(results, self.outs, strict=True):
            self.api.download(result, self.memory[id(out)])
        return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", type=Path, metavar="DIR", help="a kernel set, such as bench/kernels")
    parser.add_argument("--library", type=Path, default=Path(__file__).parent.parent / "target/release/libkeel.so")
    parser.add_argument("--only", type=lambda text: set(text.split(",")), default=set(), metavar="A,B")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--warm-up", type=float, default=5, metavar="SECONDS")
    options, losses = parser.parse_args(namespace=Options(seed=1, size=1)), []
    os.environ["KEEL_DEVICES"] = "cpu"
    with tempfile.TemporaryDirectory(prefix="keel-ptx-") as scratch:
        options.scratch = Path(scratch)
        drivers = [FromPtx(options), Driver(f"source={options.library}", "cpu", scratch)]
        names = [driver.name for driver in drivers]
        print_line("", names, "ratio")
        try:
            for row in kernels(drivers, options):
                print_row(row, names)
                if row.failures or (ratio(row, "ptx") or 0) > MOST_OVER_SOURCE:
                    losses.append(row.name)
        finally:
            drivers[1].stop()
    print(f"These fail, or take over {MOST_OVER_SOURCE} of their time from source:", *losses or ["none"])
    return bool(losses)


if __name__ == "__main__":
    sys.exit(main())
