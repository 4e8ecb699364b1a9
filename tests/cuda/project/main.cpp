#include <cstdio>
#include <cuda_runtime.h>

void launch(int *out);

int main() {
    int *out, value = 0;
    cudaMalloc(&out, sizeof value);
    launch(out);
    cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost);
    std::printf("%d\n", value);
}
