// Shuffles, ballots, static and dynamic shared memory and float atomics in one reduction.
#include "check.h"

constexpr int BLOCKS = 6, BLOCK = 256;

__global__ void reduce(const int *input, float *sum, int *odd) {
    __shared__ int partial[BLOCK];
    extern __shared__ int staged[];
    int t = threadIdx.x;
    staged[t] = input[blockIdx.x * BLOCK + t];
    __syncthreads();
    int value = staged[BLOCK - 1 - t];
    int odd_lanes = __popcll(__ballot(value & 1));
    for (int distance = warpSize / 2; distance; distance /= 2) value += __shfl_down(value, distance);
    if (t % warpSize == 0) partial[t / warpSize] = value, atomicAdd(odd, odd_lanes);
    __syncthreads();
    if (t < BLOCK / warpSize) atomicAdd(sum, float(partial[t]));
}

int main() {
    std::vector<int> input;
    int want_sum = 0, want_odd = 0;
    for (int i = 0; i < BLOCKS * BLOCK; i++) {
        input.push_back(i * i % 101);
        want_sum += input[i], want_odd += input[i] & 1;
    }
    float *sum = upload<float>({0});
    int *odd = upload<int>({0});
    reduce<<<BLOCKS, BLOCK, BLOCK * sizeof(int)>>>(upload(input), sum, odd);
    EXPECT(download(sum, 1)[0] == want_sum);
    EXPECT(download(odd, 1)[0] == want_odd);
}
