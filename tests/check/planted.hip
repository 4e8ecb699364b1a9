// Each kernel has one bug, on the lines that name it and the kernel. With -DFIXED, none has.
#include <hip/hip_runtime.h>

#ifdef FIXED
#define BUG(wrong, right) right
#else
#define BUG(wrong, right) wrong
#endif
#define I (blockIdx.x * blockDim.x + threadIdx.x)
#define L threadIdx.x

struct Span {
    int *values;
};
__device__ int table[4];
__constant__ int weights[4] = {1, 2, 3, 4};

extern "C" {
__global__ void unguarded(int *out, int n) {
    if (I < n + BUG(1, 0)) out[I] = 1; // out-of-bounds unguarded
}
__global__ void in_struct(Span span) {
    span.values[I + BUG(1, 0)] = 1; // out-of-bounds in_struct
}
__global__ void through_table(int **rows) {
    rows[0][I + BUG(64, 0)] = 1; // out-of-bounds through_table
}
__global__ void dynamic_shared(int *out) {
    extern __shared__ int tile[];
    tile[L * BUG(2, 1)] = 1; // out-of-bounds dynamic_shared
}
__global__ void device_variable(int *out) {
    atomicAdd(&table[L % BUG(5, 4)], weights[1]); // out-of-bounds device_variable
}
__global__ void dangling(int *freed, int *out) {
    out[I] = BUG(freed, out)[I]; // use-after-free dangling
}
__global__ void reinterpreted(int *out) {
    if (I == 0) *reinterpret_cast<double *>(out + BUG(1, 2)) = 1; // misaligned reinterpreted
}
__global__ void never_copied(int *out, int *fresh) {
    out[I] = fresh[I % BUG(128, 64)]; // uninitialised never_copied
}
__global__ void unsynchronised(int *out) {
    __shared__ int tile[64];
    tile[L] = I; // race unsynchronised
    BUG(, __syncthreads());
    out[I] = tile[L / 2]; // race unsynchronised
}
__global__ void half_wait(int *out) {
    if (L < BUG(16, 64)) __syncthreads(); // barrier half_wait
}
__global__ void right_before_free(int *values) { values[I] = 1; }
__global__ void right_warp(int *out) {
    __shared__ int tile[96];
    volatile int *sums = tile;
    tile[L] = tile[L % 32 + 64] = 1;
    __syncthreads();
    if (L < 32) {
        for (int step = 16; step; step /= 2) sums[L] += sums[L + step];
        __syncwarp();
        out[I] = tile[0];
    }
}
}

int main() {
    int *out, *fresh, *freed, **rows;
    for (int **pointer : {&out, &fresh, &freed}) (void)hipMalloc(pointer, 512);
    (void)hipMalloc(&rows, sizeof out);
    (void)hipMemcpy(rows, &out, sizeof out, hipMemcpyHostToDevice);
    (void)hipMemset(out, 0, 512);
    (void)hipMemset(fresh, 0, 256);
    (void)hipFree(freed);
    unguarded<<<3, 64>>>(out, 128);
    in_struct<<<2, 64>>>(Span{out});
    through_table<<<2, 64>>>(rows);
    dynamic_shared<<<2, 64, 256>>>(out);
    device_variable<<<2, 64>>>(out);
    dangling<<<2, 64>>>(freed, out);
    reinterpreted<<<2, 64>>>(out);
    never_copied<<<2, 64>>>(out, fresh);
    unsynchronised<<<2, 64>>>(out);
    half_wait<<<2, 64>>>(out);
    right_warp<<<2, 64>>>(out);
    (void)hipMallocAsync(&freed, 1 << 24, nullptr);
    for (int n = 0; n < 4; n++) right_before_free<<<1 << 12, 64>>>(freed);
    (void)hipFreeAsync(freed, nullptr);
    (void)hipStreamQuery(nullptr);
    (void)hipFree(out);
    (void)hipFree(rows);
    return hipDeviceSynchronize();
}
