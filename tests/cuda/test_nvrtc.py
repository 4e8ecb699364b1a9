"""NVRTC, which compiles inside keel-compiler."""

import sys
from ctypes import byref, c_char_p, c_void_p

import numpy as np
import pytest

from tests.hip.building import run
from tests.support.child import ROOT
from tests.support.cuda import CudaError, Driver, strings, without_binary

TEMPLATES = """#include "parts/twice.h"
namespace inner { __device__ int offset = 1; }
template <class T, int N> __global__ void fill(T *out) { out[threadIdx.x] = twice(T(N)) + inner::offset + EXTRA; }
"""
HEADERS = {"parts/twice.h": '#include "factor.h"\ntemplate <class T> __device__ T twice(T x) { return FACTOR * x; }'}
HEADERS["factor.h"] = "\ufeff#define FACTOR 2\r\n"
TOOLKIT = """#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <cuda/std/type_traits>
#include <curand_kernel.h>
#include <mma.h>
namespace cg = cooperative_groups;
extern "C" __global__ void k(float *out) {
    static_assert(cuda::std::is_same<decltype(sqrt(1.f)), float>::value, "");
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    float own = __half2float(__hadd(__float2half(threadIdx.x), __float2half(.5f)));
    out[0] = cg::reduce(warp, own, cg::plus<float>()) + __bfloat162float(__float2bfloat16(sqrtf(out[1])));
}
"""
CLIENT = """import sys
from tests.cuda.test_nvrtc import Driver, Program
print(Program(Driver(sys.argv[1]), '#include "value.h"\\nextern "C" __global__ void k(int *out) { *out = VALUE; }')
      .compile("-I" + sys.argv[2]).run("i4", 0))
"""


class Program:
    def __init__(self, driver, source, headers=None):
        headers = headers or {}
        texts, names = strings(list(headers.values())), strings(list(headers))
        self.driver = driver
        self.handle = driver.new("nvrtcCreateProgram", source.encode(), b"k.cu", len(headers), texts, names)

    def compile(self, *options):
        try:
            self.driver.nvrtcCompileProgram(self.handle, len(options), strings(options))
        except CudaError as error:
            raise CudaError(f"{error}\n{self.log()}") from None
        return self

    def log(self):
        return self.driver.output(self.handle, "ProgramLog").decode()

    def lowered(self, expression):
        name = c_char_p()
        self.driver.nvrtcGetLoweredName(self.handle, expression, byref(name))
        return name.value

    def load(self, kind="CUBIN"):
        return self.driver.new("cuModuleLoadData", self.driver.output(self.handle, kind))

    def run(self, dtype, *values, threads=1, module=None, name="k"):
        cells = np.array(values, dtype)
        self.driver.run(module or self.load(), name, [1], [threads], cells)
        return cells.tolist()


@pytest.fixture
def driver(build):
    return Driver(build / "libkeel.so")


def test_headers_options_and_name_expressions(driver):
    program = Program(driver, TEMPLATES, HEADERS)
    for expression in b"fill<double, 3>", b"&inner::offset":
        driver.nvrtcAddNameExpression(program.handle, expression)
    with pytest.raises(CudaError, match="NO_LOWERED_NAMES_BEFORE_COMPILATION"):
        program.lowered(b"&inner::offset")
    program.compile("-DEXTRA=100", "--gpu-architecture=compute_70", "-std=c++17", "-lineinfo")
    assert program.lowered(b"fill<double, 3>") == b"_Z4fillIdLi3EEvPT_" and program.log() == "\0"
    with pytest.raises(CudaError, match="NAME_EXPRESSION_NOT_VALID"):
        program.lowered(b"fill<int, 3>")
    text = without_binary(driver.output(program.handle, "PTX").decode())
    for module in program.load("CUBIN"), program.load("PTX"), driver.new("cuModuleLoadData", text.encode()):
        driver.cuMemsetD32_v2(
            driver.new("cuModuleGetGlobal_v2", None, module, program.lowered(b"&inner::offset")), 20, 1
        )
        assert program.run("f8", 0, module=module, name="_Z4fillIdLi3EEvPT_") == [126]


