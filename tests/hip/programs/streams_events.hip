// Ordering through events, the null stream and hipDeviceSynchronize; enqueueing never blocks.
#include "check.h"

#include <atomic>
#include <chrono>
#include <thread>

__global__ void append_digit(int *number, int digit) { *number = *number * 10 + digit; }

static void pause_ms(int count) { std::this_thread::sleep_for(std::chrono::milliseconds(count)); }

// Holds a stream until the host opens the gate. Gives up after 10 s, so a blocking call fails, not hangs.
static void wait_for_gate(hipStream_t, hipError_t, void *gate) {
    for (int i = 0; i < 1000 && !*static_cast<std::atomic<bool> *>(gate); i++) pause_ms(10);
}

int main() {
    hipStream_t first, second;
    hipEvent_t start, middle, end;
    OK(hipStreamCreate(&first));
    OK(hipStreamCreate(&second));
    for (hipEvent_t *event : {&start, &middle, &end}) OK(hipEventCreate(event));
    int *number = upload<int>({0}), *result;
    OK(hipHostMalloc((void **)&result, sizeof(int), hipHostMallocDefault));
    *result = -1;

    // Loading a module may wait for the device, so load it before the gate closes.
    append_digit<<<1, 1>>>(number, 1);
    OK(hipDeviceSynchronize());

    std::atomic<bool> gate{false};
    OK(hipEventRecord(start, first));
    OK(hipStreamAddCallback(first, wait_for_gate, &gate, 0));
    append_digit<<<1, 1, 0, first>>>(number, 2);
    OK(hipEventRecord(middle, first));
    OK(hipStreamWaitEvent(second, middle, 0));
    append_digit<<<1, 1, 0, second>>>(number, 3);
    append_digit<<<1, 1>>>(number, 4);           // The null stream waits for both streams,
    append_digit<<<1, 1, 0, first>>>(number, 5); // and they wait for it.
    OK(hipGetLastError());
    OK(hipMemcpyAsync(result, number, sizeof(int), hipMemcpyDeviceToHost, first));
    OK(hipEventRecord(end, first));

    pause_ms(200); // Time for wrongly released work to run.
    hipError_t event_state = hipEventQuery(middle), stream_state = hipStreamQuery(second);
    int early = *result;
    gate = true;
    EXPECT(event_state == hipErrorNotReady);
    EXPECT(stream_state == hipErrorNotReady);
    EXPECT(early == -1);

    OK(hipDeviceSynchronize());
    EXPECT(*result == 12345);
    OK(hipEventQuery(end));
    OK(hipStreamQuery(second));
    float part = -1, whole = -1;
    OK(hipEventElapsedTime(&part, start, middle));
    OK(hipEventElapsedTime(&whole, start, end));
    EXPECT(part > 0 && whole >= part);
}
