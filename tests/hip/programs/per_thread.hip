// The macro for the per-thread default stream works in a source too, and only in the file that defines it.
#define HIP_API_PER_THREAD_DEFAULT_STREAM
#include "check.h"

__global__ void add(int *at) { ++*at; }
hipError_t launch_in_the_legacy_stream();

int main() {
    int *cell = upload<int>({0});
    hipGraph_t graph;
    hipGraphExec_t executable;
    OK(hipStreamBeginCapture(0, hipStreamCaptureModeGlobal));
    add<<<1, 1>>>(cell);
    OK(hipStreamEndCapture(hipStreamPerThread, &graph));
    OK(hipGraphInstantiate(&executable, graph));
    for (int n = 0; n < 3; n++) OK(hipGraphLaunch(executable, 0));
    EXPECT(download(cell, 1)[0] == 3);

    OK(hipStreamBeginCapture(0, hipStreamCaptureModeGlobal));
    EXPECT(launch_in_the_legacy_stream() == hipErrorStreamCaptureImplicit);
    EXPECT(hipStreamEndCapture(0, &graph) == hipErrorStreamCaptureInvalidated);
}
