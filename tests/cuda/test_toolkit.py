"""The toolkits' folders, as build systems and programs find them."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.hip.building import need_compiler, run
from tests.support.child import ROOT

PROJECT = Path(__file__).with_name("project")
RANGES = """#include <cuda_profiler_api.h>
#include <nvtx3/nvToolsExt.h>
__global__ void step() {}
int main() {
    cudaProfilerStart();
    nvtxRangePushA("<all> \\"größe\\"");
    nvtxRangeId_t inner = nvtxRangeStartA("inner");
    step<<<1, 1>>>(), cudaDeviceSynchronize();
    nvtxRangeEnd(inner);
    nvtxRangePop();
    cudaProfilerStop();
}
"""
HIP_PROJECT = """cmake_minimum_required(VERSION 3.21)
project(example CXX)
find_package(hip REQUIRED)
add_executable(example main.cpp)
target_link_libraries(example hip::device)
"""
HIP_PROGRAM = """#include <cstdio>
#include <hip/hip_runtime.h>
__global__ void fill(int *out) { *out = 49; }
int main() {
    int *out;
    hipMallocManaged(&out, 4);
    fill<<<1, 1>>>(out), hipDeviceSynchronize();
    printf("%d\\n", *out);
}
"""


@pytest.fixture
def under(build):
    need_compiler()

    def under(toolkit, *command):
        done = run(build, build / "keel", "run", *([f"--{toolkit}"] if toolkit else []), "--", *command)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return under


def output_alone(program):
    """Without `keel run`."""
    return subprocess.check_output([program], env={"KEEL_DEVICES": os.environ["KEEL_DEVICES"]}, text=True)


@pytest.mark.parametrize("way", ["language", "macros"])
def test_cmake_under_keel_run(under, tmp_path, way):
    under("cuda", "cmake", "-S", PROJECT, "-B", tmp_path, f"-DWAY={way}")
    under("cuda", "cmake", "--build", tmp_path)
    assert output_alone(tmp_path / "example") == "49\n"


@pytest.mark.parametrize("way", ["language", "macros"])
def test_cmake_with_the_toolchain_file(build, under, tmp_path, way):
    toolchain = "--toolchain", ROOT / "cmake/keel.cmake", f"-DKEEL={build}/keel"
    under(None, "cmake", "-S", PROJECT, "-B", tmp_path, f"-DWAY={way}", *toolchain)
    under(None, "cmake", "--build", tmp_path)
    assert output_alone(tmp_path / "example") == "49\n"


def test_meson(under, tmp_path):
    under("cuda", "meson", "setup", tmp_path, PROJECT)
    under("cuda", "meson", "compile", "-C", tmp_path)
    assert under("cuda", tmp_path / "example") == "49\n"


def test_a_makefile(under, tmp_path):
    folder = shutil.copytree(PROJECT, tmp_path / "a project")
    under("cuda", "make", "-C", folder)
    assert output_alone(folder / "example") == "49\n"


def test_cmake_finds_hip(under, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(HIP_PROJECT)
    (tmp_path / "main.cpp").write_text(HIP_PROGRAM)
    under("hip", "cmake", "-S", tmp_path, "-B", tmp_path, "-DCMAKE_CXX_COMPILER=hipcc")
    under("hip", "cmake", "--build", tmp_path)
    assert output_alone(tmp_path / "example") == "49\n"


def test_only_the_option_offers_the_toolkit(build, under):
    toolkit = run(build, build / "keel", "info", "--toolkit").stdout.strip()
    assert under("cuda", "sh", "-c", "command -v nvcc; echo $CUDA_HOME").split("\n")[:2] == [
        f"{toolkit}/bin/nvcc",
        toolkit,
    ]
    assert toolkit not in under(None, "env")


def test_keels_own_driver_library_is_not_taken_for_a_gpu(build):
    def devices(*flags):
        command = build / "keel", "run", *flags, "--", build / "keel", "info", "--json"
        return [it["name"] for it in json.loads(run(build, *command, KEEL_DEVICES="").stdout)]

    assert devices("--cuda") == devices() != []


def test_ranges_show_in_a_trace(build, nvcc, tmp_path):
    (tmp_path / "k.cu").write_text(RANGES)
    nvcc("k.cu")
    assert run(build, build / "keel", "trace", "-o", tmp_path / "trace.json", "--", tmp_path / "a.out").returncode == 0
    events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    spans = {it["name"]: (it["ts"], it["ts"] + it["dur"]) for it in events if it["ph"] == "X"}
    nested = [spans[name] for name in ("profiler", '<all> "größe"', "inner", "step()")]
    starts, ends = zip(*nested, strict=True)
    assert list(starts) == sorted(starts) and list(ends) == sorted(ends, reverse=True)
