"""`keel hipcc` as Makefiles and CMake call it, and the headers under other compilers."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.hip.building import need_compiler, run
from tests.support.child import ROOT

PROJECT = Path(__file__).with_name("project")
SAMPLES = Path(__file__).with_name("samples")
KERNEL = """#include "factor.h"
__global__ void scale(int *out) { *out = FACTOR * EXTRA; }
extern "C" void launch(int *out) { scale<<<1, 1>>>(out); }
"""
MAIN_IN_C = """#include <cuda_runtime_api.h>
#include <stdio.h>
void launch(int *out);
int main(void) {
    int *out, value;
    cudaMalloc((void **)&out, sizeof value);
    launch(out);
    cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost);
    printf("%d", value);
}
"""


@pytest.fixture
def hipcc(build, tmp_path):
    need_compiler()

    def hipcc(*arguments, check=True):
        done = subprocess.run([build / "keel", "hipcc", *arguments], capture_output=True, text=True, cwd=tmp_path)
        assert not check or (done.returncode, done.stderr) == (0, "")
        return done

    return hipcc


def test_a_makefiles_steps_with_nvccs_flags(hipcc, tmp_path):
    (tmp_path / "some headers").mkdir()
    (tmp_path / "some headers/factor.h").write_text("#define FACTOR 6\n")
    (tmp_path / "ядро 1.cu").write_text(KERNEL, encoding="utf-8-sig", newline="\r\n")
    (tmp_path / "main.c").write_text(MAIN_IN_C)
    nvcc = "-O3 -g -std=c++14 -arch=sm_60 -gencode arch=compute_80,code=sm_80 -lineinfo --use_fast_math -Xptxas -v"
    hipcc(*nvcc.split(), "-Xcompiler", "-fPIC,-Wall", "-I", "some headers", "-DEXTRA=7", "-MD", "-c", "ядро 1.cu")
    assert "some\\ headers/factor.h" in (tmp_path / "ядро 1.d").read_text()
    subprocess.run(["ar", "rc", "libstatic.a", "ядро 1.o"], cwd=tmp_path, check=True)
    hipcc("-shared", "ядро 1.o", "-o", "libshared.so")
    hipcc("main.c", "-L.", "-lstatic", "-lcudart", "--offload-arch=gfx90a")
    hipcc("main.c", "libshared.so", "-Xlinker", "-rpath,$ORIGIN", "-o", "dynamic")
    for name in "a.out", "dynamic":
        assert subprocess.check_output([tmp_path / name], env={"KEEL_DEVICES": os.environ["KEEL_DEVICES"]}) == b"42"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("__device__ int f(int);\n__global__ void k(int *o) { *o = f(1); }", "k.cu:2:34: error: undefined function 'f"),
        ("__global__ void k(int *o) { *o = unknown; }", "k.cu:1:34: error: use of undeclared identifier"),
        ('__global__ void k() { asm volatile("s_waitcnt vmcnt(0)"); }', "k.cu:1:23: error: in inline PTX"),
    ],
)
def test_an_error_names_its_cause_and_leaves_no_object(hipcc, tmp_path, source, message):
    (tmp_path / "k.cu").write_text(source)
    done = hipcc("-c", "k.cu", check=False)
    assert done.returncode == 1 and message in done.stderr and not (tmp_path / "k.o").exists()


def test_the_headers_survive_the_macros_that_programs_define(hipcc, tmp_path):
    headers = ["cuda_bf16.h", "cooperative_groups.h", "cublas_v2.h", "cuComplex.h", "hip/hiprtc.h"]
    (tmp_path / "k.cu").write_text("".join(f"#include <{name}>\n" for name in headers))
    hipcc("-c", "k.cu", *(f"-D{name}=1" for name in [*"ABCDEFGHIJKLMNPRSVWXYZ", "SIZE", "PI", "BITS", "MASK", "DIM"]))


def test_a_cmake_project(build, tmp_path):
    need_compiler()
    folder, toolchain = tmp_path / "a build", ROOT / "cmake/keel.cmake"
    subprocess.run(["cmake", "-S", PROJECT, "-B", folder, "--toolchain", toolchain, f"-DKEEL={build}/keel"], check=True)
    subprocess.run(["cmake", "--build", folder], check=True)
    assert run(build, folder / "example").stdout == "36 100\n"


@pytest.mark.parametrize("compiler", ["cc -x c -std=c11", "c++ -x c++ -std=c++11"])
def test_the_hosts_own_compiler_takes_the_headers(compiler):
    names = "cublasLt.h cuComplex.h cufft.h curand.h cusparse.h nvrtc.h hip/hiprtc.h hipblas/hipblas.h"
    source = "".join(f"#include <{name}>\n" for name in names.split())
    command = [*compiler.split(), "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-I", ROOT / "include", "-"]
    subprocess.run(command, input=source, text=True, check=True)


def test_a_program_says_where_it_has_looked_for_keel(build, hipcc, tmp_path):
    (tmp_path / "k.cu").write_text("int main() { return cudaFree(0); }")
    hipcc("k.cu")
    program = tmp_path / "a.out"
    program.write_bytes(program.read_bytes().replace(b"/libkeel.so", b"/libgone.so"))
    done = run(build, program, LD_LIBRARY_PATH="", KEEL_LIBRARY="")
    assert done.returncode == 127 and "This program needs Keel" in done.stderr


def test_a_module_of_the_first_release_loads(build, hipcc, tmp_path):
    """It samples a texture and allocates, so it has the first release's descriptor and heap compiled in."""
    hipcc(SAMPLES / "load_module.hip")
    assert run(build, tmp_path / "a.out", SAMPLES / "module-1.co").stdout == "20 30 40 50\n"


def test_cuda_names_are_free_of_hips(hipcc, tmp_path):
    """Portable programs define HIP's names as CUDA's, or the other way round."""
    source = (
        "typedef cudaError_t hipError_t; int hipMalloc, hipSuccess;\n#include <cuda_fp16.h>\n#include <cublas_v2.h>"
    )
    (tmp_path / "k.cu").write_text(source)
    hipcc("-c", "k.cu")


LANGUAGE_PROBE = """
#if defined(__HIPCC__) && !defined(__CUDACC__)
const char *answer = "it is HIP";
#elif defined(__CUDACC__) && !defined(__HIPCC__)
const char *answer = "it is CUDA";
#endif
"""


@pytest.mark.parametrize(
    ("start", "flags", "language"),
    [
        ("", "", "CUDA"),
        ("#include <hip/hip_runtime.h>", "", "HIP"),
        ('#include "own header.h"', "", "HIP"),
        ("#ifdef __HIPCC__\n#include <hip/hip_runtime.h>\n#endif", "", "CUDA"),
        ("#ifdef USE_HIP\n#include <hip/hip_fp16.h>\n#endif", "-DUSE_HIP", "HIP"),
        ("// #include <hip/hip_runtime.h>", "", "CUDA"),
        ("", "-x hip", "HIP"),
        ("#include <hip/hip_runtime.h>", "-x cuda", "CUDA"),
    ],
)
def test_a_cu_file_is_hip_only_if_it_includes_a_header_of_hips(hipcc, tmp_path, start, flags, language):
    (tmp_path / "own header.h").write_text('#include "hip/hip_runtime.h"\n')
    (tmp_path / "k.cu").write_text(start + LANGUAGE_PROBE, encoding="utf-8-sig", newline="\r\n")
    assert f"it is {language}" in hipcc(*flags.split(), "-E", "k.cu").stdout
