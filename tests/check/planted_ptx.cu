// Bugs beside the barriers and the addresses that only CUDA has. FIXED mends them.
#include <cooperative_groups/reduce.h>
#include <cstdio>

namespace cg = cooperative_groups;

#ifdef FIXED
constexpr int SLIP = 0;
#else
constexpr int SLIP = 1;
#endif

__global__ void across_the_grid(int *cells) {
    auto grid = cg::this_grid();
    int own = grid.thread_rank(), other = grid.size() - 1 - own;
    cells[own] = own;
    grid.sync();
    int read = cells[other]; // race
    if (!SLIP) grid.sync();
    cells[own] = read; // race
}

__global__ void across_warps(int *cells) {
    __shared__ int passed[128];
    auto tile = cg::tiled_partition<64>(cg::this_thread_block());
    passed[threadIdx.x] = cg::reduce(tile, 1, cg::plus<int>());
    asm volatile("bar.sync 1, 128;" ::: "memory");
    cells[threadIdx.x] += passed[threadIdx.x ^ 64];
}

__global__ void through_addresses(int *cells) {
    __shared__ int fixed[64];
    extern __shared__ int sized[];
    unsigned first = __cvta_generic_to_shared(fixed), second = __cvta_generic_to_shared(sized + threadIdx.x);
    for (unsigned at = first + 4 * threadIdx.x; at < first + 256 + 4 * SLIP; at += 128)
        asm volatile("st.shared.u32 [%0], %1;" ::"r"(at), "r"(1) : "memory");                             // overrun
    asm volatile("cp.async.ca.shared.global [%0+%2], [%1], 4;" ::"r"(second), "l"(cells), "n"(4 * SLIP)); // overrun
    asm volatile("cp.async.wait_all;" ::: "memory");
    __syncthreads();
    if (threadIdx.x == 0) cells[1] = fixed[63] + sized[31];
}

int main() {
    int *cells;
    cudaMallocManaged(&cells, 512);
    void *arguments[] = {&cells};
    cudaLaunchCooperativeKernel((void *)across_the_grid, 2, 64, arguments);
    across_warps<<<1, 128>>>(cells);
    through_addresses<<<1, 32, 128>>>(cells);
    cudaDeviceSynchronize();
    printf("%d %d\n", cells[0], cells[1]);
    cudaFree(cells);
}
