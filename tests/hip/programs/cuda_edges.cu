// The edges of atomics, intrinsics and halves are as CUDA's documentation has them.
#include <climits>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "values.h"

__device__ unsigned words[4] = {5, 0, 12, 1};

__global__ void edges(Checks checks) {
    float zero = checks.zero, nan = checks.opaque(NAN);
    atomicInc(words, 3), atomicDec(words + 1, 9), atomicDec(words + 2, 9), atomicSub(words + 3, 2);
    SAME(words[0], 0);
    SAME(words[1], 9);
    SAME(words[2], 9);
    SAME(words[3], UINT_MAX);
    SAME(__float2int_rn(2.5f + zero), 2);
    SAME(__saturatef(nan), 0);
    SAME(__byte_perm(0x03020100, 0x07060504, checks.opaque(0x7531)), 0x07050301);
    SAME(__mul24(checks.opaque(0x800000), 2), -0x1000000);
    SAME(__expf(-1 / zero), 0);
    SAME(__logf(zero), -INFINITY);
    SAME(__expf(200 + zero), INFINITY);
    SAME(__fdividef(1, 0x1.8p126f + zero), 0);
    SAME(fminf(nan, 2), 2);
    SAME(__powf(zero, 2 + zero), 0);
    CLOSE(__powf(2 + zero, zero), 1, 1e-6);
    SAME(__sinf(1e6f + zero) <= 1, true);
    SAME(__half_as_ushort(__hmax(__float2half(-zero), __float2half(zero))), 0);
    SAME(__half_as_ushort(__hmin(__float2half(zero), __float2half(-zero))), 0x8000);
    SAME(__half2float(__float2half_rz(1e10f + zero)), 65504);
    SAME(__bfloat162float(__float2bfloat16(257 + zero)), 256);
    SAME(__floats2half2_rn(1 + zero, 2) != __floats2half2_rn(1, 3), false);
    SAME((int)__float2half(1 / zero), INT_MAX);
}

int main() {
    check_on_device(edges);
    return failures != 0;
}
