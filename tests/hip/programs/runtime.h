// Checks for the programs about CUDA's runtime, which nvcc builds too. `main` returns `failures != 0`.
#pragma once
#include <atomic>
#include <chrono>
#include <cstdio>
#include <thread>

static std::atomic<int> failures;

inline void compare(int line, const char *text, double got, double want) {
    if (got != want) std::fprintf(stderr, "line %d: %s is %.17g, not %.17g\n", line, text, got, want), failures++;
}

#define EQUAL(got, want) compare(__LINE__, #got, (got), (want))
#define EXPECT(condition) EQUAL(bool(condition), true)
// Also takes the error from the thread.
#define FAILS(call, code) (compare(__LINE__, #call, (call), code), cudaGetLastError())
#define OK(call) FAILS(call, cudaSuccess)

// CUDA 13 has one more argument in the calls about edges.
#if CUDART_VERSION >= 13000
#define AND_NO_EDGE_DATA , nullptr
#else
#define AND_NO_EDGE_DATA
#endif

inline void pause_ms(int count) { std::this_thread::sleep_for(std::chrono::milliseconds(count)); }

// Holds streams until the host opens it. It gives up after 20 s, so that a call which blocks fails the test.
struct Gate {
    std::atomic<bool> is_open{false};

    static void wait(void *gate) {
        for (int n = 0; n < 20000 && !static_cast<Gate *>(gate)->is_open; n++) pause_ms(1);
        EXPECT(static_cast<Gate *>(gate)->is_open);
    }
    void hold(cudaStream_t stream) { OK(cudaLaunchHostFunc(stream, wait, this)); }
};

inline cudaStream_t new_stream(unsigned flags = cudaStreamDefault) {
    cudaStream_t stream;
    OK(cudaStreamCreateWithFlags(&stream, flags));
    return stream;
}

inline cudaEvent_t new_event() {
    cudaEvent_t event;
    OK(cudaEventCreate(&event));
    return event;
}

// Zeros in managed memory.
template <class T = int> T *new_cells(size_t count = 1) {
    T *cells;
    OK(cudaMallocManaged(&cells, count * sizeof(T)));
    for (size_t n = 0; n < count; n++) cells[n] = T();
    return cells;
}

inline cudaGraphExec_t instantiate(cudaGraph_t graph, unsigned long long flags = 0) {
    cudaGraphExec_t executable;
    OK(cudaGraphInstantiateWithFlags(&executable, graph, flags));
    return executable;
}

template <class Work> cudaGraph_t capture(cudaStream_t stream, Work work) {
    cudaGraph_t graph;
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    work();
    OK(cudaStreamEndCapture(stream, &graph));
    return graph;
}
