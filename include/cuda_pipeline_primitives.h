/* Asynchronous copies from global to shared memory, in C's style. */
#pragma once

#include "cuda_awbarrier_primitives.h"

#ifdef KEEL_KERNEL_LANGUAGE
#define KEEL_COPY_ASYNC(cache, size)                                                                          \
    KEEL_PTX("cp.async." cache ".shared.global [%0], [%1], " #size ", %2;" : : "r"(keel::shared_address(to)), \
             "l"(from), "r"(unsigned(size - zeros)) : "memory")

/* The size is 4, 8 or 16. The last `zeros` bytes are not read. */
KEEL_DEVICE void __pipeline_memcpy_async(void *to, const void *from, size_t size, size_t zeros = 0) {
    if (size == 16)
        KEEL_COPY_ASYNC("cg", 16);
    else if (size == 8)
        KEEL_COPY_ASYNC("ca", 8);
    else
        KEEL_COPY_ASYNC("ca", 4);
}

KEEL_DEVICE void __pipeline_commit() { KEEL_PTX("cp.async.commit_group;" : : : "memory"); }

#define KEEL_WAIT_GROUP(count) KEEL_PTX("cp.async.wait_group " #count ";" : : : "memory")

/* It may wait for more of the copies than it must. */
KEEL_DEVICE void __pipeline_wait_prior(size_t pending) {
    if (pending == 0)
        KEEL_WAIT_GROUP(0);
    else if (pending == 1)
        KEEL_WAIT_GROUP(1);
    else if (pending == 2)
        KEEL_WAIT_GROUP(2);
    else
        KEEL_WAIT_GROUP(3);
}

KEEL_DEVICE void __pipeline_arrive_on(__mbarrier_t *barrier) {
    KEEL_PTX("cp.async.mbarrier.arrive.shared.b64 [%0];" : : "r"(keel::shared_address(barrier)) : "memory");
}
#endif
