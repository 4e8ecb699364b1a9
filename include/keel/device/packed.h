/* Intrinsics on the two or four small integers that a word holds. */
#pragma once

#include "../../hip/hip_vector_types.h"

namespace keel {
template <class T, class Function> KEEL_DEVICE unsigned each_part(unsigned x, unsigned y, Function combine) {
    constexpr unsigned width = 8 * sizeof(T), ones = (1 << width) - 1;
    unsigned word = 0;
    for (unsigned at = 0; at < 32; at += width) word |= (combine(T(x >> at), T(y >> at)) & ones) << at;
    return word;
}

template <class T> KEEL_DEVICE int saturated(int x) {
    constexpr int least = T(-1) < 0 ? -(1 << (8 * sizeof(T) - 1)) : 0, most = least + (1 << 8 * sizeof(T)) - 1;
    return x < least ? least : x > most ? most : x;
}

template <class T> KEEL_DEVICE unsigned dot_of_bytes(unsigned x, unsigned y, unsigned sum) {
    for (unsigned at = 0; at < 32; at += 8) sum += T(x >> at) * T(y >> at);
    return sum;
}
}

#define KEEL_PARTS(name, Part, value)                                        \
    KEEL_DEVICE unsigned __v##name(unsigned x, unsigned y) {                 \
        using T = Part;                                                      \
        return keel::each_part<T>(x, y, [](int a, int b) { return value; }); \
    }
#define KEEL_SIGNED(name, value)      \
    KEEL_PARTS(name##2, short, value) \
    KEEL_PARTS(name##4, signed char, value)
#define KEEL_UNSIGNED(name, value)             \
    KEEL_PARTS(name##2, unsigned short, value) \
    KEEL_PARTS(name##4, unsigned char, value)
#define KEEL_EITHER(name, value) \
    KEEL_SIGNED(name##s, value)  \
    KEEL_UNSIGNED(name##u, value)
#define KEEL_ORDER(name, op)          \
    KEEL_EITHER(cmp##name, -(a op b)) \
    KEEL_EITHER(set##name, int(a op b))

KEEL_UNSIGNED(add, a + b)
KEEL_UNSIGNED(sub, a - b)
KEEL_SIGNED(addss, keel::saturated<T>(a + b))
KEEL_SIGNED(subss, keel::saturated<T>(a - b))
KEEL_UNSIGNED(addus, keel::saturated<T>(a + b))
KEEL_UNSIGNED(subus, keel::saturated<T>(a - b))
KEEL_UNSIGNED(haddu, (a + b) >> 1)
KEEL_UNSIGNED(cmpeq, -(a == b))
KEEL_UNSIGNED(cmpne, -(a != b))
KEEL_UNSIGNED(seteq, int(a == b))
KEEL_UNSIGNED(setne, int(a != b))
KEEL_EITHER(avg, (a + b + (a + b >= 0)) >> 1)
KEEL_EITHER(min, a < b ? a : b)
KEEL_EITHER(max, a > b ? a : b)
KEEL_EITHER(absdiff, a > b ? a - b : b - a)
KEEL_ORDER(lt, <)
KEEL_ORDER(le, <=)
KEEL_ORDER(gt, >)
KEEL_ORDER(ge, >=)

KEEL_DEVICE int __dp4a(int x, int y, int sum) { return keel::dot_of_bytes<signed char>(x, y, sum); }
KEEL_DEVICE unsigned __dp4a(unsigned x, unsigned y, unsigned sum) {
    return keel::dot_of_bytes<unsigned char>(x, y, sum);
}
KEEL_DEVICE int __dp4a(char4 x, char4 y, int sum) {
    return __dp4a(__builtin_bit_cast(int, x), __builtin_bit_cast(int, y), sum);
}
KEEL_DEVICE unsigned __dp4a(uchar4 x, uchar4 y, unsigned sum) {
    return __dp4a(__builtin_bit_cast(unsigned, x), __builtin_bit_cast(unsigned, y), sum);
}
KEEL_DEVICE unsigned __vsadu4(unsigned x, unsigned y) { return __dp4a(__vabsdiffu4(x, y), 0x01010101u, 0u); }
KEEL_DEVICE unsigned __vsads4(unsigned x, unsigned y) { return __dp4a(__vabsdiffs4(x, y), 0x01010101u, 0u); }
