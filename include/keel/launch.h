/* What clang needs for <<<...>>>. It compiles both languages as HIP, and so calls the symbol hipLaunchKernel. */
#pragma once

#include "api/registration.h"

/* Clang takes the types of its call from any function of this name. No call in a program can match this one. */
struct __keel_opaque;
int hipLaunchKernel(const __keel_opaque *, dim3, dim3, __keel_opaque *, size_t, __keel_opaque *);

/* Sends this file's launches to another function, by giving the file a symbol of its own with that name. */
#ifdef KEEL_DEVICE_PASS
#define KEEL_SEND_LAUNCHES_TO(function, stream_type)
#else
#define KEEL_SEND_LAUNCHES_TO(function, stream_type)                                                             \
    static int __keel_launch(const void *, dim3, dim3, void **, size_t, stream_type) __asm__("hipLaunchKernel"); \
    __attribute__((used)) static int __keel_launch(const void *kernel, dim3 grid, dim3 block, void **arguments,  \
                                                   size_t shared_bytes, stream_type stream) {                    \
        return function(kernel, grid, block, arguments, shared_bytes, stream);                                   \
    }
#endif
