#include <cstdio>
#include <hip/hip_runtime.h>

struct Pair {
    int first;
    float second;
};

__global__ void k(int *out, float scale) {
    int i = threadIdx.x, table[2][3] = {{1, 4, 9}, {0, 0, 0}};
    Pair pair{i, scale};
    for (int n = 0; n < 3; n++) table[1][2] += n * i * i / 3;
    for (int n = 7; n < 8; n++) {
        out[i] = table[1][2] * pair.second + n; // stop
    }
}

int main() {
    int *out;
    hipMallocManaged(&out, 8 * sizeof(int));
    k<<<1, 8>>>(out, 2.5f);
    hipDeviceSynchronize();
    printf("result %d\n", out[6]);
}
