"""Inline PTX that Keel lacks, or that is damaged."""

import subprocess

import pytest

from tests.hip.building import need_compiler, run
from tests.inline_ptx.damage import failure

PROGRAM = """__device__ void step(int *v) {{
    asm volatile("{text}" : "+r"(*v));
}}
__global__ void kernel(int *v) {{ {call}; }}
int main() {{
    int *v;
    cudaMalloc(&v, 4), kernel<<<1, 1>>>(v);
    return cudaDeviceSynchronize() == cudaErrorLaunchFailure ? 7 : 0;
}}
"""


@pytest.fixture
def compile_with(build, tmp_path):
    need_compiler()

    def compile_with(text, call="step(v)"):
        (tmp_path / "k.cu").write_text(PROGRAM.format(text=text, call=call))
        return subprocess.run([build / "keel", "nvcc", "k.cu"], capture_output=True, text=True, cwd=tmp_path)

    return compile_with


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("frobnicate.b32 %0;", ["'frobnicate.b32'", "does not support"]),
        ("elect.sync %0, -1;", ["'elect.sync'", "-arch=sm_80"]),
        ("add.s32 %0, %0;", ["'add.s32'", "operand"]),
        ("add.s64 %0, %0, 1;", ["32 bits, and must have 64"]),
        (r"add.s32 %0, %0, 1;\n bra NOWHERE;", ["line 2 of inline PTX", "NOWHERE"]),
        ("add.s32 %0, %0, 1; }", ["}"]),
    ],
)
def test_an_error_has_its_file_its_line_and_its_cause(compile_with, text, parts):
    done = compile_with(text)
    assert done.returncode == 1 and all(part in done.stderr for part in ["k.cu:2:5: error: ", *parts]), done.stderr


def test_an_instruction_that_no_kernel_reaches_is_no_error(compile_with):
    assert compile_with("frobnicate.b32 %0;", "if (sizeof *v == 8) step(v)").returncode == 0


@pytest.mark.parametrize("instruction", ["trap", "brkpt"])
def test_a_trap_fails_the_launch(build, compile_with, tmp_path, instruction):
    assert compile_with(f"{instruction};").returncode == 0
    assert run(build, tmp_path / "a.out").returncode == 7


@pytest.mark.parametrize("seed", range(4))
def test_damaged_statements(build, tmp_path, seed):
    need_compiler()
    assert failure(build / "keel", seed, tmp_path) is None
