"""Each optimisation fires on its kernel in optimisations.cl, and `keel compile` can show or disable it."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).with_name("optimisations.cl")
EXPECTED = re.findall(r"// expect: (\S+) (\S+)\nkernel void (\w+)", SOURCE.read_text())
STAGES = {"bind", "simplify", "vectorise", "optimise"}


@pytest.fixture
def compile(build):
    def run(*arguments):
        env = os.environ | {"KEEL_TARGET": "avx2", "KEEL_TUNING": "amd", "KEEL_WIDTH": "auto"}
        return subprocess.run([build / "keel", "compile", SOURCE, *arguments], capture_output=True, text=True, env=env)

    return run


@pytest.mark.parametrize(("name", "size", "kernel"), EXPECTED, ids=[kernel for *_, kernel in EXPECTED])
def test_an_optimisation_fires_unless_it_is_disabled(compile, name, size, kernel):
    def fired(*more):
        [explained] = json.loads(compile("--kernel", kernel, "--group-size", size, "--explain", "--json", *more).stdout)
        return {remark["pass"] for remark in explained["remarks"]}

    def code(*more):
        return compile("--kernel", kernel, "--group-size", size, "--print-after", "vectorise", *more).stdout

    assert name in fired()
    assert name not in fired("--disable", name)
    assert code() != code("--disable", name)


def test_every_optimisation_has_a_kernel(compile):
    listed = re.search(r"possible values: (.*)\]", compile("--print-after", "?").stderr)[1]
    assert set(listed.split(", ")) - STAGES == {name for name, *_ in EXPECTED}


def test_the_ir_after_a_pass(compile):
    def after(name):
        return compile("--kernel", "own_row", "--group-size", "64", "--print-after", name).stdout

    assert after("simplify").count("load float") == 1
    assert after("unroll").count("load float") >= 4
    assert "@keel.own_row(" in after("vectorise") and "@keel.own_row(" not in after("strip-mine")


def test_the_chosen_factor_is_among_the_cheapest_candidates(compile):
    [explained] = json.loads(compile("--kernel", "columns", "--explain", "--json").stdout)
    cycles = {each["columns"]: each["cycles"] for each in explained["candidates"] if each["cycles"]}
    chosen = int(explained["remarks"][0]["text"].split()[0])
    assert {1, 8, 16} <= set(cycles) and cycles[chosen] < 1.2 * min(cycles.values())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--explain", "--kernel", "strem"], "no kernel is called strem. The kernels are: narrow, "),
        (["--explain", "--disable", "bind"], "invalid value 'bind'"),
        (["-o", "-", "--disable", "unroll"], "--disable is for the CPU's code"),
        (["-o", "-", "--kernel", "stream"], "a program binary holds all kernels"),
    ],
)
def test_refusals(compile, arguments, cause):
    done = compile(*arguments)
    assert done.returncode != 0 and cause in done.stderr


def test_a_small_function_of_vectors_is_inlined_at_any_number_of_calls(build, tmp_path):
    (tmp_path / "k.cl").write_text(
        "ulong4 turn(ulong4 x, int n) { return rotate(x, (ulong4)(64 - n, 64 - n, 64 - n, 64 - n)) + (x ^ 5) * x; }\n"
        f"kernel void k(global ulong4 *o) {{ ulong4 x = *o; {'x = turn(x, 7); ' * 400} *o = x; }}"
    )
    command = [build / "keel", "compile", tmp_path / "k.cl", "--group-size", "1", "--print-after", "keep-calls"]
    assert "@turn" not in subprocess.check_output(command, text=True)


def test_a_polynomials_coefficients_are_memory_operands(build, tmp_path):
    (tmp_path / "k.cl").write_text(
        "kernel void k(global double *o) { o[get_global_id(0)] = atan(o[get_global_id(0)]); }"
    )
    env = os.environ | {"KEEL_TARGET": "avx2", "KEEL_WIDTH": "8"}
    command = [build / "keel", "compile", tmp_path / "k.cl", "--group-size", "64", "--emit", "asm", "-o", "-"]
    assert len(re.findall(r"vfmadd\w+\s+\S+\(%rip\)", subprocess.check_output(command, text=True, env=env))) >= 20


def test_a_compare_and_exchange_in_scalar_code_has_no_branch(build, tmp_path):
    (tmp_path / "k.cl").write_text(
        "kernel void k(global float *o, int n) { float a = o[0], b = o[n]; if (a > b) o[0] = b, o[n] = a; }"
    )
    command = [build / "keel", "compile", tmp_path / "k.cl", "--group-size", "1", "--emit", "asm", "-o", "-"]
    code = subprocess.check_output(command, text=True, env=os.environ | {"KEEL_WIDTH": "1"})
    assert code.count("cmov") >= 2


def test_the_last_steps_of_a_tree_reduction_have_no_masks(build, tmp_path):
    steps = "".join(f"barrier(CLK_LOCAL_MEM_FENCE); if (i < {n}) s[i] += s[i + {n}];" for n in (32, 16, 8, 4, 2, 1))
    (tmp_path / "k.cl").write_text(
        "kernel void k(global float *o) { local float s[64]; uint i = get_local_id(0); s[i] = o[get_global_id(0)];"
        f"{steps} barrier(CLK_LOCAL_MEM_FENCE); o[get_global_id(0)] = s[0]; }}"
    )
    command = [build / "keel", "compile", tmp_path / "k.cl", "--group-size", "64", "--print-after", "optimise"]
    code = subprocess.check_output(command, text=True, env=os.environ | {"KEEL_TARGET": "avx512", "KEEL_WIDTH": "32"})
    assert "store <4 x float>" in code and "call void @llvm.masked.store" not in code


@pytest.mark.parametrize(("gap", "has_columns"), [("\n", True), (" ", False)])
def test_a_very_long_line_gets_no_columns_since_finding_them_takes_quadratic_time(build, tmp_path, gap, has_columns):
    (tmp_path / "k.cl").write_text(f"kernel void k(global int *o) {{ {f'o[1] = o[0] * 7 + 1;{gap}' * 500} }}")
    code = subprocess.check_output([build / "keel", "compile", tmp_path / "k.cl", "--print-after", "bind"], text=True)
    assert "DILocation(line: " in code and ("column: " in code) == has_columns
