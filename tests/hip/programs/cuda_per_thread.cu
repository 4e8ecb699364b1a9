// With the per-thread default stream, a call that names no stream goes to the thread's own.
// flags: --default-stream per-thread
#include "runtime.h"

__global__ void add(int *at) { ++*at; }

int main() {
    int *cells = new_cells(2);
    cudaGraphExec_t executable = instantiate(capture(cudaStreamPerThread, [&] {
        add<<<1, 1>>>(cells);
        OK(cudaMemcpyAsync(cells + 1, cells, sizeof(int), cudaMemcpyDefault));
    }));
    for (int n = 0; n < 5; n++) OK(cudaGraphLaunch(executable, 0));
    OK(cudaStreamSynchronize(cudaStreamPerThread));
    EXPECT(cells[0] == 5 && cells[1] == 5);

    Gate gate;
    gate.hold(0);
    std::thread([&] {
        add<<<1, 1>>>(cells);
        OK(cudaStreamSynchronize(0));
    }).join();
    EQUAL(cudaStreamQuery(0), cudaErrorNotReady);
    gate.is_open = true;
    OK(cudaDeviceSynchronize());
    EQUAL(cells[0], 6);
    return failures != 0;
}
