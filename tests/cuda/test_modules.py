"""Modules of PTX, the files that `keel nvcc` writes for `cuModuleLoad`, and the tools on programs that load them."""

import json
import math
import subprocess
import sys
from ctypes import Structure, byref, c_byte, c_double, c_float, c_int, c_short, c_size_t, c_void_p
from pathlib import Path

import numpy as np
import pytest

from tests.hip.building import run
from tests.support.child import ROOT
from tests.support.cuda import CudaError, Driver, without_binary

WRITTEN = Path(__file__).with_name("modules") / "written.ptx"
HEAD = ".version 7.0\n.target sm_70\n.address_size 64\n"
SOURCE = """#include <cooperative_groups.h>
__constant__ int offsets[2] = {100, 200};
__device__ int launches = 5;
__device__ __noinline__ int square(int x) { return x * x; }
extern "C" __global__ void turn(int *out) {
    __shared__ int fixed[64];
    extern __shared__ int dynamic[];
    int t = threadIdx.x;
    fixed[t] = square(t), dynamic[t] = offsets[t % 2];
    cooperative_groups::this_thread_block().sync();
    out[t] = fixed[63 - t] + dynamic[t ^ 1] + __shfl_xor_sync(~0u, t, 2) + launches;
    if (t == 0) printf("%s %d", "seen", launches);
}
"""
CLIENT = """import sys, numpy
from tests.support.cuda import Driver
driver = Driver(sys.argv[1])
module = driver.new("cuModuleLoad", sys.argv[2].encode())
driver.run(module, "lines", [1], [int(sys.argv[3])], numpy.zeros(8, "i4"))
"""


class Both(Structure):
    _fields_ = [("small", c_short), ("real", c_double)]


@pytest.fixture
def driver(build):
    return Driver(build / "libkeel.so")


def stored(driver, module, name, threads, count, *before, dtype="i4", shared=0):
    out = np.zeros(count, dtype)
    driver.run(module, name, [1], [threads], *before, out, shared=shared)
    return out.tolist()


@pytest.fixture
def written(driver):
    return driver.new("cuModuleLoad", bytes(WRITTEN))


