// OpenCL's types and functions that generated kernels use and CUDA lacks. It is plain CUDA, since nvcc builds it too.
#include <limits.h>
#include <math.h>
#include <string.h>

namespace generated {
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned uint;
typedef unsigned long ulong;

#define HELPER static __device__ inline

HELPER ulong get_local_linear_id() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
HELPER uint get_sub_group_id() { return uint(get_local_linear_id()) / 32; }
HELPER uint get_sub_group_local_id() { return uint(get_local_linear_id()) % 32; }
HELPER uint get_sub_group_size() { return min(32u, blockDim.x * blockDim.y * blockDim.z - 32 * get_sub_group_id()); }

HELPER ulong get_global_linear_id() {
    uint x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    uint z = blockIdx.z * blockDim.z + threadIdx.z;
    return (z * gridDim.y * blockDim.y + y) * gridDim.x * blockDim.x + x;
}

template <class T> HELPER bool has_sign() { return T(-1) < T(0); }
template <class T> HELPER ulong bits_of(T x) { return ulong(x) & (~0UL >> (64 - 8 * sizeof(T))); }
template <class T> HELPER T highest() { return T(bits_of(T(-1)) >> has_sign<T>()); }
template <class T> HELPER T lowest() { return T(~highest<T>()); }

template <class T> HELPER T clamp(T x, T low, T high) { return x < low ? low : x > high ? high : x; }
template <class T> HELPER T hadd(T a, T b) { return T((a >> 1) + (b >> 1) + (a & b & 1)); }
template <class T> HELPER T popcount(T x) { return T(__popcll(bits_of(x))); }
template <class T> HELPER T clz(T x) { return T(__clzll(bits_of(x)) - (64 - 8 * sizeof(T))); }

template <class T> HELPER T rotate(T x, T count) {
    const uint width = 8 * sizeof(T), left = uint(count) % width;
    return T(bits_of(x) << left | bits_of(x) >> (width - left) % width);
}

template <class T> HELPER T add_sat(T a, T b) {
    if (b > 0) return a > highest<T>() - b ? highest<T>() : T(a + b);
    return a < lowest<T>() - b ? lowest<T>() : T(a + b);
}

template <class T> HELPER T sub_sat(T a, T b) {
    if (b > 0) return a < lowest<T>() + b ? lowest<T>() : T(a - b);
    return a > highest<T>() + b ? highest<T>() : T(a - b);
}

template <class T> HELPER T mul_hi(T a, T b) { return T(ulong(a) * ulong(b) >> 8 * sizeof(T)); }
HELPER long mul_hi(long a, long b) { return __mul64hi(a, b); }
HELPER ulong mul_hi(ulong a, ulong b) { return __umul64hi(a, b); }

template <class To, class From> HELPER To saturated(From x) {
    const bool is_floating = From(0.5) != From(0);
    if (is_floating) return x >= From(highest<To>()) ? highest<To>() : x <= From(lowest<To>()) ? lowest<To>() : To(x);
    if (x < From(0)) return long(x) < long(lowest<To>()) ? lowest<To>() : To(x);
    return ulong(x) > ulong(highest<To>()) ? highest<To>() : To(x);
}

template <class To, class From> HELPER To reinterpreted(From x) {
    static_assert(sizeof(To) == sizeof(From), "as_type keeps the size");
    To result;
    memcpy(&result, &x, sizeof result);
    return result;
}

#define CONVERSIONS(T)                                                                   \
    template <class From> HELPER T convert_##T##_sat(From x) { return saturated<T>(x); } \
    template <class From> HELPER T as_##T(From x) { return reinterpreted<T>(x); }
CONVERSIONS(char);
CONVERSIONS(uchar);
CONVERSIONS(short);
CONVERSIONS(ushort);
CONVERSIONS(int);
CONVERSIONS(uint);
CONVERSIONS(long);
CONVERSIONS(ulong);

// CUDA's 64-bit atomics take `long long`, and only the minimum and maximum take it signed.
typedef unsigned long long Wide;
HELPER uint atomic_inc(uint *at) { return atomicAdd(at, 1u); }
HELPER uint atomic_dec(uint *at) { return atomicSub(at, 1u); }
HELPER ulong atom_add(ulong *at, ulong x) { return atomicAdd((Wide *)at, Wide(x)); }
HELPER ulong atom_sub(ulong *at, ulong x) { return atom_add(at, 0 - x); }
HELPER ulong atom_inc(ulong *at) { return atom_add(at, 1); }
HELPER ulong atom_dec(ulong *at) { return atom_sub(at, 1); }
HELPER ulong atom_min(ulong *at, ulong x) { return atomicMin((Wide *)at, Wide(x)); }
HELPER ulong atom_max(ulong *at, ulong x) { return atomicMax((Wide *)at, Wide(x)); }
HELPER long atom_min(long *at, long x) { return atomicMin((long long *)at, (long long)x); }
HELPER long atom_max(long *at, long x) { return atomicMax((long long *)at, (long long)x); }
template <class T> HELPER T atom_and(T *at, Wide x) { return T(atomicAnd((Wide *)at, x)); }
template <class T> HELPER T atom_or(T *at, Wide x) { return T(atomicOr((Wide *)at, x)); }
template <class T> HELPER T atom_xor(T *at, Wide x) { return T(atomicXor((Wide *)at, x)); }
template <class T> HELPER T atom_cmpxchg(T *at, Wide old, Wide x) { return T(atomicCAS((Wide *)at, old, x)); }
}
