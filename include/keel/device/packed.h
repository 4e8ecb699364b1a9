/* Intrinsics on the two or four small integers that a word holds. */
#pragma once

#include "../vector_types.h"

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

/* Two halves of `x` by the two lowest bytes of `y`. */
template <class Half, class Byte> KEEL_DEVICE unsigned dot_of_two(unsigned x, unsigned y, unsigned sum) {
    return sum + Half(x) * Byte(y) + Half(x >> 16) * Byte(y >> 8);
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

KEEL_DEVICE int __dp4a(int x, int y, int sum) {
    __asm__("dp4a.s32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(x), "r"(y));
    return sum;
}
KEEL_DEVICE unsigned __dp4a(unsigned x, unsigned y, unsigned sum) {
    __asm__("dp4a.u32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(x), "r"(y));
    return sum;
}
KEEL_DEVICE int __dp4a(char4 x, char4 y, int sum) {
    return __dp4a(__builtin_bit_cast(int, x), __builtin_bit_cast(int, y), sum);
}
KEEL_DEVICE unsigned __dp4a(uchar4 x, uchar4 y, unsigned sum) {
    return __dp4a(__builtin_bit_cast(unsigned, x), __builtin_bit_cast(unsigned, y), sum);
}
KEEL_DEVICE unsigned __vsadu4(unsigned x, unsigned y) { return __dp4a(__vabsdiffu4(x, y), 0x01010101u, 0u); }
KEEL_DEVICE unsigned __vsads4(unsigned x, unsigned y) { return __dp4a(__vabsdiffs4(x, y), 0x01010101u, 0u); }
KEEL_DEVICE unsigned __vsadu2(unsigned x, unsigned y) {
    return keel::dot_of_two<unsigned short, char>(__vabsdiffu2(x, y), 0x0101, 0);
}
KEEL_DEVICE unsigned __vsads2(unsigned x, unsigned y) {
    return keel::dot_of_two<unsigned short, char>(__vabsdiffs2(x, y), 0x0101, 0);
}

#define KEEL_OF_SIGN(count)                                                             \
    KEEL_DEVICE unsigned __vneg##count(unsigned x) { return __vsub##count(0, x); }      \
    KEEL_DEVICE unsigned __vnegss##count(unsigned x) { return __vsubss##count(0, x); }  \
    KEEL_DEVICE unsigned __vabs##count(unsigned x) { return __vabsdiffs##count(x, 0); } \
    KEEL_DEVICE unsigned __vabsss##count(unsigned x) { return __vmaxs##count(x, __vnegss##count(x)); }

KEEL_OF_SIGN(2)
KEEL_OF_SIGN(4)

#define KEEL_DOT_OF_TWO(name, shift, Word, Half, Byte, Halves, Bytes)                                            \
    KEEL_DEVICE Word name(Word x, Word y, Word sum) { return keel::dot_of_two<Half, Byte>(x, y >> shift, sum); } \
    KEEL_DEVICE Word name(Halves x, Bytes y, Word sum) {                                                         \
        return name(__builtin_bit_cast(Word, x), __builtin_bit_cast(Word, y), sum);                              \
    }

KEEL_DOT_OF_TWO(__dp2a_lo, 0, int, short, signed char, short2, char4)
KEEL_DOT_OF_TWO(__dp2a_hi, 16, int, short, signed char, short2, char4)
KEEL_DOT_OF_TWO(__dp2a_lo, 0, unsigned, unsigned short, unsigned char, ushort2, uchar4)
KEEL_DOT_OF_TWO(__dp2a_hi, 16, unsigned, unsigned short, unsigned char, ushort2, uchar4)

/* The intrinsics for dynamic programming. `choose` takes the lesser or the greater of each part. */
#define KEEL_THREE_WAY(name, kind, T, choose, sum)                                        \
    KEEL_DEVICE T __vi##name##3_##kind(T a, T b, T c) { return choose(choose(a, b), c); } \
    KEEL_DEVICE T __viadd##name##_##kind(T a, T b, T c) { return choose(T(sum), c); }
#define KEEL_RECTIFIED(name, kind, T, choose, greater)                                                             \
    KEEL_DEVICE T __vi##name##_##kind##_relu(T a, T b) { return greater(choose(a, b), 0); }                        \
    KEEL_DEVICE T __vi##name##3_##kind##_relu(T a, T b, T c) { return greater(__vi##name##3_##kind(a, b, c), 0); } \
    KEEL_DEVICE T __viadd##name##_##kind##_relu(T a, T b, T c) { return greater(__viadd##name##_##kind(a, b, c), 0); }
#define KEEL_WITH_WINNERS(name, sign, T)                                                                               \
    KEEL_DEVICE T __vib##name##_##sign##32(T a, T b, bool *is_first) {                                                 \
        *is_first = (name)(a, b) == a;                                                                                 \
        return (name)(a, b);                                                                                           \
    }                                                                                                                  \
    KEEL_DEVICE unsigned __vib##name##_##sign##16x2(unsigned a, unsigned b, bool *is_high_first, bool *is_low_first) { \
        unsigned chosen = __v##name##sign##2(a, b);                                                                    \
        *is_high_first = (chosen ^ a) >> 16 == 0;                                                                      \
        *is_low_first = (chosen ^ a) << 16 == 0;                                                                       \
        return chosen;                                                                                                 \
    }
#define KEEL_DYNAMIC(name)                                              \
    KEEL_THREE_WAY(name, s32, int, (name), unsigned(a) + b)             \
    KEEL_THREE_WAY(name, u32, unsigned, (name), a + b)                  \
    KEEL_THREE_WAY(name, s16x2, unsigned, __v##name##s2, __vadd2(a, b)) \
    KEEL_THREE_WAY(name, u16x2, unsigned, __v##name##u2, __vadd2(a, b)) \
    KEEL_RECTIFIED(name, s32, int, (name), (max))                       \
    KEEL_RECTIFIED(name, s16x2, unsigned, __v##name##s2, __vmaxs2)      \
    KEEL_WITH_WINNERS(name, s, int)                                     \
    KEEL_WITH_WINNERS(name, u, unsigned)

KEEL_DYNAMIC(min)
KEEL_DYNAMIC(max)