def test_functions(driver, written):
    rows = ([17 % (t + 1), 17 // (t + 1), -t if t % 2 else math.factorial(t), 7 + t % 2] for t in range(11))
    assert stored(driver, written, "functions", 11, (11, 4)) == list(rows)


def test_a_multiply_add_without_a_rounding_as_early_ptx_has_it(driver):
    text = """.version 1.4
    .target sm_20
    .entry early(.param .f32 x, .param .u64 out) {
        .reg .f32 f<2>; .reg .u64 p;
        ld.param.f32 f0, [x]; ld.param.u64 p, [out];
        mad.f32 f1, f0, f0, 0fBF800000;
        st.global.f32 [p], f1;
        exit;
    }"""
    module = driver.new("cuModuleLoadData", text.encode())
    assert stored(driver, module, "early", 1, 1, c_float(1 + 2**-12), dtype="f4") == [2**-11 + 2**-24]


def test_static_variables_are_written_by_name(driver, nvcc, tmp_path):
    (tmp_path / "static.cu").write_text("""static __constant__ int factor; static __device__ int addend;
    extern "C" __global__ void k(int *out) { *out = 10 * factor + addend; }""")
    nvcc("--cubin", "static.cu")
    module = driver.new("cuModuleLoad", bytes(tmp_path / "static.cubin"))
    for name, value in (b"factor", 4), (b"addend", 2):
        address = c_size_t()
        driver.cuModuleGetGlobal_v2(byref(address), None, module, name)
        driver.cuMemsetD32_v2(address, value, c_size_t(1))
    assert stored(driver, module, "k", 1, 1) == [42]


def test_variables(driver, written):
    assert [stored(driver, written, "variables", 1, 4) for _ in range(2)] == [[-20, -2, 8, 0], [-20, -2, 8, 1]]


def test_parameters(driver, written):
    given = c_byte(-3), Both(-200, 0.25), c_float(4000.5)
    assert stored(driver, written, "parameters", 1, 1, *given, dtype="f8") == [3797.75]


def test_state_spaces(driver, written):
    assert stored(driver, written, "spaces", 64, 64, shared=256) == [101 * (63 - t) + t for t in range(64)]
    with pytest.raises(CudaError, match="INVALID_VALUE"):
        stored(driver, written, "spaces", 65, 65, shared=260)


def test_keel_compile_reads_a_file_from_windows(build, driver, tmp_path, capfd):
    source, binary = tmp_path / "ядро 1.ptx", tmp_path / "k.bin"
    source.write_text(WRITTEN.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert run(build, build / "keel", "compile", source, "-o", binary).returncode == 0
    assert stored(driver, driver.new("cuModuleLoad", bytes(binary)), "lines", 3, 3) == [0, 1, 2]
    driver.library.fflush(None)
    assert capfd.readouterr().out == "-7 2.5\n"


@pytest.mark.cpu_only("it is about the vectoriser")
def test_addresses_stay_consecutive_through_a_call(build, tmp_path):
    (tmp_path / "k.ptx").write_text(
        HEAD
        + """.func clear(.reg .u64 cells, .reg .s32 first) {
            .reg .s32 i;
            .reg .u64 at;
            mov.u32 i, %tid.x;
            add.s32 i, i, first;
            mad.wide.s32 at, i, 4, cells;
            st.global.u32 [at], 0;
        }
        .entry k(.param .u64 cells, .param .s32 first) {
            .reg .s32 i;
            .reg .u64 at;
            ld.param.u64 at, [cells];
            ld.param.s32 i, [first];
            call clear, (at, i);
        }"""
    )
    said = run(build, build / "keel", "compile", tmp_path / "k.ptx", "--explain").stdout
    assert "k.ptx:10: a vector store" in said and "scatter" not in said


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD + ".entry k() {\n bra nowhere; }", ":5: error.*nowhere"),
        (HEAD + ".entry k() { mov.u32 r, 1; }", ":4: error.*'r'"),
        (HEAD + ".entry k() {}\n.entry k() {}", ":5: error: 'k' is defined twice"),
        (HEAD + ".entry k() {", ":4: error"),
        (HEAD + ".func f(.reg .u32 x) {}\n.entry k() { call f; }", ":5: error.*do not match"),
        (HEAD + ".extern .func f();\n.entry k() { call f; }", "'f'"),
        (HEAD + ".global .u8 few[1] = {1, 2};", ":4: error"),
        (HEAD.replace("64", "32"), ":3: error.*64"),
    ],
)
def test_a_damaged_module_is_refused_with_its_line(driver, text, message):
    with pytest.raises(CudaError, match=f"(?s)CUDA_ERROR_INVALID_PTX.*{message}"):
        driver.new("cuModuleLoadData", text.encode())


@pytest.mark.parametrize("kind", ["ptx", "cubin", "fatbin"])
def test_nvcc_writes_what_a_load_takes(driver, nvcc, tmp_path, capfd, kind):
    (tmp_path / "k.cu").write_text(SOURCE)
    nvcc(f"--{kind}", "k.cu")
    path = tmp_path / f"k.{kind}"
    modules = [driver.new("cuModuleLoad", bytes(path)), driver.new("cuModuleLoadFatBinary", path.read_bytes())]
    if kind == "ptx":
        modules.append(driver.new("cuModuleLoadData", without_binary(path.read_text()).encode()))
    for module in modules:
        driver.cuMemsetD32_v2(driver.new("cuModuleGetGlobal_v2", None, module, b"launches"), 7, 1)
        driver.cuMemsetD32_v2(driver.new("cuModuleGetGlobal_v2", None, module, b"offsets"), 300, 1)
        wanted = [(63 - t) ** 2 + (200, 300)[t % 2] + (t ^ 2) + 7 for t in range(64)]
        assert stored(driver, module, "turn", 64, 64, shared=256) == wanted
        driver.library.fflush(None)
        assert capfd.readouterr().out == "seen 7"


