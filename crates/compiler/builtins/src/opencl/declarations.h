#ifdef cl_intel_subgroups

#define KEEL_BUILTIN __attribute__((overloadable, convergent))

#define KEEL_SHUFFLES(type)                                           \
    KEEL_BUILTIN type intel_sub_group_shuffle(type, uint);            \
    KEEL_BUILTIN type intel_sub_group_shuffle_xor(type, uint);        \
    KEEL_BUILTIN type intel_sub_group_shuffle_down(type, type, uint); \
    KEEL_BUILTIN type intel_sub_group_shuffle_up(type, type, uint);
#define KEEL_VECTOR_SHUFFLES(type)                                    \
    KEEL_SHUFFLES(type) KEEL_SHUFFLES(type##2) KEEL_SHUFFLES(type##3) \
    KEEL_SHUFFLES(type##4) KEEL_SHUFFLES(type##8) KEEL_SHUFFLES(type##16)

KEEL_VECTOR_SHUFFLES(float)
KEEL_VECTOR_SHUFFLES(int)
KEEL_VECTOR_SHUFFLES(uint)
KEEL_SHUFFLES(long)
KEEL_SHUFFLES(ulong)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
KEEL_SHUFFLES(double)
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
KEEL_SHUFFLES(half)
#pragma OPENCL EXTENSION cl_khr_fp16 : disable

#define KEEL_IMAGE_BLOCKS(length, reader, writer)                                  \
    KEEL_BUILTIN uint##length intel_sub_group_block_read##length(reader image2d_t, int2); \
    KEEL_BUILTIN void intel_sub_group_block_write##length(writer image2d_t, int2, uint##length);
#if __OPENCL_C_VERSION__ >= 200 || defined(__OPENCL_CPP_VERSION__)
#define KEEL_READ_WRITE_BLOCKS(length) KEEL_IMAGE_BLOCKS(length, __read_write, __read_write)
#else
#define KEEL_READ_WRITE_BLOCKS(length)
#endif
#define KEEL_BLOCKS(length)                                                               \
    KEEL_BUILTIN uint##length intel_sub_group_block_read##length(const __global uint *);  \
    KEEL_BUILTIN void intel_sub_group_block_write##length(__global uint *, uint##length); \
    KEEL_IMAGE_BLOCKS(length, __read_only, __write_only) KEEL_READ_WRITE_BLOCKS(length)

KEEL_BLOCKS()
KEEL_BLOCKS(2)
KEEL_BLOCKS(4)
KEEL_BLOCKS(8)

#undef KEEL_BUILTIN
#undef KEEL_SHUFFLES
#undef KEEL_VECTOR_SHUFFLES
#undef KEEL_IMAGE_BLOCKS
#undef KEEL_READ_WRITE_BLOCKS
#undef KEEL_BLOCKS

#endif

#ifdef cl_intel_bfloat16_conversions

#define KEEL_BFLOAT16(n)                                                                    \
    __attribute__((overloadable)) ushort##n intel_convert_bfloat16##n##_as_ushort##n(float##n); \
    __attribute__((overloadable)) float##n intel_convert_as_bfloat16##n##_float##n(ushort##n);

KEEL_BFLOAT16()
KEEL_BFLOAT16(2)
KEEL_BFLOAT16(3)
KEEL_BFLOAT16(4)
KEEL_BFLOAT16(8)
KEEL_BFLOAT16(16)

#undef KEEL_BFLOAT16

#endif
