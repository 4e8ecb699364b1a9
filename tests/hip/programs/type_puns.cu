// Memory may be read as another type than it was written as, whatever the flags say.
// flags: -x cuda -fstrict-aliasing
#include "check.h"

__global__ void as_vector(float *values, const int4 *from, int at, float *out) {
    values[at] = 1;
    int4 bits = *from;
    bits.x ^= 1u << 31;
    reinterpret_cast<int4 *>(values)[threadIdx.x] = bits;
    out[0] = values[at];
}

__global__ void as_word(float *values, int at, float *out) {
    float before = values[at];
    reinterpret_cast<unsigned *>(values)[threadIdx.x] = 0x40400000;
    out[1] = values[at] + 0 * before;
}

__global__ void in_private_memory(const float4 *from, float *out) {
    alignas(float4) short parts[8] = {};
    *reinterpret_cast<float4 *>(parts) = *from;
    out[2] = parts[threadIdx.x + 1];
}

__global__ void across_barriers(float *out, const float *pairs, int rounds) {
    __shared__ __align__(8) float tile[4];
    int warp = threadIdx.x / 32;
    float sum = 0;
    for (int round = 0; round < rounds; round++) {
        if (threadIdx.x % 32 == 0) ((long long *)tile)[warp] = ((const long long *)pairs)[2 * round + warp];
        __syncthreads();
        sum += tile[0] + tile[1] + tile[2] + tile[3];
        __syncthreads();
    }
    out[threadIdx.x] = sum;
}

int main() {
    float *values = upload<float>({0, 0, 0, 0, 2, 0, 0, 0}), *out = upload(std::vector<float>(64));
    as_vector<<<1, 1>>>(values, (int4 *)(values + 4), 0, out);
    as_word<<<1, 1>>>(values, 0, out);
    in_private_memory<<<1, 1>>>((float4 *)(values + 4), out);
    EXPECT(download(out, 3) == std::vector<float>({-2, 3, 0x4000}));

    std::vector<float> pairs(32);
    for (int n = 0; n < 32; n++) pairs[n] = n;
    across_barriers<<<1, 64>>>(out, upload(pairs), 8);
    EXPECT(download(out, 64) == std::vector<float>(64, 496));
}
