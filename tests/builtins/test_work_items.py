"""Work-item functions and the functions of the generic address space."""

import numpy as np

from tests.support.opencl import CL3, run, same


def test_positions_in_any_dimension(configured):
    source = """kernel void k(global ulong *out) {
        global ulong *own = out + 43 * get_global_linear_id();
        for (uint d = 0; d < 5; d++) {
            uint dimension = d == 4 ? -1 : d;
            *own++ = get_global_id(dimension);
            *own++ = get_local_id(dimension);
            *own++ = get_group_id(dimension);
            *own++ = get_global_offset(dimension);
            *own++ = get_global_size(dimension);
            *own++ = get_local_size(dimension);
            *own++ = get_enqueued_local_size(dimension);
            *own++ = get_num_groups(dimension);
        }
        *own++ = get_local_linear_id();
        *own++ = get_work_dim();
        *own++ = get_global_size(3) + get_global_id(7);
    }"""
    size, group, offset = (10, 6, 4), (5, 2, 2), (7, 0, 100)
    out = configured.call(run, source, size, group, np.zeros((240, 43), np.uint64), options=CL3, offset=offset)
    ids = np.indices(size[::-1]).reshape(3, -1)[::-1]
    want = []
    for at, whole, part, start in zip(ids, size, group, offset, strict=True):
        want += [at + start, at % part, at // part, start, whole, part, part, whole // part]
    want += [0, 0, 0, 0, 1, 1, 1, 1] * 2 + [ids[0] % 5 + 5 * (ids[1] % 2) + 10 * (ids[2] % 2), 3, 1]
    same(out, np.stack(np.broadcast_arrays(*want), axis=1))


def test_generic_pointers_know_their_address_space(configured):
    source = """
        int describe(float *p) {
            float fraction = modf(2.25f, p);
            vstore2(vload2(0, p).yx, 0, p);
            return (to_global(p) == p) + 2 * (to_local(p) == p) + 4 * (to_private(p) == p)
                 + 8 * (!to_global(p) + !to_local(p) + !to_private(p))
                 + 100 * (get_fence(p) == CLK_LOCAL_MEM_FENCE) + 1000 * (p[1] + 4 * fraction);
        }
        kernel void k(global int *out, global float *memory) {
            local float shared[2 * 48];
            float own[2] = {0, 0};
            size_t i = get_global_id(0);
            float *choices[] = {memory + 2 * i, shared + 2 * i, own};
            out[i] = describe(choices[i % 3]);
        }"""
    out = configured.call(run, source, 48, 48, np.zeros(48, np.int32), np.zeros(96, np.float32), options=CL3)
    same(out, [3017, 3118, 3020] * 16)
