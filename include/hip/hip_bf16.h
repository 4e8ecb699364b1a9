/* bfloat16, for C++: the upper half of a float. */
#pragma once

#include "../keel/narrow.h"

namespace keel {
struct bfloat16_format {
    KEEL_ANYWHERE float widened(unsigned short bits) { return __builtin_bit_cast(float, unsigned(bits) << 16); }

    KEEL_ANYWHERE unsigned short nearest(float x) {
        unsigned bits = __builtin_bit_cast(unsigned, x);
        return x != x ? canonical_nan : (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
    }

    KEEL_ANYWHERE unsigned short computed(float x) { return nearest(x); }

    /* The product is exact. An addend that the sum loses altogether must still break a tie. */
    KEEL_ANYWHERE unsigned short fma(unsigned short a, unsigned short b, unsigned short c) {
        double product = double(widened(a)) * widened(b), addend = widened(c),
               least = __builtin_fabs(product) / double(1ll << 40);
        bool is_far = addend != 0 && __builtin_fabs(addend) < least && !__builtin_isinf(least);
        return nearest(sticky(product + (is_far ? __builtin_copysign(least, addend) : addend)));
    }
};
}

/* CUDA's libraries declare these as structures, so the structures have CUDA's names. */
KEEL_NARROW(__nv_bfloat16, __nv_bfloat162, bfloat16, keel::bfloat16_format)

using __hip_bfloat16 = __nv_bfloat16;
using __hip_bfloat162 = __nv_bfloat162;
using __hip_bfloat16_raw = __nv_bfloat16_raw;
using __hip_bfloat162_raw = __nv_bfloat162_raw;
