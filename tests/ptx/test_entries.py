"""What `keel compile --emit ptx` writes. `python -m tests.ptx` assembles the kernels of all other tests."""

import pytest

from tests.ptx.assembler import assembled
from tests.spirv.making import sample
from tests.support.child import ROOT
from tests.support.opencl import CL3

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


@pytest.mark.parametrize("path", sorted(ROOT.glob("bench/kernels/*.cl")), ids=lambda path: path.stem)
def test_the_benchmarks_kernels(build, path):
    assert ".entry keel_" in assembled(build, path)


def test_spirv(build, tmp_path):
    (tmp_path / "module").write_bytes(sample("groups.cl"))
    assert ".entry keel_k(" in assembled(build, tmp_path / "module")


def test_rare_features_in_one_module(build, tmp_path):
    (tmp_path / "rare.cl").write_text(RARE)
    text = assembled(build, tmp_path / "rare.cl", CL3, "-w")
    assert text.count(".entry keel_") == 6 and ".entry keel_gr$c3$b6$c3$9fe(" in text
