// A signed product that overflows in the host's code wraps, as it does in the kernel that it is compared with.
// flags: -O3
__global__ void square(int *v) { v[blockIdx.x] = blockIdx.x * blockIdx.x; }
int main() {
    int *v;
    cudaMallocManaged(&v, 4 << 17);
    square<<<1 << 17, 1>>>(v);
    cudaDeviceSynchronize();
    for (int n = 0; n < 1 << 17; n++)
        if (v[n] != n * n) return 1;
}
