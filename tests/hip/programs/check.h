// Checks for the HIP cases. A case exits 0 only if every check holds.
#pragma once
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

#define EXPECT(condition)                                                               \
    do {                                                                                \
        if (!(condition)) {                                                             \
            std::fprintf(stderr, "%s:%d: false: %s\n", __FILE__, __LINE__, #condition); \
            std::exit(1);                                                               \
        }                                                                               \
    } while (0)

#define OK(call)                                                                                          \
    do {                                                                                                  \
        hipError_t status_ = (call);                                                                      \
        if (status_ != hipSuccess) {                                                                      \
            std::fprintf(stderr, "%s:%d: %s: %s\n", __FILE__, __LINE__, #call, hipGetErrorName(status_)); \
            std::exit(1);                                                                                 \
        }                                                                                                 \
    } while (0)

// Allocates a device copy of `values`.
template <class T> T *upload(const std::vector<T> &values) {
    T *device;
    OK(hipMalloc((void **)&device, values.size() * sizeof(T)));
    OK(hipMemcpy(device, values.data(), values.size() * sizeof(T), hipMemcpyHostToDevice));
    return device;
}

// Fails on a pending launch error, then copies `count` elements back.
template <class T> std::vector<T> download(const T *device, size_t count) {
    OK(hipGetLastError());
    std::vector<T> values(count);
    OK(hipMemcpy(values.data(), device, count * sizeof(T), hipMemcpyDeviceToHost));
    return values;
}
