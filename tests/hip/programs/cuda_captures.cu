// A capture that has lost work fails, each broken rule has its own code, and the modes say whose calls are prohibited.
#include "runtime.h"

__global__ void add(int *at, int n) { *at += n; }

static int *cell;
static cudaStream_t stream, other, apart;

cudaError_t end(cudaStream_t captured = stream) {
    cudaGraph_t graph;
    cudaError_t error = cudaStreamEndCapture(captured, &graph);
    if (error == cudaSuccess) OK(cudaGraphDestroy(graph));
    return error;
}

void begin(cudaStream_t captured = stream, cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal) {
    OK(cudaStreamBeginCapture(captured, mode));
    add<<<1, 1, 0, captured>>>(cell, 1);
}

int status_of(cudaStream_t asked) {
    cudaStreamCaptureStatus status;
    OK(cudaStreamIsCapturing(asked, &status));
    return status;
}

cudaError_t allocate() {
    void *block;
    return cudaMalloc(&block, 4);
}

void prohibited_calls() {
    int copy;
    cudaStreamCaptureStatus status;
    begin();
    FAILS(cudaStreamIsCapturing(0, &status), cudaErrorStreamCaptureImplicit);
    EQUAL(status_of(stream), cudaStreamCaptureStatusActive);
    add<<<1, 1>>>(cell, 10);
    FAILS(cudaGetLastError(), cudaErrorStreamCaptureImplicit);
    EQUAL(status_of(stream), cudaStreamCaptureStatusInvalidated);
    FAILS(cudaMemsetAsync(cell, 0, 4, stream), cudaErrorStreamCaptureInvalidated);
    FAILS(end(), cudaErrorStreamCaptureInvalidated);
    EQUAL(status_of(stream), cudaStreamCaptureStatusNone);

    begin();
    FAILS(cudaMemcpy(&copy, cell, 4, cudaMemcpyDeviceToHost), cudaErrorStreamCaptureImplicit);
    FAILS(end(), cudaErrorStreamCaptureInvalidated);

    begin(apart);
    OK(cudaMemcpy(&copy, cell, 4, cudaMemcpyDeviceToHost));
    OK(end(apart));

    begin(stream, cudaStreamCaptureModeRelaxed);
    FAILS(cudaDeviceSynchronize(), cudaErrorStreamCaptureUnsupported);
    FAILS(end(), cudaErrorStreamCaptureInvalidated);

    begin();
    FAILS(cudaStreamSynchronize(stream), cudaErrorStreamCaptureUnsupported);
    FAILS(end(), cudaErrorStreamCaptureInvalidated);

    begin();
    FAILS(cudaStreamSynchronize(apart), cudaErrorStreamCaptureUnsupported);
    FAILS(end(), cudaErrorStreamCaptureInvalidated);

    begin();
    FAILS(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), cudaErrorIllegalState);
    OK(end());
    FAILS(end(), cudaErrorIllegalState);
    FAILS(cudaStreamBeginCapture(cudaStreamLegacy, cudaStreamCaptureModeGlobal), cudaErrorStreamCaptureUnsupported);
}

void modes() {
    auto in_another_thread = [](auto work) { std::thread(work).join(); };
    begin();
    FAILS(allocate(), cudaErrorStreamCaptureUnsupported);
    FAILS(end(), cudaErrorStreamCaptureInvalidated);

    begin();
    in_another_thread([] { FAILS(allocate(), cudaErrorStreamCaptureUnsupported); });
    FAILS(end(), cudaErrorStreamCaptureInvalidated);

    begin(stream, cudaStreamCaptureModeThreadLocal);
    in_another_thread([] { OK(allocate()); });
    OK(end());

    begin(stream, cudaStreamCaptureModeRelaxed);
    OK(allocate());
    in_another_thread([] { OK(end()); });

    begin();
    cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
    OK(cudaThreadExchangeStreamCaptureMode(&mode));
    EQUAL(mode, cudaStreamCaptureModeGlobal);
    OK(allocate());
    OK(cudaThreadExchangeStreamCaptureMode(&mode));
    OK(end());

    begin(apart);
    in_another_thread([] { FAILS(end(apart), cudaErrorStreamCaptureWrongThread); });
    EQUAL(status_of(apart), cudaStreamCaptureStatusNone);
}

void events() {
    cudaEvent_t event = new_event();
    begin();
    OK(cudaEventRecord(event, stream));
    OK(cudaStreamWaitEvent(other, event));
    EQUAL(status_of(other), cudaStreamCaptureStatusActive);
    add<<<1, 1, 0, other>>>(cell, 1);
    FAILS(end(), cudaErrorStreamCaptureUnjoined);
    EQUAL(status_of(other), cudaStreamCaptureStatusNone);
    FAILS(cudaEventQuery(event), cudaErrorInvalidValue);
    FAILS(cudaStreamWaitEvent(other, event), cudaErrorInvalidValue);

    begin();
    OK(cudaEventRecord(event, stream));
    OK(cudaStreamWaitEvent(other, event));
    FAILS(end(other), cudaErrorStreamCaptureUnmatched);
    FAILS(end(), cudaErrorStreamCaptureInvalidated);

    begin(stream, cudaStreamCaptureModeRelaxed);
    OK(cudaEventRecord(event, stream));
    FAILS(cudaEventQuery(event), cudaErrorCapturedEvent);
    FAILS(end(), cudaErrorStreamCaptureInvalidated);

    begin();
    begin(other);
    OK(cudaEventRecord(event, stream));
    FAILS(cudaStreamWaitEvent(other, event), cudaErrorStreamCaptureMerge);
    FAILS(end(), cudaErrorStreamCaptureInvalidated);
    FAILS(end(other), cudaErrorStreamCaptureInvalidated);

    Gate gate;
    gate.hold(other);
    OK(cudaEventRecord(event, other));
    begin();
    FAILS(cudaStreamWaitEvent(stream, event), cudaErrorStreamCaptureIsolation);
    FAILS(end(), cudaErrorStreamCaptureInvalidated);
    gate.is_open = true;
    OK(cudaEventSynchronize(event));

    begin();
    FAILS(cudaStreamWaitEvent(stream, event), cudaErrorStreamCaptureIsolation);
    FAILS(end(), cudaErrorStreamCaptureInvalidated);
}

int main() {
    cell = new_cells();
    stream = new_stream(), other = new_stream(), apart = new_stream(cudaStreamNonBlocking);
    add<<<1, 1>>>(cell, 0);
    OK(cudaDeviceSynchronize());
    prohibited_calls();
    modes();
    events();
    OK(cudaDeviceSynchronize());
    EQUAL(*cell, 0);
    return failures != 0;
}
