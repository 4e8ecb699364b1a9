"""OpenCL programs that take the preferred multiple of work-group sizes for the size of a warp."""

import numpy as np
import pytest

from tests.support.calls import number
from tests.support.constants import CL
from tests.support.environment import Configuration, targets
from tests.support.opencl import run, same

pytestmark = pytest.mark.cpu_only("the multiple is the CPU's")

SUMS = """kernel void k(global int *o) {
    local int sums[64];
    int own = get_local_id(1) * get_local_size(0) + get_local_id(0), lane = own % 16;
    sums[own] = own * own;
    for (int stride = 8; stride; stride /= 2) if (lane < stride) sums[own] += sums[own + stride];
    if (!lane) o[own / 16] = sums[own]; }"""


@pytest.mark.parametrize("target", targets())
@pytest.mark.parametrize("size", [(64, 1), (32, 2), (8, 8)], ids=str)
def test_a_reduction_with_no_barrier(children, target, size):
    child = children[Configuration(target, forces_candidates=True)]
    for _ in range(2):
        same(child.call(run, SUMS, size, size, np.zeros(4, np.int32)), (np.arange(64) ** 2).reshape(4, 16).sum(1))


def test_groups_may_be_larger_than_a_kernel_is_advised(cl):
    kernel = cl.kernel("kernel void k(global int *o) { o[get_global_id(0)] = get_local_size(0); }")
    queries = CL.KERNEL_WORK_GROUP_SIZE, CL.KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE
    assert [number("clGetKernelWorkGroupInfo", kernel, cl.device, query) for query in queries] == [256, 16]
    cl.run(kernel, 4096, 4096, out := np.zeros(4096, np.int32))
    same(out, np.full(4096, 4096))
