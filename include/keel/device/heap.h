/* malloc and free in kernels, and so new and delete. Only a module that allocates has a heap.
 * There is no lock, since threads of a warp may run in step.
 */
#pragma once

#include "../types.h"

namespace keel {
struct heap {
    static constexpr unsigned unit_bytes = 16, unit_count = KEEL_HEAP_BYTES / unit_bytes;

    /* It takes the unit before its block. */
    struct alignas(unit_bytes) header {
        heap *owner;
        unsigned size_class, next_free;
    };

    /* For each power of two: a count of changes, above the place of the first free block. */
    unsigned long long free_lists[32];
    unsigned long long used;
    header units[unit_count];

    KEEL_DEVICE bool replace_first(unsigned size_class, unsigned long long &seen, unsigned first) {
        return __atomic_compare_exchange_n(&free_lists[size_class], &seen, ((seen >> 32) + 1) << 32 | first, false,
                                           __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
    }

    KEEL_DEVICE header *take(size_t size) {
        if (size > KEEL_HEAP_BYTES) return nullptr;
        unsigned size_class = size <= unit_bytes ? 0 : 64 - __builtin_clzl((size - 1) / unit_bytes);
        for (auto seen = __atomic_load_n(&free_lists[size_class], __ATOMIC_ACQUIRE); unsigned first = seen;)
            if (replace_first(size_class, seen, __atomic_load_n(&units[first - 1].next_free, __ATOMIC_RELAXED)))
                return units + first;
        auto start = __atomic_load_n(&used, __ATOMIC_RELAXED), length = 1 + (1ull << size_class);
        do {
            if (start + length > unit_count) return nullptr;
        } while (
            !__atomic_compare_exchange_n(&used, &start, start + length, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
        units[start] = {this, size_class, 0};
        return units + start + 1;
    }

    KEEL_DEVICE void give_back(header *block) {
        auto seen = __atomic_load_n(&free_lists[block[-1].size_class], __ATOMIC_RELAXED);
        do __atomic_store_n(&block[-1].next_free, unsigned(seen), __ATOMIC_RELAXED);
        while (!replace_first(block[-1].size_class, seen, block - units));
    }
};
}

/* Clang's malloc and free call these. */
extern "C" KEEL_DEVICE unsigned long long __ockl_dm_alloc(unsigned long long size) {
    static __device__ keel::heap heap;
    return (unsigned long long)heap.take(size);
}

extern "C" KEEL_DEVICE void __ockl_dm_dealloc(unsigned long long address) {
    if (auto *block = (keel::heap::header *)address) block[-1].owner->give_back(block);
}
