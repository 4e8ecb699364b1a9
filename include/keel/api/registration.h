/* Made by keel-headers from the API's table. Do not edit. */
// clang-format off
#pragma once

#include "../vector_types.h"

typedef struct __keel_image_wrapper {
    int magic;
    int version;
    const void *image;
} __keel_image_wrapper;

#ifdef __cplusplus
extern "C" {
#endif

/* For the compiler */
int __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes KEEL_DEFAULT(0), void *stream KEEL_DEFAULT(0));
int __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared_bytes, void **stream);
void *__hipRegisterFatBinary(const __keel_image_wrapper *wrapper);
int __hipUnregisterFatBinary(void *image);
int __hipRegisterFunction(void *image, const void *key, const char *name);
int __hipRegisterVar(void *image, const void *key, const char *name);
int __hipRegisterManagedVar(void *image, void **pointer, const void *initial, const char *name, size_t size, unsigned alignment);

#ifdef __cplusplus
}
#endif