def test_a_link_takes_ptx_an_object_and_a_library(driver, nvcc, tmp_path):
    (tmp_path / "k.cu").write_text(
        '__device__ int six(), seven();\nextern "C" __global__ void k(int *out) { *out = six() * seven(); }'
    )
    for name, value in ("six", 6), ("seven", 7):
        (tmp_path / f"{name}.cu").write_text(f"__device__ int {name}() {{ return {value}; }}")
    nvcc("-rdc=true", "--ptx", "k.cu"), nvcc("-dc", "six.cu"), nvcc("-rdc=true", "-lib", "seven.cu", "-o", "seven.a")
    link, image = c_void_p(), c_void_p()
    driver.cuLinkCreate_v2(0, None, None, byref(link))
    for kind, name in (1, "k.ptx"), (3, "six.o"), (4, "seven.a"):
        driver.cuLinkAddFile_v2(link, kind, bytes(tmp_path / name), 0, None, None)
    driver.cuLinkComplete(link, byref(image), None)
    assert stored(driver, driver.new("cuModuleLoadData", image), "k", 1, 1) == [42]


def test_edited_ptx_is_read_in_place_of_its_binary(driver, nvcc, tmp_path):
    (tmp_path / "k.cu").write_text('extern "C" __global__ void k(int *out) { *out = 123456; }')
    nvcc("-ptx", "k.cu")
    edited = (tmp_path / "k.ptx").read_bytes().replace(b"123456", b"654321")
    assert stored(driver, driver.new("cuModuleLoadData", edited), "k", 1, 1) == [654321]


@pytest.fixture
def tool(build):
    def tool(*words, threads=8):
        client = sys.executable, "-c", CLIENT, "libcuda.so.1", WRITTEN, str(threads)
        return run(build, build / "keel", *words, "--cuda", "--", *client, PYTHONPATH=str(ROOT))

    return tool


@pytest.mark.cpu_only("kernels are checked on the CPU")
def test_check_gives_the_line_that_the_ptx_names(tool):
    assert tool("check").returncode == 0
    done = tool("check", threads=9)
    assert done.returncode != 0 and "größe.cu:41" in done.stderr


def test_trace_shows_the_drivers_calls(tool, tmp_path):
    assert tool("trace", "-o", tmp_path / "trace.json").returncode == 0
    names = {it["name"] for it in json.loads((tmp_path / "trace.json").read_text())["traceEvents"]}
    assert {"cuModuleLoad", "cuLaunchKernel", "lines"} <= names


def test_a_captured_launch_replays(build, tool, tmp_path):
    done = tool("capture", "--kernel", "lines", "-o", tmp_path / "lines.recording")
    assert done.returncode == 0, done.stderr
    done = run(build, build / "keel", "replay", tmp_path / "lines.recording")
    assert done.returncode == 0 and "-7 2.5" in done.stdout, done.stderr


def test_copies_of_vectors_and_fills_of_private_arrays_are_vectorised(build, driver, nvcc, tmp_path):
    (tmp_path / "moves.cu").write_text("""__device__ int4 load(const int *from) { return *(const int4 *)from; }
    __device__ void store(int *to, int4 value) { *(int4 *)to = value; }
    extern "C" __global__ void k(int n, int *out) {
        int own[64] = {}, *row = out + 8 * threadIdx.x;
        for (int i = 0; i < n; i++) own[i * 5 % 64] += threadIdx.x + i;
        row[0] = own[n], row[3] = own[n + 1];
        __syncthreads();
        store(row + n - 1, load(row));
    }""")
    nvcc("--cubin", "moves.cu")
    module = driver.new("cuModuleLoad", bytes(tmp_path / "moves.cubin"))
    assert stored(driver, module, "k", 64, (64, 8), c_int(5)) == [[t + 1, 0, 0, 0] * 2 for t in range(64)]
    command = [build / "keel", "compile", "--explain", "--group-size", "64", tmp_path / "moves.cubin"]
    explanation = subprocess.check_output(command, text=True)
    assert "work-items at a time" in explanation and "is repeated for each work-item" not in explanation


