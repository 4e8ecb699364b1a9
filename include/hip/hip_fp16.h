/* Half precision, for C++. */
#pragma once

#include "../keel/narrow.h"

namespace keel {
struct half_format {
    KEEL_ANYWHERE _Float16 value(unsigned short bits) { return __builtin_bit_cast(_Float16, bits); }
    KEEL_ANYWHERE unsigned short nearest(float x) { return __builtin_bit_cast(unsigned short, _Float16(x)); }
    KEEL_ANYWHERE float widened(unsigned short bits) { return value(bits); }

    KEEL_ANYWHERE unsigned short fma(unsigned short a, unsigned short b, unsigned short c) {
#ifdef __HIP_DEVICE_COMPILE__
        return __builtin_bit_cast(unsigned short, __builtin_fmaf16(value(a), value(b), value(c)));
#else
        return nearest(sticky(double(value(a)) * double(value(b)) + double(value(c))));
#endif
    }
};
}

KEEL_NARROW(__half, __half2, half, keel::half_format)

using half = __half;
using half2 = __half2;
