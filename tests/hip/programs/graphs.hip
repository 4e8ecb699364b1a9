// Graphs, captured across streams and built by hand, are replayed with changed data and changed nodes.
#include "check.h"

constexpr int N = 256;

__global__ void scale_and_add(int *values, int factor, const int *addend) {
    values[threadIdx.x] = values[threadIdx.x] * factor + addend[threadIdx.x];
}

void count_call(void *calls) { ++*(int *)calls; }

void captured() {
    int *host, *a = upload(std::vector<int>(N)), *b = upload(std::vector<int>(N)), *scratch, calls = 0;
    hipStream_t main, side;
    hipEvent_t fork, join;
    hipGraph_t graph;
    hipGraphExec_t executable;
    OK(hipHostMalloc(&host, N * sizeof(int)));
    for (hipStream_t *stream : {&main, &side}) OK(hipStreamCreate(stream));
    for (hipEvent_t *event : {&fork, &join}) OK(hipEventCreate(event));

    OK(hipStreamBeginCapture(main, hipStreamCaptureModeGlobal));
    OK(hipMemcpyAsync(a, host, N * sizeof(int), hipMemcpyHostToDevice, main));
    OK(hipEventRecord(fork, main));
    OK(hipStreamWaitEvent(side, fork));
    OK(hipMallocAsync(&scratch, N * sizeof(int), side));
    OK(hipMemsetD32Async(scratch, 5, N, side));
    scale_and_add<<<1, N, 0, side>>>(b, 1, scratch);
    OK(hipFreeAsync(scratch, side));
    OK(hipEventRecord(join, side));
    OK(hipStreamWaitEvent(main, join));
    scale_and_add<<<1, N, 0, main>>>(a, 3, b);
    OK(hipMemcpyAsync(host, a, N * sizeof(int), hipMemcpyDeviceToHost, main));
    OK(hipLaunchHostFunc(main, count_call, &calls));
    OK(hipStreamEndCapture(main, &graph));
    EXPECT(download(b, N) == std::vector<int>(N));

    OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
    OK(hipGraphDestroy(graph));
    for (int round = 1; round <= 3; round++) {
        for (int n = 0; n < N; n++) host[n] = n * round;
        OK(hipGraphLaunch(executable, main));
        OK(hipStreamSynchronize(main));
        for (int n = 0; n < N; n++) EXPECT(host[n] == 3 * n * round + 5 * round);
        EXPECT(calls == round);
    }
    OK(hipGraphExecDestroy(executable));
}

void built() {
    int *values = upload(std::vector<int>(N)), *addend = upload(std::vector<int>(N, 1)), factor = 10;
    void *arguments[] = {&values, &factor, &addend};
    hipKernelNodeParams kernel = {};
    kernel.func = (void *)scale_and_add, kernel.gridDim = 1, kernel.blockDim = N, kernel.kernelParams = arguments;
    hipMemsetParams fill = {};
    fill.dst = values, fill.elementSize = 4, fill.width = N, fill.height = 1, fill.value = 7;
    hipGraph_t graph;
    hipGraphNode_t launch, first;
    hipGraphExec_t executable, circular;
    OK(hipGraphCreate(&graph, 0));
    OK(hipGraphAddKernelNode(&launch, graph, nullptr, 0, &kernel));
    OK(hipGraphAddMemsetNode(&first, graph, nullptr, 0, &fill));
    OK(hipGraphAddDependencies(graph, &first, &launch, 1));
    OK(hipGraphInstantiateWithFlags(&executable, graph, 0));
    auto result = [&] {
        OK(hipGraphLaunch(executable, 0));
        return download(values, N)[N - 1];
    };
    factor = 100;
    EXPECT(result() == 71);
    OK(hipGraphExecKernelNodeSetParams(executable, launch, &kernel));
    EXPECT(result() == 701);

    hipGraphNode_t last;
    hipGraphExecUpdateResult outcome;
    OK(hipGraphAddKernelNode(&last, graph, &launch, 1, &kernel));
    OK(hipGraphExecUpdate(executable, graph, nullptr, &outcome));
    EXPECT(outcome == hipGraphExecUpdateSuccess && result() == 7101);
    OK(hipGraphAddDependencies(graph, &last, &first, 1));
    EXPECT(hipGraphInstantiateWithFlags(&circular, graph, 0) == hipErrorInvalidValue);
}

int main() {
    captured();
    built();
}
