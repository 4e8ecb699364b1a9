"""`keel nvcc` as Makefiles call it."""

import subprocess

import pytest

from tests.hip.building import run

ARCHITECTURE = """#include <cstdio>
__global__ void look(int *out) {
#ifdef __CUDA_ARCH__
    *out = __CUDA_ARCH__;
#endif
}
int main() {
    int *out;
    cudaFuncAttributes kernel;
    cudaMallocManaged(&out, 4), cudaFuncGetAttributes(&kernel, look);
    look<<<1, 1>>>(out), cudaDeviceSynchronize();
    printf("%d %d %d", *out, __CUDA_ARCH_LIST__, 10 * kernel.ptxVersion);
}
"""
CALLER = """#include <cstdio>
extern __device__ int factor;
__device__ int scaled(int);
__global__ void call(int *out) { *out = scaled(6) + factor; }
int main() {
    int *out;
    cudaMallocManaged(&out, 4);
    call<<<1, 1>>>(out), cudaDeviceSynchronize();
    printf("%d", *out);
}
"""
CALLEE = "__device__ int factor = 7;\n__device__ int scaled(int x) { return x * factor; }\n"
SUM = """#include <cstdio>
__global__ void run(float *v) { v[0] = v[0] * v[0] - v[1], v[2] = v[2] / 4; }
int main() {
    float *v;
    cudaMallocManaged(&v, 12);
    v[0] = 1 + 0x1p-13f, v[1] = 1 + 0x1p-12f, v[2] = 0x1p-126f;
    run<<<1, 1>>>(v), cudaDeviceSynchronize();
    printf("%a %a", v[0], v[2]);
}
"""


@pytest.fixture
def output(build, nvcc, tmp_path):
    def output(source, *flags):
        (tmp_path / "k.cu").write_text(source)
        nvcc("k.cu", *flags)
        done = run(build, tmp_path / "a.out")
        assert done.returncode == 0, done.stderr
        return done.stdout

    return output


@pytest.mark.parametrize(
    ("flags", "chosen"),
    [
        ("", 800),
        ("-arch native", 800),
        ("--gpu-architecture=all", 800),
        (
            "-arch sm_61 -gencode=arch=compute_75,code=sm_75 -gencode arch=compute_90,code=sm_90",
            750,
        ),
        ("--generate-code arch=compute_90a,code=sm_90a --generate-code arch=compute_86,code=[sm_86,compute_86]", 860),
    ],
)
def test_the_macros_and_the_attributes_name_one_architecture(output, flags, chosen):
    assert output(ARCHITECTURE, *flags.split()) == f"{chosen} {chosen} {chosen}"


@pytest.mark.parametrize(
    ("flags", "results"),
    [
        ("-fmad=false", "0x0p+0 0x1p-128"),
        ("-Xptxas --fmad=false --ftz true", "0x0p+0 0x0p+0"),
        ("--use_fast_math --fmad false --ftz=false --prec-div=true", "0x0p+0 0x1p-128"),
    ],
)
def test_options_that_change_results_are_honoured(output, flags, results):
    assert output(SUM, *flags.split()) == results


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-m32", "only for 64 bits"),
        ("--optix-ir", "does not have --optix-ir"),
        ("-fPIC", "nvcc has no option -fPIC: -Xcompiler passes one"),
        ("-arch=ampere", "'ampere' is not an architecture"),
        ("--default-stream=both", "must be one of legacy, null, per-thread"),
        ("-ftz=perhaps", "perhaps"),
        ("-optf loop", "nested more than 32 deep"),
        ("missing.o", "there is no file missing.o"),
    ],
)
def test_a_refusal_names_the_option(nvcc, tmp_path, flags, message):
    (tmp_path / "k.cu").write_text("int main() {}")
    (tmp_path / "loop").write_text("--options-file=loop")
    done = nvcc("k.cu", *flags.split(), check=False)
    assert done.returncode != 0 and message in done.stderr and not (tmp_path / "a.out").exists()


def test_relocatable_code_in_an_archive(build, nvcc, tmp_path):
    (tmp_path / "caller.cu").write_text(CALLER)
    (tmp_path / "ядро 1.cu").write_text(CALLEE, encoding="utf-8-sig", newline="\r\n")
    (tmp_path / "flags").write_text(
        '-lib -rdc=true\n"ядро 1.cu" -o libcallee.a\n', encoding="utf-8-sig", newline="\r\n"
    )
    nvcc("--options-file", "flags")
    nvcc("-dc", "caller.cu")
    nvcc("-dlink", "caller.o", "-L.", "-lcallee")
    nvcc("-lcallee", "caller.o", "a_dlink.o", "-L.", "--cudart=shared")
    assert run(build, tmp_path / "a.out").stdout == "49"


