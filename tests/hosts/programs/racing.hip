// Threads fill their parts of one allocation asynchronously, and use results only after they have waited for them.
// With the argument "counter" they also race on a variable, and with "early" they poll a result without waiting.
#include "../../hip/programs/check.h"

#include <cstring>
#include <thread>
#include <unistd.h>

constexpr int THREADS = 4;
constexpr size_t PART = 600 << 10;
static const char *planted = "";
static volatile int counter;

__device__ unsigned launches;

__global__ void increment(unsigned char *bytes) {
    bytes[blockIdx.x * blockDim.x + threadIdx.x]++;
    if (blockIdx.x == 0 && threadIdx.x == 0) atomicAdd(&launches, 1);
}

static void work(int number, unsigned char *part, hipStream_t stream) {
    std::vector<unsigned char> result(PART);
    for (int iteration = 0; iteration < 3; iteration++) {
        const int fill = 16 * number + iteration;
        const size_t size = iteration == 0 ? PART : 5001;
        unsigned char *scratch;
        unsigned char seen = 0;
        struct Look {
            unsigned char *from;
            unsigned char *to;
        } look{&result[3], &seen};
        OK(hipMallocAsync((void **)&scratch, size, stream));
        OK(hipMemsetAsync(part + 1, fill, size - 1, stream));
        increment<<<4, 256, 0, stream>>>(part + 1);
        OK(hipMemcpyAsync(scratch, part, size, hipMemcpyDeviceToDevice, stream));
        OK(hipMemcpyAsync(result.data(), scratch, size, hipMemcpyDeviceToHost, stream));
        OK(hipFreeAsync(scratch, stream));
        OK(hipLaunchHostFunc(stream, [](void *it) { *((Look *)it)->to = *((Look *)it)->from; }, &look));
        if (!std::strcmp(planted, "counter")) counter = counter + 1;
        // Another thread gets to do the work.
        usleep(20000);
        OK(iteration == 1 ? hipDeviceSynchronize() : hipStreamSynchronize(stream));
        EXPECT(seen == fill + 1 && result[1024] == fill + 1 && result[size - 1] == fill);
    }

    unsigned char *pinned;
    OK(hipHostMalloc((void **)&pinned, 4096));
    OK(hipMemsetAsync(pinned, number + 1, 4096, stream));
    usleep(20000);
    while (!std::strcmp(planted, "early") && ((volatile unsigned char *)pinned)[7] != number + 1) usleep(1000);
    OK(hipStreamSynchronize(stream));
    EXPECT(pinned[4095] == number + 1);
    OK(hipHostFree(pinned));
    EXPECT(std::strlen(hipGetErrorString(hipSetDevice(99))) > 0);
}

int main(int count, char **words) {
    if (count > 1) planted = words[1];
    unsigned char *bytes;
    hipStream_t shared, own;
    OK(hipMalloc((void **)&bytes, THREADS * PART));
    OK(hipStreamCreate(&shared));
    OK(hipStreamCreateWithFlags(&own, hipStreamNonBlocking));
    const hipStream_t streams[THREADS] = {shared, shared, own, hipStreamPerThread};
    std::vector<std::thread> threads;
    for (int i = 0; i < THREADS; i++) threads.emplace_back(work, i, bytes + i * PART, streams[i]);
    for (std::thread &thread : threads) thread.join();
    unsigned total;
    OK(hipMemcpyFromSymbol(&total, launches, sizeof total));
    EXPECT(total == 3 * THREADS);
    OK(hipFree(bytes));
    std::puts("computed");
}
