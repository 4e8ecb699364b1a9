/* Integer intrinsics, conversions, and the few functions of C's library that a kernel has. */
#pragma once

#include <type_traits>

#include "../qualifiers.h"

KEEL_DEVICE int __popc(unsigned x) { return __builtin_popcount(x); }
KEEL_DEVICE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
KEEL_DEVICE int __clz(int x) { return __builtin_clzg((unsigned)x, 32); }
KEEL_DEVICE int __clzll(long long x) { return __builtin_clzg((unsigned long long)x, 64); }
KEEL_DEVICE int __ffs(int x) { return __builtin_ffs(x); }
KEEL_DEVICE int __ffsll(long long x) { return __builtin_ffsll(x); }
KEEL_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
KEEL_DEVICE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }

KEEL_DEVICE unsigned __umul24(unsigned x, unsigned y) { return (x & 0xFFFFFF) * (y & 0xFFFFFF); }
KEEL_DEVICE int __mul24(int x, int y) { return unsigned(int(unsigned(x) << 8) >> 8) * (int(unsigned(y) << 8) >> 8); }
KEEL_DEVICE int __mulhi(int x, int y) { return (long long)x * y >> 32; }
KEEL_DEVICE unsigned __umulhi(unsigned x, unsigned y) { return (unsigned long long)x * y >> 32; }
KEEL_DEVICE int __hadd(int x, int y) { return ((long long)x + y) >> 1; }
KEEL_DEVICE int __rhadd(int x, int y) { return ((long long)x + y + 1) >> 1; }
KEEL_DEVICE unsigned __uhadd(unsigned x, unsigned y) { return ((unsigned long long)x + y) >> 1; }
KEEL_DEVICE unsigned __urhadd(unsigned x, unsigned y) { return ((unsigned long long)x + y + 1) >> 1; }
KEEL_DEVICE unsigned __usad(unsigned x, unsigned y, unsigned z) { return (x > y ? x - y : y - x) + z; }
KEEL_DEVICE unsigned __sad(int x, int y, unsigned z) { return __usad(x ^ 1u << 31, y ^ 1u << 31, z); }

KEEL_BUILTIN(unsigned long long, mul_hi, i64, unsigned long long, unsigned long long);
KEEL_DEVICE unsigned long long __umul64hi(unsigned long long x, unsigned long long y) { return __keel_mul_hi(x, y); }
KEEL_DEVICE long long __mul64hi(long long x, long long y) { return __umul64hi(x, y) - (x >> 63 & y) - (y >> 63 & x); }

KEEL_DEVICE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned by) {
    return ((unsigned long long)high << 32 | low) >> (by < 32 ? by : 32);
}
KEEL_DEVICE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned by) {
    return __funnelshift_rc(low, high, by < 32 ? 32 - by : 0);
}
KEEL_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned by) {
    return __builtin_elementwise_fshr(high, low, by);
}
KEEL_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned by) {
    return __builtin_elementwise_fshl(high, low, by);
}

KEEL_DEVICE unsigned __byte_perm(unsigned x, unsigned y, unsigned picks) {
    unsigned picked = 0;
    for (int n = 0; n < 4; n++)
        picked |= unsigned(((unsigned long long)y << 32 | x) >> 8 * (picks >> 4 * n & 7) & 0xFF) << 8 * n;
    return picked;
}

#define KEEL_BITS(name, To, From) \
    KEEL_DEVICE To name(From x) { return __builtin_bit_cast(To, x); }
KEEL_BITS(__float_as_int, int, float)
KEEL_BITS(__float_as_uint, unsigned, float)
KEEL_BITS(__int_as_float, float, int)
KEEL_BITS(__uint_as_float, float, unsigned)
KEEL_BITS(__double_as_longlong, long long, double)
KEEL_BITS(__longlong_as_double, double, long long)

KEEL_DEVICE int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
KEEL_DEVICE int __double2loint(double x) { return __double_as_longlong(x); }
KEEL_DEVICE double __hiloint2double(int high, int low) {
    return __longlong_as_double((unsigned long long)high << 32 | (unsigned)low);
}

/* Those to an integer saturate, and give zero for a NaN. */
#define KEEL_CONVERSION(from, From, to, To, type, suffix, mode)                                      \
    __device__ To __keel_##from##2##to##suffix(From) __asm("__keel.convert_" #type #mode "." #from); \
    KEEL_DEVICE To __##from##2##to##suffix(From x) { return __keel_##from##2##to##suffix(x); }
#define KEEL_ROUNDINGS(from, From, to, To, type)         \
    KEEL_CONVERSION(from, From, to, To, type, _rn, _rte) \
    KEEL_CONVERSION(from, From, to, To, type, _rz, _rtz) \
    KEEL_CONVERSION(from, From, to, To, type, _ru, _rtp) \
    KEEL_CONVERSION(from, From, to, To, type, _rd, _rtn)
#define KEEL_WITH_INTEGER(name, T, type)                \
    KEEL_ROUNDINGS(float, float, name, T, type##_sat)   \
    KEEL_ROUNDINGS(double, double, name, T, type##_sat) \
    KEEL_ROUNDINGS(name, T, float, float, float)        \
    KEEL_ROUNDINGS(name, T, double, double, double)

KEEL_WITH_INTEGER(int, int, int)
KEEL_WITH_INTEGER(uint, unsigned, uint)
KEEL_WITH_INTEGER(ll, long long, long)
KEEL_WITH_INTEGER(ull, unsigned long long, ulong)
KEEL_ROUNDINGS(double, double, float, float, float)

/* Hints about caches, which change no value. */
#define KEEL_LOAD(name) \
    template <class T> KEEL_DEVICE T name(const T *at) { return *at; }
#define KEEL_STORE(name) \
    template <class T, class Value> KEEL_DEVICE void name(T *at, Value value) { *at = value; }
KEEL_LOAD(__ldg)
KEEL_LOAD(__ldca)
KEEL_LOAD(__ldcs)
KEEL_LOAD(__ldlu)
KEEL_STORE(__stwb)
KEEL_STORE(__stcg)
KEEL_STORE(__stcs)
KEEL_STORE(__stwt)

/* These see what other blocks have written. */
template <class T> KEEL_DEVICE T __ldcv(const T *at) {
    using Word = typename std::conditional<alignof(T) % 4 == 0, unsigned, unsigned char>::type;
    struct {
        Word words[sizeof(T) / sizeof(Word)];
    } copy;
    for (unsigned n = 0; n < sizeof(T) / sizeof(Word); n++) copy.words[n] = ((const volatile Word *)at)[n];
    return __builtin_bit_cast(T, copy);
}

template <class T> KEEL_DEVICE T __ldcg(const T *at) { return __ldcv(at); }
KEEL_DEVICE void __trap() { __builtin_trap(); }
KEEL_DEVICE void abort() { __builtin_trap(); }
KEEL_DEVICE long long clock64() { return __builtin_readcyclecounter(); }
KEEL_DEVICE long long clock() { return clock64(); }
KEEL_DEVICE void __nanosleep(unsigned) {}
static KEEL_DEVICE void *memcpy(void *to, const void *from, size_t size) { return __builtin_memcpy(to, from, size); }
static KEEL_DEVICE void *memset(void *to, int byte, size_t size) { return __builtin_memset(to, byte, size); }
