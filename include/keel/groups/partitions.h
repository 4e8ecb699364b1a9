/* Dividing a group. */
#pragma once

#include "types.h"

namespace cooperative_groups {
template <unsigned Size, class Parent>
KEEL_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
    return {unsigned(parent.thread_rank() / Size), unsigned((parent.size() + Size - 1) / Size)};
}

template <class Label> KEEL_DEVICE coalesced_group labeled_partition(const thread_group &parent, Label label) {
    unsigned lanes = __match_any_sync(parent.__lanes(), label), first = lanes & -lanes;
    unsigned firsts = __ballot_sync(parent.__lanes(), first >> __lane_id() == 1);
    return coalesced_group(lanes, __popc(firsts & (first - 1)), __popc(firsts));
}

KEEL_DEVICE coalesced_group binary_partition(const thread_group &parent, bool truth) {
    unsigned yes = __ballot_sync(parent.__lanes(), truth), no = __ballot_sync(parent.__lanes(), !truth);
    return coalesced_group(truth ? yes : no, truth, 2);
}

KEEL_DEVICE coalesced_group tiled_partition(const thread_group &parent, unsigned size) {
    assert(size && size <= warpSize && (size & (size - 1)) == 0);
    unsigned tile = parent.thread_rank() / size;
    return coalesced_group(__match_any_sync(parent.__lanes(), tile), tile, (parent.size() + size - 1) / size);
}
}
