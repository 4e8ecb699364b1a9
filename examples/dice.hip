// Counts the sums of every throw of eight dice, in shared memory first.
#include <cstdio>
#include <hip/hip_runtime.h>

constexpr int DICE = 8, THROWS = 1679616, SUMS = 6 * DICE + 1, BLOCK = 256;

__global__ void count_sums(unsigned *counts) {
    __shared__ unsigned own[SUMS];
    if (threadIdx.x < SUMS) own[threadIdx.x] = 0;
    __syncthreads();
    int sum = 0;
    for (int die = 0, rest = blockIdx.x * BLOCK + threadIdx.x; die < DICE; die++, rest /= 6) sum += 1 + rest % 6;
    atomicAdd(&own[sum], 1);
    __syncthreads();
    if (threadIdx.x < SUMS) atomicAdd(&counts[threadIdx.x], own[threadIdx.x]);
}

int main() {
    unsigned *counts;
    hipMallocManaged(&counts, SUMS * sizeof(unsigned));
    hipMemset(counts, 0, SUMS * sizeof(unsigned));
    count_sums<<<THROWS / BLOCK, BLOCK>>>(counts);
    hipDeviceSynchronize();
    if (hipError_t error = hipGetLastError()) return std::puts(hipGetErrorString(error)), 1;
    for (int sum = DICE; sum < SUMS; sum += 2)
        std::printf("%2d %6u %.*s\n", sum, counts[sum], counts[sum] / 3400, "########################################");
    hipFree(counts);
}
