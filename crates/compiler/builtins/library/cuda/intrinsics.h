// The functions that are one instruction on a GPU, such as __expf, for which gpu.cl has other bodies.
// OpenCL's native functions do not keep these bounds.

CUDA(float, quick_exp, float x) { return keel_exp(x); }
CUDA(float, quick_exp10, float x) { return keel_exp10(x); }
CUDA(float, quick_log, float x) { return keel_log(x); }
CUDA(float, quick_log2, float x) { return keel_log2(x); }
CUDA(float, quick_log10, float x) { return cuda_log10(x); }
CUDA(float, quick_pow, float x, float y) { return keel_exp2(y * keel_log2(x)); }

// A huge angle loses all its digits, but its sine stays in range.
CUDA(float, quick_sin, float x) { return confine(quick_sine(x, 0), -1, 1); }
CUDA(float, quick_cos, float x) { return confine(quick_sine(x, 1), -1, 1); }

// The reciprocal of a divisor above 2^126 counts as zero.
CUDA(float, quick_divide, float x, float y)
{
#pragma clang fp reciprocal(on)
    return x / pick(fabs(y) > 0x1p126f, copysign(INFINITY, y), y);
}

// The bits of the nearest half. A GPU's arithmetic gives only one NaN.
CUDA(ushort, half_bits, float x)
{
    ushort bits = __builtin_astype((half)x, ushort);
    return (bits & 0x7FFF) > 0x7C00 ? 0x7FFF : bits;
}
