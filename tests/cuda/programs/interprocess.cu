// A second process waits for an event, and changes the first one's memory.
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

constexpr int count = 100000;

struct Handles {
    cudaIpcMemHandle_t memory;
    cudaIpcEventHandle_t event;
};

__global__ void add(int *values, int amount) { values[blockIdx.x * blockDim.x + threadIdx.x] += amount; }

int second(int from_first) {
    Handles handles;
    if (read(from_first, &handles, sizeof handles) != sizeof handles) return 1;
    int *values, seen;
    cudaEvent_t event;
    OK(cudaIpcOpenMemHandle((void **)&values, handles.memory, cudaIpcMemLazyEnablePeerAccess));
    OK(cudaIpcOpenEventHandle(&event, handles.event));
    OK(cudaStreamWaitEvent(0, event));
    OK(cudaMemcpy(&seen, values + count - 1, sizeof seen, cudaMemcpyDeviceToHost));
    EQUAL(seen, 0x01010101 + 20);
    add<<<count / 100, 100>>>(values, 300);
    FINISH();
    OK(cudaIpcCloseMemHandle(values));
    handles.memory.reserved[20] ^= 1;
    EXPECT(cudaIpcOpenMemHandle((void **)&values, handles.memory, cudaIpcMemLazyEnablePeerAccess) != cudaSuccess);
    return failures != 0;
}

int main() {
    int pipe_ends[2];
    if (pipe(pipe_ends)) return 1;
    if (fork() == 0) return close(pipe_ends[1]), second(pipe_ends[0]);

    int *values, status;
    Handles handles;
    cudaEvent_t event;
    OK(cudaMalloc(&values, count * sizeof(int)));
    OK(cudaMemset(values, 1, count * sizeof(int)));
    OK(cudaIpcGetMemHandle(&handles.memory, values));
    OK(cudaEventCreate(&event, cudaEventInterprocess | cudaEventDisableTiming));
    OK(cudaIpcGetEventHandle(&handles.event, event));
    Gate gate;
    gate.hold(0);
    add<<<count / 100, 100>>>(values, 20);
    OK(cudaEventRecord(event));
    FAILS(cudaEventQuery(event), cudaErrorNotReady);
    EQUAL(write(pipe_ends[1], &handles, sizeof handles), sizeof handles);
    pause_ms(200);
    gate.is_open = true;
    wait(&status);
    EQUAL(status, 0);

    static int copy[count];
    OK(cudaMemcpy(copy, values, sizeof copy, cudaMemcpyDeviceToHost));
    EXPECT(copy[0] == 0x01010101 + 320 && copy[count - 1] == copy[0]);
    OK(cudaFree(values));
    return failures != 0;
}
