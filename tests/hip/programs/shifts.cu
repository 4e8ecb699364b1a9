// A shift by the width or more shifts every bit out, as on NVIDIA's GPUs, so (1u << n) - 1 is a full mask for n = 32.
// flags: -x cuda -w
#include <iostream>

#include "each.h"

using namespace std;

const std::vector<long long> counts = {0, 1, 15, 16, 31, 32, 33, 63, 64, 65, 255, 256, 257, 65537, -1, (1ll << 32) + 1};

// One bit at a time. Only the low 32 bits of a count matter.
template <class T> T stepped(T value, long long count, bool is_left) {
    for (unsigned n = 0; n < unsigned(count) && n < 64; n++)
        value = is_left ? T(std::make_unsigned_t<T>(value) << 1) : T(value >> 1);
    return value;
}

template <class T> __global__ void by_argument(const T *values, long long count, T *out) {
    out[threadIdx.x] = values[threadIdx.x] << count;
    out[64 + threadIdx.x] = values[threadIdx.x] >> count;
}

template <class T> void check() {
    const T value = T(0x8765432187654321);
    std::vector<T> left = each<T>(counts, [=] __device__(long long count) { return value << count; });
    std::vector<T> right = each<T>(counts, [=] __device__(long long count) { return value >> count; });
    T *values = upload(std::vector<T>(64, value)), *out = upload(std::vector<T>(128));
    for (size_t n = 0; n < counts.size(); n++) {
        EXPECT(left[n] == stepped(value, counts[n], true) && right[n] == stepped(value, counts[n], false));
        by_argument<<<1, 64>>>(values, counts[n], out);
        std::vector<T> got = download(out, 128);
        EXPECT(got[63] == left[n] && got[127] == right[n]);
    }
}

#define ROTATED(x, n) ((x) << (n) | (x) >> (32 - (n)))
#define MASK(bits) ((1u << (bits)) - 1)
template <int bits> __device__ unsigned mask() { return (1u << bits) - 1; }

__constant__ unsigned table[] = {MASK(31), MASK(32)};
#define UNROLLING 2

__global__ void constants(unsigned value, unsigned *out) {
    const int bits = 32;
    const unsigned named = (1u << bits) - 1;
    out[0] = MASK(32), out[1] = mask<32>(), out[2] = mask<5>(), out[3] = named;
    out[4] = -8 >> 40, out[5] = 8 << 2 >> 40 << 1, out[6] = value << 32, out[7] = (1ull << 64) - 1 >> 33;
    out[8] = value, out[8] >>= 32;
    out[9] = __funnelshift_lc(0x1234u, 0xabcdu, value);
#pragma unroll UNROLLING
    for (int n = 0; n < 2; n++) out[10 + n] = table[n];
}

int main() {
    check<int>(), check<unsigned>(), check<long long>(), check<unsigned long long>(), check<unsigned short>();

    std::vector<unsigned> masks = each<unsigned>(counts, [] __device__(int n) { return MASK(n); });
    std::vector<unsigned> rotated = each<unsigned>(counts, [] __device__(int n) { return ROTATED(0x87654321u, n); });
    for (size_t n = 0; n < counts.size(); n++) {
        EXPECT(masks[n] == stepped(1u, counts[n], true) - 1);
        EXPECT(rotated[n] == __builtin_rotateleft32(0x87654321u, counts[n]));
    }

    std::vector<unsigned> want = {~0u, ~0u, 31, ~0u, ~0u, 0, 0, ~0u >> 1, 0, 0x1234, ~0u >> 1, ~0u};
    unsigned *out = upload(std::vector<unsigned>(want.size(), 7));
    constants<<<1, 1>>>(37, out);
    EXPECT(download(out, want.size()) == want);
}
