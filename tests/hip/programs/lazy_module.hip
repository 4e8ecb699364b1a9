// A module first used late, by several threads at once, is initialised exactly once.
#include "check.h"

#include <atomic>
#include <thread>

constexpr int THREADS = 8, BLOCK = 32;
__device__ int tickets = 1000;

__global__ void take() { atomicAdd(&tickets, 1); }

int main() {
    // Memory traffic that needs no device code comes first.
    EXPECT(download(upload<int>({9}), 1)[0] == 9);

    std::atomic<int> waiting{THREADS};
    std::vector<std::thread> threads;
    for (int t = 0; t < THREADS; t++)
        threads.emplace_back([&] {
            hipStream_t stream;
            OK(hipStreamCreate(&stream));
            for (waiting--; waiting > 0;) std::this_thread::yield();
            take<<<1, BLOCK, 0, stream>>>();
            OK(hipGetLastError());
            OK(hipStreamSynchronize(stream));
            OK(hipStreamDestroy(stream));
        });
    for (std::thread &thread : threads) thread.join();

    int seen = 0;
    OK(hipMemcpyFromSymbol(&seen, HIP_SYMBOL(tickets), sizeof seen));
    EXPECT(seen == 1000 + THREADS * BLOCK);
}
