/* Which memory a pointer points to, and its address there, as inline PTX takes it. */
#pragma once

#include "../standard.h"

#include "../qualifiers.h"

#ifdef KEEL_DEVICE_PASS
#define KEEL_PTX(...) __asm__ volatile(__VA_ARGS__)
#define KEEL_PURE_PTX(...) __asm__(__VA_ARGS__)
#else
/* The host's pass would check the constraints against its own processor's. */
#define KEEL_PTX(...) __builtin_unreachable()
#define KEEL_PURE_PTX(...) __builtin_unreachable()
#endif

#define KEEL_SPACE(Name, name, space)                                                   \
    KEEL_DEVICE unsigned __is##Name(const void *pointer) {                              \
        unsigned answer;                                                                \
        KEEL_PURE_PTX("{ .reg .pred p; isspacep." space                                 \
                      " p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(answer) : "l"(pointer)); \
        return answer;                                                                  \
    }                                                                                   \
    KEEL_DEVICE size_t __cvta_generic_to_##name(const void *pointer) {                  \
        size_t address;                                                                 \
        KEEL_PURE_PTX("cvta.to." space ".u64 %0, %1;" : "=l"(address) : "l"(pointer));  \
        return address;                                                                 \
    }                                                                                   \
    KEEL_DEVICE void *__cvta_##name##_to_generic(size_t address) {                      \
        void *pointer;                                                                  \
        KEEL_PURE_PTX("cvta." space ".u64 %0, %1;" : "=l"(pointer) : "l"(address));     \
        return pointer;                                                                 \
    }

KEEL_SPACE(Global, global, "global")
KEEL_SPACE(Shared, shared, "shared")
KEEL_SPACE(Constant, constant, "const")
KEEL_SPACE(Local, local, "local")

/* A kernel has its own copy of such a parameter. */
KEEL_DEVICE unsigned __isGridConstant(const void *) { return 0; }

/* A hint about caches, which changes no value. */
KEEL_DEVICE void *__nv_associate_access_property(const void *pointer, unsigned long long) { return (void *)pointer; }
