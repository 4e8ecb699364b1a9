/* char1 to double4. They are plain aggregates. */
#pragma once

#include "qualifiers.h"
#include "standard.h"

#ifdef __cplusplus
namespace keel {
template <class Vector> struct vector {};
template <class Vector> using element = typename vector<Vector>::element;

/* The same traits, with a scalar as a vector of one. */
template <class T, class = void> struct texel {
    using element = T;
    static constexpr int size = 1;
};
template <class T> struct texel<T, decltype(void(vector<T>::size))> : vector<T> {};
}

#define KEEL_TRAITS(name, type, n)          \
    template <> struct keel::vector<name> { \
        using whole = name;                 \
        using element = type;               \
        static constexpr int size = n;      \
    };
#else
#define KEEL_TRAITS(name, type, n)
#endif

#define KEEL_VECTOR(name, type, n, alignment, parameters, ...) \
    typedef struct __align__(alignment) name {                 \
        type __VA_ARGS__;                                      \
    } name;                                                    \
    KEEL_TRAITS(name, type, n)                                 \
    KEEL_ANYWHERE name make_##name parameters {                \
        name made = {__VA_ARGS__};                             \
        return made;                                           \
    }
#define KEEL_VECTORS(name, T)                                       \
    KEEL_VECTOR(name##1, T, 1, sizeof(T), (T x), x)                 \
    KEEL_VECTOR(name##2, T, 2, 2 * sizeof(T), (T x, T y), x, y)     \
    KEEL_VECTOR(name##3, T, 3, sizeof(T), (T x, T y, T z), x, y, z) \
    KEEL_VECTOR(name##4, T, 4, sizeof(T) < 8 ? 4 * sizeof(T) : 16, (T x, T y, T z, T w), x, y, z, w)

KEEL_VECTORS(char, signed char)
KEEL_VECTORS(uchar, unsigned char)
KEEL_VECTORS(short, short)
KEEL_VECTORS(ushort, unsigned short)
KEEL_VECTORS(int, int)
KEEL_VECTORS(uint, unsigned)
KEEL_VECTORS(long, long)
KEEL_VECTORS(ulong, unsigned long)
KEEL_VECTORS(longlong, long long)
KEEL_VECTORS(ulonglong, unsigned long long)
KEEL_VECTORS(float, float)
KEEL_VECTORS(double, double)

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    constexpr __host__ __device__ dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    constexpr __host__ __device__ dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    constexpr __host__ __device__ operator uint3() const { return {x, y, z}; }
#endif
} dim3;

#ifdef __cplusplus
namespace keel {
template <class Vector> KEEL_ANYWHERE element<Vector> &at(Vector &v, int n) {
    return reinterpret_cast<element<Vector> *>(&v)[n];
}

template <class Scalar> using if_scalar = typename keel::enable_if<keel::is_arithmetic<Scalar>::value>::type;
}
#endif
