/* Half precision, for C++. */
#pragma once

#include "../keel/narrow.h"

#ifdef KEEL_DEVICE_PASS
KEEL_OPERATION(unsigned short, half_bits, f32, float);
#endif

namespace keel {
struct half_format {
    KEEL_ANYWHERE _Float16 value(unsigned short bits) { return __builtin_bit_cast(_Float16, bits); }
    KEEL_ANYWHERE float widened(unsigned short bits) { return value(bits); }

    KEEL_ANYWHERE unsigned short nearest(float x) {
        return x != x ? canonical_nan : __builtin_bit_cast(unsigned short, _Float16(x));
    }

#ifdef KEEL_DEVICE_PASS
    /* On a GPU it needs no test for a NaN. */
    KEEL_ANYWHERE unsigned short computed(float x) { return __keel_cuda_half_bits(x); }

    KEEL_ANYWHERE unsigned short fma(unsigned short a, unsigned short b, unsigned short c) {
        return computed(__builtin_fmaf16(value(a), value(b), value(c)));
    }
#else
    KEEL_ANYWHERE unsigned short computed(float x) { return nearest(x); }

    KEEL_ANYWHERE unsigned short fma(unsigned short a, unsigned short b, unsigned short c) {
        return nearest(sticky(double(value(a)) * double(value(b)) + double(value(c))));
    }
#endif
};
}

KEEL_NARROW(__half, __half2, half, keel::half_format)

using half = __half;
using half2 = __half2;
