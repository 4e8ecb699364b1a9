// Sequences of inline PTX that NVIDIA's assembler gets wrong, with the values that the ISA gives them.
#include <cmath>

#include "check.h"

__global__ void sequences(unsigned long long *out, float nan, float denormal, unsigned zero) {
    unsigned word;
    unsigned short half;
    asm volatile("{ .reg .f32 size; abs.f32 size, %1; slct.u32.f32 %0, 1, 2, size; }" : "=r"(word) : "f"(nan));
    out[0] = word;
    asm volatile(
        "{ .reg .b32 all; .reg .b16 h; set.eq.u32.u32 all, %1, 0; cvt.rn.f16.u32 h, all; cvt.rpi.s16.f16 %0, h; }"
        : "=h"(half)
        : "r"(zero));
    out[1] = half;
    word = 0;
    for (unsigned n = 0; n <= zero + 2; n++)
        asm volatile("{ .reg .pred p; setp.ge.ftz.f32 p, %1, 0f00000000; @p add.u32 %0, %0, 1; }"
                     : "+r"(word)
                     : "f"(denormal));
    out[2] = word;
    asm volatile("{ .reg .b32 one; cnot.b32 one, %1; shl.b16 %0, 0x7F, one; }" : "=h"(half) : "r"(zero));
    out[3] = half;
    asm volatile("set.eq.f32.u32 %0, %1, 0;" : "=r"(word) : "r"(zero));
    out[4] = word;
}

int main() {
    unsigned long long *out;
    cudaMallocManaged(&out, 5 * sizeof *out);
    sequences<<<1, 1>>>(out, NAN, -1e-45f, 0);
    FINISH();
    EXPECT(out[0] == 2);
    EXPECT(out[1] == 0x7FFF);
    EXPECT(out[2] == 3);
    EXPECT(out[3] == 0xFE);
    EXPECT(out[4] == 0x3F800000);
    return failures != 0;
}