@pytest.mark.parametrize(
    ("options", "results"),
    [
        ("--fmad=false", [0, 2**-128, 800]),
        ("-fmad=false --ftz=true -arch=sm_61", [0, 0, 610]),
        ("--use_fast_math --fmad=false --ftz=false --prec-div=true", [0, 2**-128, 800]),
    ],
)
def test_options_that_change_results_are_honoured(driver, options, results):
    source = (
        'extern "C" __global__ void k(float *v) { v[0] = v[0] * v[0] - v[1], v[1] = v[2] / 4, v[2] = __CUDA_ARCH__; }'
    )
    assert Program(driver, source).compile(*options.split()).run("f4", 1 + 2**-13, 1 + 2**-12, 2**-126) == results


def test_functions_may_be_the_devices_by_default(driver):
    source = 'int one() { return 1; }\nextern "C" __global__ void k(int *out) { *out = one(); }'
    assert Program(driver, source).compile("-default-device").run("i4", 0) == [1]


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("\n__global__ void k() { unknown(); }", [], "ERROR_COMPILATION.*k.cu:2:23: error.*unknown"),
        ('#include "absent.h"', [], "ERROR_COMPILATION.*k.cu:1:10.*absent.h"),
        ("", ["--frobnicate"], "INVALID_OPTION.*--frobnicate"),
        ("", ["-arch=ampere"], "INVALID_OPTION.*ampere"),
        ("", ["-std=c++99"], "INVALID_OPTION.*99"),
    ],
)
def test_the_log_says_what_is_wrong(driver, source, options, message):
    with pytest.raises(CudaError, match=f"(?s){message}"):
        Program(driver, source).compile(*options)


def test_the_toolkits_headers(driver):
    assert Program(driver, TOOLKIT).compile().run("f4", 0, 9, threads=32) == [515, 9]


def test_relocatable_programs_link(driver):
    link, image = c_void_p(), c_void_p()
    driver.cuLinkCreate_v2(0, None, None, byref(link))
    caller = '__device__ int seven();\nextern "C" __global__ void k(int *out) { *out = seven(); }'
    for source, kind, number in (caller, "PTX", 1), ("__device__ int seven() { return 7; }", "CUBIN", 0):
        program = Program(driver, source).compile("-rdc=true")
        code = driver.output(program.handle, kind)
        driver.cuLinkAddData_v2(link, number, code, len(code), None, 0, None, None)
    driver.cuLinkComplete(link, byref(image), None)
    assert program.run("i4", 0, module=driver.new("cuModuleLoadData", image)) == [7]


def test_it_needs_no_other_program_and_its_cache_follows_a_header(build, tmp_path):
    def outcome(value):
        (tmp_path / "value.h").write_text(f"#define VALUE {value}\n")
        client = sys.executable, "-c", CLIENT, build / "libkeel.so", tmp_path
        done = run(build, build / "keel", "trace", "-o", tmp_path / "t", "--", *client, PATH="", PYTHONPATH=str(ROOT))
        builds = [line for line in done.stderr.splitlines() if line.startswith("build")]
        return done.stdout, {"from the cache" in line for line in builds}

    assert [outcome(value) for value in (1, 1, 2)] == [("[1]\n", {False}), ("[1]\n", {True}), ("[2]\n", {False})]


@pytest.mark.parametrize("header", ["cuda/barrier", "cuda/pipeline", "cuda/annotated_ptr"])
def test_the_barriers_of_libcudacxx(driver, header):
    source = f"""#include <{header}>
    extern "C" __global__ void k(int *out) {{
        __shared__ cuda::barrier<cuda::thread_scope_block> all;
        if (threadIdx.x == 0) init(&all, 2);
        __syncthreads();
        out[threadIdx.x] = threadIdx.x + 5;
        all.arrive_and_wait();
        out[2 + threadIdx.x] = out[1 - threadIdx.x];
    }}"""
    assert Program(driver, source).compile().run("i4", 0, 0, 0, 0, threads=2) == [5, 6, 6, 5]


def test_a_header_in_the_current_folder_comes_after_one_in_memory(driver, tmp_path, monkeypatch):
    source = '#include "value.h"\nextern "C" __global__ void k(int *out) { *out = VALUE + EXTRA; }'
    for value in 1, 2:
        (folder := tmp_path / str(value)).mkdir()
        (folder / "value.h").write_text(f"#define VALUE {value}\n")
        (folder / "extra.h").write_text("#define EXTRA 10\n")
        monkeypatch.chdir(folder)
        for headers, result in ({}, 10 + value), ({"value.h": "#define VALUE 7"}, 17):
            assert Program(driver, source, headers).compile("--pre-include=extra.h").run("i4", 0) == [result]
