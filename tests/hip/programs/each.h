// Applies a function to each of some values on the device.
#pragma once
#include <random>

#include "check.h"

template <class In, class Out, class F> __global__ void apply_kernel(const In *in, Out *out, size_t count, F function) {
    size_t n = blockIdx.x * blockDim.x + threadIdx.x;
    if (n < count) out[n] = function(in[n]);
}

template <class Out, class In, class F> std::vector<Out> each(const std::vector<In> &values, F function) {
    Out *out = upload(std::vector<Out>(values.size()));
    apply_kernel<<<(values.size() + 127) / 128, 128>>>(upload(values), out, values.size(), function);
    return download(out, values.size());
}

// Tells the zeros apart, and takes all NaNs as one.
inline bool same(double a, double b) { return a != a ? b != b : a == b && std::signbit(a) == std::signbit(b); }

inline std::mt19937_64 randoms(1);
