// The legacy stream's order, pointers' attributes, tall fills, and the symbols of managed and const variables.
#include <cstdint>
#include <type_traits>

#include "runtime.h"

static_assert(std::is_same<cudaStream_t, struct CUstream_st *>::value, "libraries declare it themselves");
static_assert(std::is_same<cudaEvent_t, struct CUevent_st *>::value, "and this one");
static_assert(std::is_same<cudaTextureObject_t, unsigned long long>::value, "programs store it as a number");

__managed__ int tally = 3;
__device__ const int table[2] = {5, 6};
namespace inner {
__device__ const float only_for_the_host = 2.5f;
}

__global__ void set(int *at, int value) { *at = value; }

__global__ void look(int *out) {
    __shared__ volatile int other;
    extern __shared__ __align__(1024) char dynamic[];
    volatile uintptr_t address = (uintptr_t)dynamic;
    other = 1;
    out[0] = address % 1024 * other, out[1] = table[tally & 1];
}

void order() {
    int *cell, plain = 4, seen;
    cudaStream_t blocking = new_stream(), apart = new_stream(cudaStreamNonBlocking);
    auto nap = [](void *) { pause_ms(100); };
    OK(cudaMalloc(&cell, 4));
    OK(cudaLaunchHostFunc(blocking, nap, nullptr));
    set<<<1, 1, 0, blocking>>>(cell, 1);
    OK(cudaMemcpy(&seen, cell, 4, cudaMemcpyDeviceToHost));
    EQUAL(seen, 1);

    OK(cudaLaunchHostFunc(0, nap, nullptr));
    set<<<1, 1>>>(cell, 2);
    OK(cudaMemcpyAsync(&seen, cell, 4, cudaMemcpyDeviceToHost, blocking));
    OK(cudaStreamSynchronize(blocking));
    EQUAL(seen, 2);

    // Ordinary memory is read during the call.
    OK(cudaLaunchHostFunc(apart, nap, nullptr));
    OK(cudaMemcpyAsync(cell, &plain, 4, cudaMemcpyHostToDevice, apart));
    plain = 5;
    OK(cudaStreamSynchronize(apart));
    OK(cudaMemcpy(&seen, cell, 4, cudaMemcpyDeviceToHost));
    EQUAL(seen, 4);
}

int type_of(const void *pointer) {
    cudaPointerAttributes attributes;
    OK(cudaPointerGetAttributes(&attributes, pointer));
    return attributes.type;
}

void pointers() {
    int plain = 0, *pinned;
    OK(cudaMallocHost(&pinned, 4));
    EQUAL(type_of(&plain), cudaMemoryTypeUnregistered);
    EQUAL(type_of(pinned), cudaMemoryTypeHost);
    EQUAL(type_of(new_cells(8) + 3), cudaMemoryTypeManaged);
}

void a_tall_fill() {
    char *rows, ends[2] = {};
    size_t pitch, height = 70000;
    OK(cudaMallocPitch(&rows, &pitch, 12, height));
    OK(cudaMemset(rows, 0, pitch * height));
    OK(cudaMemset2D(rows, pitch, 7, 12, height));
    OK(cudaMemcpy(ends, rows + (height - 1) * pitch + 11, 2, cudaMemcpyDeviceToHost));
    EXPECT(ends[0] == 7 && ends[1] == 0);
}

void symbols() {
    int *out = new_cells(2), value = 0, even = 8;
    float fraction = 0;
    look<<<1, 1, 256>>>(out);
    OK(cudaMemcpyFromSymbol(&value, tally, sizeof value));
    EXPECT(out[0] == 0 && out[1] == 6 && value == 3);
    OK(cudaMemcpyToSymbol(tally, &even, sizeof even));
    OK(cudaMemcpyFromSymbol(&value, table, sizeof value));
    EXPECT(tally == 8 && value == 5);
    OK(cudaMemcpyFromSymbol(&fraction, inner::only_for_the_host, sizeof fraction));
    EQUAL(fraction, 2.5);
    FAILS(cudaMemcpyFromSymbol(&value, table, sizeof value, 8), cudaErrorInvalidValue);
    FAILS(cudaMemcpyFromSymbol(&value, even, sizeof value), cudaErrorInvalidSymbol);
}

int main() {
    order();
    pointers();
    a_tall_fill();
    symbols();
    return failures != 0;
}
