// A warp's threads pass values through shared memory with no barrier, as on the GPUs that such code was written for.
#include "check.h"

__global__ void sum_and_turn(int *values, int *sums) {
    __shared__ int partial[64], turned[64];
    int t = threadIdx.y * blockDim.x + threadIdx.x;
    partial[t] = values[t];
    __syncthreads();
    if (t < 32) {
        volatile int *seen = partial;
        for (int by = 32; by > 0; by /= 2) seen[t] += seen[t + by];
        *sums = seen[0];
    }
    turned[t] = values[t];
    values[t] = turned[t ^ 31];
}

int main() {
    for (dim3 block : {dim3(64), dim3(8, 8), dim3(2, 32)}) {
        std::vector<int> values(64);
        for (int n = 0; n < 64; n++) values[n] = n * n;
        int *on_device = upload(values), *sum = upload<int>({0});
        sum_and_turn<<<1, block>>>(on_device, sum);
        for (int n = 0; n < 64; n++) values[n] = (n ^ 31) * (n ^ 31);
        EXPECT(download(sum, 1)[0] == 63 * 64 * 127 / 6 && download(on_device, 64) == values);
    }
}
