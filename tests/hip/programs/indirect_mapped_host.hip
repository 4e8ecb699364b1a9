// One kernel reaches mapped host, managed and device memory only through a pointer table.
#include "check.h"

constexpr int N = 1000;

__global__ void combine(int *const *table) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < N) table[0][i] = table[0][i] * table[1][i] + table[2][i];
}

int main() {
    int *host, *mapped, *managed;
    OK(hipHostMalloc((void **)&host, N * sizeof(int), hipHostMallocMapped));
    OK(hipHostGetDevicePointer((void **)&mapped, host, 0));
    OK(hipMallocManaged((void **)&managed, N * sizeof(int)));
    int **table = upload<int *>({mapped, managed, upload(std::vector<int>(N, 7))});

    // Host writes between launches must be seen without any copy.
    for (int round = 2; round < 5; round++) {
        for (int i = 0; i < N; i++) host[i] = i, managed[i] = round;
        combine<<<(N + 63) / 64, 64>>>(table);
        OK(hipGetLastError());
        OK(hipDeviceSynchronize());
        for (int i = 0; i < N; i++) EXPECT(host[i] == i * round + 7);
    }
    OK(hipHostFree(host));
    OK(hipFree(managed));
}
