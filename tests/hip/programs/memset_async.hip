// Asynchronous fills at odd offsets touch only their range and stay in order with kernels.
#include "check.h"

#include <cstring>

constexpr size_t N = 1 << 16;

__global__ void increment(unsigned char *bytes) { bytes[blockIdx.x * blockDim.x + threadIdx.x]++; }

int main() {
    std::vector<unsigned char> want(N, 0x11);
    unsigned char *bytes = upload(want);
    hipStream_t stream;
    OK(hipStreamCreate(&stream));

    const size_t ranges[][2] = {{0, N}, {1, 1}, {3, 61}, {127, 4099}, {N - 1, 1}, {5000, 0}, {8191, 30001}};
    int fill = 0x120; // Only the low byte counts.
    for (const auto &range : ranges) {
        OK(hipMemsetAsync(bytes + range[0], fill, range[1], stream));
        increment<<<N / 256, 256, 0, stream>>>(bytes);
        std::memset(&want[range[0]], fill, range[1]);
        for (unsigned char &byte : want) byte++;
        fill += 17;
    }

    // The wide forms count elements, not bytes.
    const unsigned short half = 0xBEEF;
    const int word = 0x01020304;
    OK(hipMemsetD16Async((hipDeviceptr_t)(bytes + 40002), half, 333, stream));
    OK(hipMemsetD32Async((hipDeviceptr_t)(bytes + 50004), word, 777, stream));
    for (int i = 0; i < 333; i++) std::memcpy(&want[40002 + 2 * i], &half, 2);
    for (int i = 0; i < 777; i++) std::memcpy(&want[50004 + 4 * i], &word, 4);

    OK(hipStreamSynchronize(stream));
    EXPECT(download(bytes, N) == want);
    OK(hipStreamDestroy(stream));
}
