// Lets a sine wave of heat fade in a ring, and compares the result with the exact one.
#include <cmath>
#include <cstdio>
#include <cuda_runtime.h>
#include <utility>
#include <vector>

constexpr int CELLS = 1024, STEPS = 20000, BLOCK = 256;
constexpr double RATE = 0.25;

__global__ void diffuse(double *next, const double *now) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    next[i] = now[i] + RATE * (now[(i + CELLS - 1) % CELLS] - 2 * now[i] + now[(i + 1) % CELLS]);
}

int main() {
    std::vector<double> ring(CELLS);
    for (int i = 0; i < CELLS; i++) ring[i] = std::cos(2 * M_PI * i / CELLS);
    double *now, *next;
    size_t bytes = CELLS * sizeof(double);
    cudaMalloc(&now, bytes);
    cudaMalloc(&next, bytes);
    cudaMemcpy(now, ring.data(), bytes, cudaMemcpyHostToDevice);
    for (int step = 0; step < STEPS; step++, std::swap(now, next)) diffuse<<<CELLS / BLOCK, BLOCK>>>(next, now);
    cudaMemcpy(ring.data(), now, bytes, cudaMemcpyDeviceToHost);
    if (cudaError_t error = cudaGetLastError()) return std::puts(cudaGetErrorString(error)), 1;
    double exact = std::pow(1 - 2 * RATE * (1 - std::cos(2 * M_PI / CELLS)), STEPS);
    std::printf("the peak has fallen to %.9f, and should be %.9f\n", ring[0], exact);
    cudaFree(now);
    cudaFree(next);
}
