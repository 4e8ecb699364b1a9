// The maths operations that an NVIDIA GPU has instructions for. They take the place of those in math.cl and
// cuda.cl. The errors are those of the PTX manual: 2 ulp for ex2 and rsqrt, and about 2^-21 for the others.

#define REAL_BITS 32
#define HAS_FMA 1
#include "math/real.h"

#define INSTRUCTION(type, function, name) type function(type) __asm("llvm.nvvm." name)

INSTRUCTION(float, ex2, "ex2.approx.f32");
INSTRUCTION(float, rsqrt, "rsqrt.approx.f");
INSTRUCTION(float, lg2, "lg2.approx.f");
INSTRUCTION(double, double_rsqrt, "rsqrt.approx.d");
// These treat denormals as zero, which saves three instructions each.
INSTRUCTION(float, bare_ex2, "ex2.approx.ftz.f32");
INSTRUCTION(float, bare_rsqrt, "rsqrt.approx.ftz.f");
INSTRUCTION(float, bare_lg2, "lg2.approx.ftz.f");
INSTRUCTION(float, bare_sin, "sin.approx.ftz.f");
INSTRUCTION(float, bare_cos, "cos.approx.ftz.f");

#define LOG2_10 0x1.a934fp1f
#define LOG10_2 0x1.344136p-2f

// 2^(x * (head + tail)). Beyond the normal powers the rest grows, and gives infinity or a denormal.
HELPER float exponential(float x, float head, float tail)
{
    float whole = __builtin_fminf(__builtin_fmaxf(x * head, -126), 126), rounded = whole + (ROUNDER + BIAS);
    float rest = mad(x, tail, mad(x, head, ROUNDER + BIAS - rounded));
    return bare_ex2(rest) * from_bits(bits_of(rounded) << FRACTION_BITS);
}

MATH(float, exp, float x) { return exponential(x, LOG2_E, 0x1.4ae0cp-26f); }
MATH(float, exp2, float x) { return ex2(x); }
MATH(float, exp10, float x) { return exponential(x, LOG2_10, 0x1.2f346ep-24f); }
MATH(float, rsqrt, float x) { return rsqrt(x); }
OPERATION(double, keel_double_rsqrt, "math.rsqrt.f64", double x) { return double_rsqrt(x); }

#define QUICK(prefix, ex2, lg2)                                    \
    MATH(float, prefix##exp, float x) { return ex2(x * LOG2_E); }  \
    MATH(float, prefix##exp2, float x) { return ex2(x); }          \
    MATH(float, prefix##log, float x) { return lg2(x) * LN2; }     \
    MATH(float, prefix##log2, float x) { return lg2(x); }          \
    MATH(float, prefix##sin, float x) { return bare_sin(x); }      \
    MATH(float, prefix##cos, float x) { return bare_cos(x); }

QUICK(relaxed_, ex2, lg2)
QUICK(native_, bare_ex2, bare_lg2)

MATH(real2, relaxed_sincos, float x) { return (real2)(bare_sin(x), bare_cos(x)); }
MATH(float, native_exp10, float x) { return bare_ex2(x * LOG2_10); }
MATH(float, native_log10, float x) { return bare_lg2(x) * LOG10_2; }
MATH(float, native_powr, float x, float y) { return bare_ex2(y * bare_lg2(x)); }
MATH(float, native_rsqrt, float x) { return bare_rsqrt(x); }
MATH(float, native_tan, float x) { return bare_sin(x) / bare_cos(x); }

float approximate_quotient(float, float) __asm("llvm.nvvm.div.approx.f");

MATH(float, cuda_quick_exp, float x) { return ex2(x * LOG2_E); }
MATH(float, cuda_quick_exp10, float x) { return ex2(x * LOG2_10); }
MATH(float, cuda_quick_log, float x) { return lg2(x) * LN2; }
MATH(float, cuda_quick_log2, float x) { return lg2(x); }
MATH(float, cuda_quick_log10, float x) { return lg2(x) * LOG10_2; }
MATH(float, cuda_quick_pow, float x, float y) { return ex2(y * lg2(x)); }
MATH(float, cuda_quick_sin, float x) { return bare_sin(x); }
MATH(float, cuda_quick_cos, float x) { return bare_cos(x); }
MATH(float, cuda_quick_divide, float x, float y) { return approximate_quotient(x, y); }
MATH(ushort, cuda_half_bits, float x) { return __builtin_astype((half)x, ushort); }

#define ROUNDED(T, tag, letter, name, mode, modifier, arguments, ...)                          \
    T T##_##name##mode(__VA_ARGS__) __asm("llvm.nvvm." #name modifier letter);                 \
    OPERATION(T, keel_##T##_##name##mode, "math.cuda_" #name #mode tag, __VA_ARGS__)           \
    {                                                                                          \
        return T##_##name##mode arguments;                                                     \
    }
#define ARITHMETIC(T, tag, letter, mode, modifier)                                             \
    ROUNDED(T, tag, letter, add, mode, modifier, (x, y), T x, T y)                             \
    ROUNDED(T, tag, letter, mul, mode, modifier, (x, y), T x, T y)                             \
    ROUNDED(T, tag, letter, div, mode, modifier, (x, y), T x, T y)                             \
    ROUNDED(T, tag, letter, fma, mode, modifier, (x, y, z), T x, T y, T z)                     \
    ROUNDED(T, tag, letter, sqrt, mode, modifier, (x), T x)
#define DIRECTION(mode, modifier)                                                              \
    ARITHMETIC(float, ".f32", ".f", mode, modifier)                                            \
    ARITHMETIC(double, ".f64", ".d", mode, modifier)

DIRECTION(_rz, ".rz")
DIRECTION(_ru, ".rp")
DIRECTION(_rd, ".rm")
