// flags: --extended-lambda
template <class Work> __global__ void run(Work work) { work(); }

#define TWICE(first, second) (run<<<1, 1>>>([=] __device__ { first; }), run<<<1, 1>>>([=] __device__ { second; }))

int main() {
    int *cells;
    cudaMallocManaged(&cells, 16);
#ifndef __CUDA_ARCH__
    [] {}();
#endif
    run<<<1, 1>>>([=] __device__ { cells[0] = 1; });
    run<<<1, 1>>>([=] __device__ { cells[1] = 2; });
    TWICE(cells[2] = 3, cells[3] = 4);
    if (cudaGetLastError() || cudaDeviceSynchronize()) return 1;
    return cells[0] != 1 || cells[1] != 2 || cells[2] != 3 || cells[3] != 4;
}
