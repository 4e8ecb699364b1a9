/* Integer intrinsics, conversions, and the few functions of C's library that a kernel has. */
#pragma once

#include "../standard.h"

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

/* The place of the set bit that is `offset` such bits from `base`, which counts as the first. */
KEEL_DEVICE unsigned __fns(unsigned mask, unsigned base, int offset) {
    if (offset == 0) return mask >> base & 1 ? base : ~0u;
    int step = offset > 0 ? 1 : -1;
    for (unsigned at = base; at < 32; at += step)
        if (mask >> at & 1 && (offset -= step) == 0) return at;
    return ~0u;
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

/* A cast to an integer saturates, and treats a NaN as a GPU does. */
#define KEEL_TO_INTEGER(From, name, T)                                                     \
    KEEL_DEVICE T __##From##2##name##_rn(From x) { return __builtin_elementwise_rint(x); } \
    KEEL_DEVICE T __##From##2##name##_rz(From x) { return x; }                             \
    KEEL_DEVICE T __##From##2##name##_ru(From x) { return __builtin_elementwise_ceil(x); } \
    KEEL_DEVICE T __##From##2##name##_rd(From x) { return __builtin_elementwise_floor(x); }
#define KEEL_CONVERSION(from, From, To, suffix, mode)                                              \
    __device__ To __keel_##from##2##To##suffix(From) __asm("__keel.convert_" #To #mode "." #from); \
    KEEL_DEVICE To __##from##2##To##suffix(From x) { return __keel_##from##2##To##suffix(x); }
#define KEEL_ROUNDINGS(from, From, To)         \
    KEEL_CONVERSION(from, From, To, _rn, _rte) \
    KEEL_CONVERSION(from, From, To, _rz, _rtz) \
    KEEL_CONVERSION(from, From, To, _ru, _rtp) \
    KEEL_CONVERSION(from, From, To, _rd, _rtn)
#define KEEL_WITH_INTEGER(name, T)   \
    KEEL_TO_INTEGER(float, name, T)  \
    KEEL_TO_INTEGER(double, name, T) \
    KEEL_ROUNDINGS(name, T, float)   \
    KEEL_ROUNDINGS(name, T, double)

KEEL_WITH_INTEGER(int, int)
KEEL_WITH_INTEGER(uint, unsigned)
KEEL_WITH_INTEGER(ll, long long)
KEEL_WITH_INTEGER(ull, unsigned long long)
KEEL_ROUNDINGS(double, double, float)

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
    using Word = typename keel::conditional<alignof(T) % 4 == 0, unsigned, unsigned char>::type;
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