def test_a_cpp_file_goes_to_the_hosts_compiler(output, tmp_path):
    (tmp_path / "host.cpp").write_text(
        "#if defined(__clang__) || defined(__CUDACC__) || !defined(__NVCC__)\n#error\n#endif\n"
        "struct float3 { float x, y, z; };\nstatic int max(int a, int b) { return a > b ? a : b; }\n"
        "int larger(int a) { return max(a, int(float3{1, 2, 3}.z)); }\n"
    )
    assert output('#include <cstdio>\nint larger(int);\nint main() { printf("%d", larger(1)); }', "host.cpp") == "3"


def test_dependencies_cover_both_passes(nvcc, tmp_path):
    for name in "host side.h", "device.h":
        (tmp_path / name).touch()
    (tmp_path / "k.cu").write_text('#ifdef __CUDA_ARCH__\n#include "device.h"\n#else\n#include "host side.h"\n#endif\n')
    nvcc("-MMD", "-MT", "target", "-c", "k.cu")
    rule = (tmp_path / "k.d").read_text()
    assert rule.startswith("target") and "device.h" in rule and "host\\ side.h" in rule and "stdlib.h" not in rule


def test_a_projects_own_thrust_comes_first(output, tmp_path):
    (tmp_path / "own/thrust").mkdir(parents=True)
    (tmp_path / "own/thrust/version.h").write_text("#define THRUST_VERSION 7\n")
    source = '#include <cstdio>\n#include <thrust/version.h>\nint main() { printf("%d", THRUST_VERSION); }'
    assert output(source, "-isystem", "own") == "7"


def test_a_diagnostic_has_the_users_own_line_and_column(nvcc, tmp_path):
    (tmp_path / "k.cu").write_text("__global__ void k(int) {}\nint main() { k << <{1, 2}, 3 >> > (unknown); }")
    assert "k.cu:2:36: error: use of undeclared identifier 'unknown'" in nvcc("k.cu", check=False).stderr


def test_a_refused_launch_names_its_kernel_as_the_source_does(output):
    source = """#include <cstdio>
    namespace shapes { template <class T> __global__ void fill(T *) {} }
    int main() { shapes::fill<float><<<1, 4096>>>(nullptr); printf("%s", cudaGetErrorString(cudaGetLastError())); }"""
    assert "shapes::fill<float>" in output(source)


def test_each_shared_library_links_its_own_relocatable_code(build, nvcc, tmp_path):
    (tmp_path / "part.cu").write_text("""__device__ int factor = FACTOR;
    template <class T> __device__ __noinline__ T scaled(T x) { return x * factor + FACTOR; }
    template <class T> __global__ void fill(T *out) { *out = scaled(T(10)); }
    extern "C" __attribute__((visibility("default"))) int NAME() {
        int *out;
        cudaMallocManaged(&out, 4), fill<<<1, 1>>>(out), cudaDeviceSynchronize();
        return *out;
    }""")
    for name, factor in ("two", 2), ("three", 3):
        flags = "-rdc=true", "-shared", "-Xcompiler=-fPIC,-fvisibility=hidden", f"-DNAME={name}", f"-DFACTOR={factor}"
        nvcc(*flags, "part.cu", "-o", f"{name}.so")
    (tmp_path / "main.c").write_text(
        '#include <stdio.h>\nint two(), three();\nint main() { printf("%d %d", two(), three()); }'
    )
    nvcc("main.c", tmp_path / "two.so", tmp_path / "three.so")
    assert run(build, tmp_path / "a.out").stdout == "22 33"


@pytest.mark.parametrize("parameter", ["long double", "Holder", "const Holder *"])
def test_a_long_double_cannot_pass_to_a_kernel(nvcc, tmp_path, parameter):
    (tmp_path / "k.cu").write_text(f"struct Holder {{ long double x[2]; }};\n__global__ void k({parameter} given) {{}}")
    said = nvcc("-c", "k.cu", check=False).stderr
    assert "k.cu:2:" in said and "16 bytes on the host and 8 in a kernel" in said


def test_a_build_system_asks_the_hosts_compiler_for_its_version(build, tmp_path):
    flags = "-dumpfullversion -dumpversion"
    asked = subprocess.check_output([build / "keel", "nvcc", ".c", "-Xcompiler", flags], cwd=tmp_path)
    assert asked == subprocess.check_output(["g++", *flags.split()])
