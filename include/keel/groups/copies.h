/* Copies that a group makes together. Each thread's share is done when the call returns. */
#pragma once

#include "types.h"

namespace cooperative_groups {
template <class Word, class Group>
KEEL_DEVICE void __copy_words(const Group &group, void *to, const void *from, size_t bytes) {
    for (size_t n = group.thread_rank(); n < bytes / sizeof(Word); n += group.size())
        ((Word *)to)[n] = ((const Word *)from)[n];
}

/* `Size` is an integer or a `cuda::aligned_size_t`. */
template <class Group, class Type, class Size>
KEEL_DEVICE void memcpy_async(const Group &group, Type *to, const Type *from, const Size &size) {
    size_t bytes = size, misalignment = (size_t)to | (size_t)from | bytes;
    if (misalignment % 16 == 0)
        __copy_words<uint4>(group, to, from, bytes);
    else if (misalignment % 4 == 0)
        __copy_words<unsigned>(group, to, from, bytes);
    else
        __copy_words<char>(group, to, from, bytes);
}

/* These count elements. */
template <class Group, class Type, class ToCount, class FromCount>
KEEL_DEVICE auto memcpy_async(const Group &group, Type *to, const ToCount &room, const Type *from,
                              const FromCount &count) -> decltype(void(size_t(room) + size_t(count))) {
    cooperative_groups::memcpy_async(group, to, from, sizeof(Type) * min(size_t(room), size_t(count)));
}

template <class Group> KEEL_DEVICE void wait(const Group &group) { group.sync(); }
template <unsigned Pending, class Group> KEEL_DEVICE void wait_prior(const Group &group) { group.sync(); }
}