def linked(driver, *texts):
    link, image = c_void_p(), c_void_p()
    driver.cuLinkCreate_v2(0, None, None, byref(link))
    for text in texts:
        driver.cuLinkAddData_v2(link, 1, (HEAD + text).encode(), len(HEAD + text) + 1, None, 0, None, None)
    driver.cuLinkComplete(link, byref(image), None)
    return driver.new("cuModuleLoadData", image)


def test_a_link_prefers_a_strong_function_and_the_largest_common_variable(driver):
    weak = """.weak .func (.reg .b32 r) f() { mov.u32 r, 10; }
    .common .global .u32 v[1];
    .visible .entry k(.param .u64 o) {
        .reg .b64 d; .reg .b32 r; ld.param.u64 d, [o]; call (r), f, (); st.u32 [d], r;
    }"""
    strong = ".visible .func (.reg .b32 r) f() { mov.u32 r, 20; }\n.common .global .u32 v[99];"
    for texts, result, size in ([weak], 10, 4), ([weak, strong], 20, 396), ([strong, weak], 20, 396):
        module, found = linked(driver, *texts), c_size_t()
        driver.cuModuleGetGlobal_v2(None, byref(found), module, b"v")
        assert (stored(driver, module, "k", 1, 1), found.value) == ([result], size)


@pytest.mark.parametrize(
    "rebase",
    [
        "sub.u64 d5, d5, d3; add.u64 d5, d4, d5;",
        "add.u64 d5, d5, d4; sub.u64 d5, d5, d3;",
        "sub.u64 d4, d4, d3; add.u64 d5, d5, d4;",
    ],
)
def test_an_address_moves_to_another_array_by_bases_from_memory(driver, rebase):
    text = f""".entry k(.param .u64 o) {{
        .reg .b64 d<6>; .reg .b32 r; .local .align 4 .b8 a[16]; .local .align 4 .b8 b[16];
        ld.param.u64 d0, [o]; cvta.local.u64 d1, a; cvta.local.u64 d2, b;
        st.volatile.u64 [d0+16], d1; st.volatile.u64 [d0+24], d2;
        ld.volatile.u64 d3, [d0+16]; ld.volatile.u64 d4, [d0+24];
        add.u64 d5, d1, 4; {rebase}
        st.u32 [d2+4], 1; st.u32 [d5], 7; ld.u32 r, [d2+4]; st.u32 [d0], r;
    }}"""
    assert stored(driver, driver.new("cuModuleLoadData", (HEAD + text).encode()), "k", 1, 8)[0] == 7


def test_local_addresses_of_32_bits(driver):
    text = """.entry k(.param .u64 o) {
        .local .align 8 .b8 depot[16]; .reg .b64 generic, out; .reg .b32 base, at, t, r<2>;
        mov.b32 base, depot; cvt.u64.u32 generic, base; cvta.local.u64 generic, generic;
        mov.u32 t, %tid.x; st.local.v2.b32 [base], {100, 200}; st.u32 [generic+8], t;
        and.b32 at, t, 1; mad.lo.u32 at, at, 4, base;
        ld.local.u32 r0, [at]; ld.local.u32 r1, [base+8]; add.u32 r0, r0, r1;
        ld.param.u64 out, [o]; mad.wide.u32 out, t, 4, out; st.u32 [out], r0;
    }"""
    module = driver.new("cuModuleLoadData", (HEAD + text).encode())
    assert stored(driver, module, "k", 40, 40) == [100 + 100 * (t % 2) + t for t in range(40)]
