/* Barriers in shared memory at which threads arrive and wait separately, in C's style. */
#pragma once

#include "cuda_runtime.h"

typedef unsigned long __mbarrier_t;
typedef unsigned long __mbarrier_token_t;

#ifdef KEEL_KERNEL_LANGUAGE
namespace keel {
KEEL_DEVICE unsigned shared_address(const void *pointer) { return __cvta_generic_to_shared(pointer); }
}

KEEL_MEMBER unsigned __mbarrier_maximum_count() { return (1 << 20) - 1; }

KEEL_DEVICE void __mbarrier_init(__mbarrier_t *barrier, unsigned count) {
    KEEL_PTX("mbarrier.init.shared.b64 [%0], %1;" : : "r"(keel::shared_address(barrier)), "r"(count) : "memory");
}

KEEL_DEVICE void __mbarrier_inval(__mbarrier_t *barrier) {
    KEEL_PTX("mbarrier.inval.shared.b64 [%0];" : : "r"(keel::shared_address(barrier)) : "memory");
}

#define KEEL_ARRIVAL(name, instruction)                                                                              \
    KEEL_DEVICE __mbarrier_token_t name(__mbarrier_t *barrier) {                                                     \
        __mbarrier_token_t token;                                                                                    \
        KEEL_PTX(instruction ".shared.b64 %0, [%1];" : "=l"(token) : "r"(keel::shared_address(barrier)) : "memory"); \
        return token;                                                                                                \
    }
KEEL_ARRIVAL(__mbarrier_arrive, "mbarrier.arrive")
KEEL_ARRIVAL(__mbarrier_arrive_and_drop, "mbarrier.arrive_drop")

#define KEEL_TEST_WAIT(name, Phase, modifier, constraint)                                                            \
    KEEL_DEVICE bool __mbarrier_test_wait##name(__mbarrier_t *barrier, Phase phase) {                                \
        unsigned is_over;                                                                                            \
        KEEL_PTX(                                                                                                    \
            "{ .reg .pred p; mbarrier.test_wait" modifier                                                            \
            ".shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }" : "=r"(is_over) : "r"(keel::shared_address(barrier)), \
            constraint(+phase) : "memory");                                                                          \
        return is_over;                                                                                              \
    }                                                                                                                \
    KEEL_DEVICE bool __mbarrier_try_wait##name(__mbarrier_t *barrier, Phase phase, unsigned) {                       \
        return __mbarrier_test_wait##name(barrier, phase);                                                           \
    }
KEEL_TEST_WAIT(, __mbarrier_token_t, "", "l")
KEEL_TEST_WAIT(_parity, bool, ".parity", "r")
#endif
