"""Explicit SIMD modules, without DPC++. `tests/sycl` has the programs that use the whole API."""

import numpy as np
import pytest

from tests.spirv.making import from_spirv, sample
from tests.support.opencl import same, shared_cl


@pytest.mark.cpu_only("a GPU refuses explicit SIMD")
def test_regions_of_a_long_vector():
    cl = shared_cl()
    data = np.arange(32 * 6, dtype=np.int32) ** 2
    want = data.copy()
    want[::2] += data[1::2]
    same(cl.run(cl.kernel(from_spirv(cl, sample("explicit_simd.spvasm"))), 6, 3, data), want)
