// Conversions of half precision in integer arithmetic, for processors that have no instruction for them.

#include "operation.h"

#define REBIAS ((127 - 15) << 23)

OPERATION(float, extend, "half.extend", ushort bits)
{
    int magnitude = bits & 0x7FFF;
    uint denormal = __builtin_astype(magnitude * 0x1p-24f, uint);
    uint normal = (magnitude << 13) + (magnitude < 0x7C00 ? REBIAS : 2 * REBIAS);
    return __builtin_astype((uint)(bits & 0x8000) << 16 | (magnitude < 0x400 ? denormal : normal), float);
}

// Rounds to nearest, ties to even.
OPERATION(ushort, round, "half.round", float x)
{
    int bits = __builtin_astype(x, int), magnitude = bits & 0x7FFFFFFF;
    // In a sum with 0.5, a float's last bit has the value of the smallest denormal half.
    int denormal = __builtin_astype(__builtin_fabsf(x) + 0.5f, int) - __builtin_astype(0.5f, int);
    int normal = __builtin_elementwise_min((magnitude - REBIAS + 0xFFF + (magnitude >> 13 & 1)) >> 13, 0x7C00);
    int nan = 0x7E00 | magnitude >> 13 & 0x3FF, number = normal < 0x400 ? denormal : normal;
    return bits >> 16 & 0x8000 | (x != x ? nan : number);
}
