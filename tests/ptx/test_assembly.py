"""NVIDIA's assembler takes Keel's PTX. These tests run nothing, so they need no GPU."""

import importlib.resources
import subprocess

import pytest

from tests.differential.generator.cases import generate
from tests.spirv.making import every_sample, sample
from tests.support.child import ROOT
from tests.support.opencl import CL3

PTXAS = importlib.resources.files("nvidia.cuda_nvcc") / "bin/ptxas"
RARE = """#pragma OPENCL EXTENSION cl_khr_fp16 : enable
global int counter = 3;
int depth(int n) { return n < 2 ? get_global_offset(0) + counter : depth(n - 1) + depth(n - 2); }
int where(int *p) { return (to_local(p) != 0) + 2 * (to_private(p) != 0); }

kernel void recursive(global int *o) { *o = depth(*o); }
kernel void generic_pointers(global int *o, local int *l) {
    int own = 1, *all[] = {l, &own, o};
    *o = where(all[*o]);
}
kernel void trap(global int *o) { if (*o) __builtin_trap(); *o = sub_group_reduce_add(1); }
kernel void größe(global half *h, global double *d) { *h = sin(*h) + (half)*d; *d = pow(*d, 2.5) + lgamma(*d); }
kernel void atomics(global atomic_float *f, local atomic_long *l) {
    atomic_fetch_min_explicit(f, 2.0f, memory_order_release, memory_scope_work_group);
    atomic_store(l, atomic_fetch_add(f, 1.0f));
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_sub_group);
}
kernel void image(write_only image3d_t to, read_only image2d_t from, sampler_t how) {
    write_imagef(to, (int4)(get_global_id(0)), read_imagef(from, how, (float2)(0.5f)));
}"""


@pytest.fixture
def assembled(build, tmp_path):
    """Gives the PTX, once it has been assembled."""

    def assemble(source):
        (tmp_path / "source").write_bytes(source)
        compile = [build / "keel", "compile", "source", "--emit", "ptx", "-o", "out.ptx", "--", CL3, "-w"]
        subprocess.run(compile, cwd=tmp_path, check=True)
        subprocess.run([PTXAS, "-arch", "sm_90", "-O1", "out.ptx"], cwd=tmp_path, check=True)
        return (tmp_path / "out.ptx").read_text()

    return assemble


@pytest.mark.parametrize("path", sorted(ROOT.glob("bench/kernels/*.cl")), ids=lambda path: path.stem)
def test_the_benchmarks_kernels(assembled, path):
    assert ".entry keel_" in assembled(path.read_bytes())


@pytest.mark.parametrize("name", [name for name in every_sample() if name != "import.spvasm"])
def test_spirv(assembled, name):
    assert ".entry keel_k(" in assembled(sample(name))


@pytest.mark.parametrize("seed", range(8))
def test_generated_kernels(assembled, seed):
    assert ".entry keel_k(" in assembled(generate(seed)[1].source.encode())


def test_rare_features_in_one_module(assembled):
    text = assembled(RARE.encode())
    assert text.count(".entry keel_") == 6 and ".entry keel_gr$c3$b6$c3$9fe(" in text
