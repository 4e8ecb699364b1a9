/* malloc and free in kernels, and so new and delete. All modules on a device share one heap.
 *
 * A bitmap has a bit for each unit of the heap, and a block is a run of set bits. So freed memory serves any size at
 * once. Allocation is by next fit. There is no lock, since a warp that is synchronous could deadlock on one.
 */
#pragma once

#include "../standard.h"

#include "../qualifiers.h"

namespace keel {
/* The driver sets `bytes`, and leaves the rest zero. The bitmap and then the units follow the counters. */
struct heap {
    using word = unsigned long long;
    static constexpr word unit_bytes = 32, counter_bytes = 128;

    /* It takes the first half of a block's first unit. */
    struct alignas(16) header {
        heap *owner;
        word units;
    };

    word bytes;
    word used_units;
    /* The search for room starts here. */
    word cursor;
    /* The units that have been freed since the cursor last went back to the start. */
    word freed_units;

    KEEL_DEVICE word word_count() const { return (bytes - counter_bytes - unit_bytes) / (64 * unit_bytes + 8); }
    KEEL_DEVICE word *bitmap() { return (word *)((char *)this + counter_bytes); }
    KEEL_DEVICE char *first_unit() { return (char *)this + bytes - 64 * unit_bytes * word_count(); }

    /* The bits of one word that the units from `start` to before `end` have. */
    static KEEL_DEVICE word mask(word index, word start, word end) {
        word from_start = index == start / 64 ? ~0ull << start % 64 : ~0ull;
        return index == (end - 1) / 64 ? from_start & ~0ull >> (63 - (end - 1) % 64) : from_start;
    }

    KEEL_DEVICE void clear(word start, word end) {
        for (word index = start / 64; start < end && index <= (end - 1) / 64; index++)
            __atomic_fetch_and(bitmap() + index, ~mask(index, start, end), __ATOMIC_RELEASE);
    }

    /* The first free unit from `start` on, or the number of units. */
    KEEL_DEVICE word next_free(word start) {
        word count = word_count();
        for (word index = start / 64; index < count; index++)
            if (word free = ~__atomic_load_n(bitmap() + index, __ATOMIC_RELAXED) & mask(index, start, 64 * count))
                return 64 * index + __builtin_ctzll(free);
        return 64 * count;
    }

    /* Returns `start` if the units are now the caller's, and otherwise the next place that may have room. */
    KEEL_DEVICE word claim(word start, word end) {
        for (word index = start / 64; index <= (end - 1) / 64; index++)
            if (word taken = __atomic_load_n(bitmap() + index, __ATOMIC_RELAXED) & mask(index, start, end))
                return next_free(64 * index + 64 - __builtin_clzll(taken));
        for (word index = start / 64; index <= (end - 1) / 64; index++) {
            word wanted = mask(index, start, end),
                 before = __atomic_fetch_or(bitmap() + index, wanted, __ATOMIC_ACQUIRE);
            if (before & wanted) {
                __atomic_fetch_and(bitmap() + index, ~(wanted & ~before), __ATOMIC_RELEASE);
                clear(start, 64 * index);
                return 64 * index + 64 - __builtin_clzll(before & wanted);
            }
        }
        return start;
    }

    /* The first unit of a new block, or the number of units if there is no room. */
    KEEL_DEVICE word find_room(word units) {
        word count = 64 * word_count();
        /* Each thread draws a place of its own, so that many threads share one search and seldom meet. */
        for (word start; (start = __atomic_fetch_add(&cursor, units, __ATOMIC_RELAXED)) + units <= count;) {
            word next = claim(start, start + units);
            if (next == start) return start;
            if (next > start + units) __atomic_fetch_max(&cursor, next, __ATOMIC_RELAXED);
        }
        /* That may have passed over gaps. */
        for (word start = 0; start + units <= count;) {
            word next = claim(start, start + units);
            if (next == start) return __atomic_fetch_min(&cursor, start + units, __ATOMIC_RELAXED), start;
            start = next;
        }
        return count;
    }

    KEEL_DEVICE void *allocate(size_t size) {
        word count = 64 * word_count(),
             units = size / unit_bytes + (size % unit_bytes + sizeof(header) - 1) / unit_bytes + 1;
        if (units > count || __atomic_load_n(&used_units, __ATOMIC_RELAXED) + units > count) return nullptr;
        word start = find_room(units);
        if (start == count) return nullptr;
        __atomic_fetch_add(&used_units, units, __ATOMIC_RELAXED);
        auto *block = (header *)(first_unit() + start * unit_bytes);
        *block = {this, units};
        return block + 1;
    }

    KEEL_DEVICE void release(header *block) {
        word units = block->units, start = ((char *)block - first_unit()) / unit_bytes;
        __atomic_fetch_sub(&used_units, units, __ATOMIC_RELAXED);
        clear(start, start + units);
        /* A search from the start passes every gap that is too small, so enough frees must have paid for it. */
        word freed = __atomic_add_fetch(&freed_units, units, __ATOMIC_RELAXED);
        if (freed >= __atomic_load_n(&cursor, __ATOMIC_RELAXED) / 4) {
            __atomic_store_n(&freed_units, 0, __ATOMIC_RELAXED);
            __atomic_store_n(&cursor, 0, __ATOMIC_RELAXED);
        }
    }
};
}

/* The compiler defines it, and the driver sets it before the first launch of a kernel that allocates. */
extern "C" __device__ keel::heap *__keel_heap;

/* Clang's malloc and free call these. */
extern "C" KEEL_DEVICE unsigned long long __ockl_dm_alloc(unsigned long long size) {
    return (unsigned long long)__keel_heap->allocate(size);
}

extern "C" KEEL_DEVICE void __ockl_dm_dealloc(unsigned long long address) {
    if (auto *block = (keel::heap::header *)address) block[-1].owner->release(block - 1);
}
