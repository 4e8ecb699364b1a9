// A thread that runs PTX's `exit` inside a function does nothing more, and no barrier waits for it.
#include "check.h"

__device__ __noinline__ void leave_if(bool is_done) {
    if (is_done) asm volatile("exit;");
}

__global__ void count(int *steps, int *survivors) {
    for (int step = 0; step < 8; step++) {
        leave_if(threadIdx.x % 16 == step);
        steps[threadIdx.x]++;
    }
    __syncthreads();
    atomicAdd(survivors, 1);
}

int main() {
    int *steps = new_cells(96), *survivors = new_cells();
    count<<<1, 96>>>(steps, survivors);
    FINISH();
    for (int n = 0; n < 96; n++) EQUAL(steps[n], min(n % 16, 8));
    EQUAL(*survivors, 48);
    return failures != 0;
}
