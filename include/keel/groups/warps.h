/* Barriers and exchanges among the warps of a tile that has several. */
#pragma once

#include "../runtime.h"

namespace keel {
KEEL_DEVICE unsigned rank_in_block() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }

/* The counter is never reset: each barrier opens at the next multiple of the number of warps. */
KEEL_DEVICE void sync_warps(unsigned tile_size) {
    /* The compiler clears it when a kernel starts. Each size of tile has its own counters. */
    __shared__ unsigned arrivals[32] __asm("keel.zeroed.tile_arrivals");
    unsigned *counter = arrivals + (1024 + rank_in_block()) / tile_size, warps = tile_size / warpSize;
    __syncwarp();
    if (__lane_id() == 0) {
        unsigned goal = (__atomic_fetch_add(counter, 1, __ATOMIC_ACQ_REL) | (warps - 1)) + 1;
        while (int(__atomic_load_n(counter, __ATOMIC_ACQUIRE) - goal) < 0) {
        }
    }
    __syncwarp();
}

KEEL_DEVICE unsigned *words_of_warps() {
    __shared__ unsigned words[32];
    return words;
}

/* The value that the first lane has in one of the tile's warps. Each thread may name another. */
template <class Type> KEEL_DEVICE Type value_of_warp(unsigned tile_size, Type value, unsigned warp) {
    Words<Type> words(value);
    for (unsigned &word : words.all) {
        if (__lane_id() == 0) words_of_warps()[rank_in_block() / warpSize] = word;
        sync_warps(tile_size);
        word = words_of_warps()[(rank_in_block() & -tile_size) / warpSize + warp];
        sync_warps(tile_size);
    }
    words.copy_to(value);
    return value;
}
}
