/* What the generators' states share. */
#pragma once

#include "../vector_types.h"

namespace keel {
namespace random {

/* The Box-Muller transform gives two values, and the second waits here. */
struct spare_normals {
    int has_float, has_double;
    float as_float;
    double as_double;
};

/* SplitMix64's finaliser: a bijection that keeps zero, and makes neighbouring seeds unrelated. */
KEEL_ANYWHERE unsigned long long mixed(unsigned long long x) {
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return x ^ x >> 31;
}

} // namespace random
} // namespace keel
