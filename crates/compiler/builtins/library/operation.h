// The conventions of the library. It includes no OpenCL header, so it calls no built-in by accident.
//
// The vectoriser inlines this code and runs it for many work-items at once. Both sides of a choice are
// therefore computed, and real branches are kept for cases that most SIMD groups never meet.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL FP_CONTRACT OFF

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
#define VECTOR(element, count) element __attribute__((ext_vector_type(count)))

#define HELPER static inline __attribute__((always_inline))

// Begins the definition of the operation whose name in the portable module is `keel.` and `name`.
#define OPERATION(result, function, name, ...)                                       \
    __attribute__((always_inline)) result function(__VA_ARGS__) __asm("keel." name); \
    result function(__VA_ARGS__)

#define RARELY(condition) __builtin_expect(condition, 0)
#define UNROLLED _Pragma("unroll")
