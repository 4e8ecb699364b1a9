// cudaMalloc fails once the device is full, and stream-ordered pools reuse what has been freed.
#include <cstdint>
#include <set>
#include <vector>

#include "runtime.h"

__global__ void set(char *at, char value) { *at = value; }
__global__ void copy(char *to, const char *from) { *to = *from; }

static size_t total;
static cudaMemPool_t pool;

uint64_t bytes(cudaMemPoolAttr attribute, cudaMemPool_t of = pool) {
    uint64_t value;
    OK(cudaMemPoolGetAttribute(of, attribute, &value));
    return value;
}

void a_full_device() {
    std::vector<void *> blocks;
    size_t left;
    void *block;
    while (blocks.size() < 16 && cudaMalloc(&block, total / 4) == cudaSuccess) blocks.push_back(block);
    FAILS(cudaGetLastError(), cudaErrorMemoryAllocation);
    EXPECT(blocks.size() >= 1 && blocks.size() <= 4);
    OK(cudaMemGetInfo(&left, &total));
    EXPECT(left < total / 4);
    for (void *block : blocks) OK(cudaFree(block));
    OK(cudaMalloc(&block, total / 4));
    OK(cudaFree(block));
}

void reuse_in_one_stream() {
    cudaStream_t stream = new_stream();
    std::set<char *> places;
    char *block, *halves[2];
    Gate gate;
    set<<<1, 1>>>(new_cells<char>(), 0);
    OK(cudaDeviceSynchronize());
    gate.hold(stream);
    for (int n = 0; n < 32; n++) {
        OK(cudaMallocAsync(&block, total / 8, stream));
        set<<<1, 1, 0, stream>>>(block, 1);
        OK(cudaFreeAsync(block, stream));
        places.insert(block);
    }
    EQUAL(places.size(), 1);
    uint64_t reserved = bytes(cudaMemPoolAttrReservedMemCurrent);
    for (char *&half : halves) OK(cudaMallocAsync(&half, total / 17, stream));
    EQUAL(bytes(cudaMemPoolAttrReservedMemCurrent), reserved);
    EQUAL(bytes(cudaMemPoolAttrUsedMemCurrent), total / 17 * 2);
    for (char *half : halves) OK(cudaFreeAsync(half, stream));
    gate.is_open = true;
    OK(cudaStreamSynchronize(stream));
    EQUAL(bytes(cudaMemPoolAttrReservedMemCurrent), 0);
    EQUAL(bytes(cudaMemPoolAttrUsedMemHigh), total / 8);
}

// Another stream must not get memory whose last use is still to come.
void two_streams() {
    cudaStream_t first = new_stream(), second = new_stream();
    char *seen = new_cells<char>(), *block, *other;
    Gate gate;
    copy<<<1, 1>>>(seen, seen);
    OK(cudaMallocAsync(&block, 1 << 20, first));
    set<<<1, 1, 0, first>>>(block, 7);
    OK(cudaStreamSynchronize(first));
    gate.hold(first);
    copy<<<1, 1, 0, first>>>(seen, block);
    OK(cudaFreeAsync(block, first));
    OK(cudaMallocAsync(&other, 1 << 20, second));
    set<<<1, 1, 0, second>>>(other, 9);
    pause_ms(50);
    gate.is_open = true;
    OK(cudaFreeAsync(other, second));
    OK(cudaDeviceSynchronize());
    EQUAL(*seen, 7);
}

void a_pool_of_ones_own() {
    cudaMemPoolProps properties = {};
    properties.allocType = cudaMemAllocationTypePinned, properties.location.type = cudaMemLocationTypeDevice;
    cudaMemPool_t own, current;
    uint64_t threshold = UINT64_MAX;
    void *block;
    OK(cudaMemPoolCreate(&own, &properties));
    OK(cudaMemPoolSetAttribute(own, cudaMemPoolAttrReleaseThreshold, &threshold));
    OK(cudaDeviceSetMemPool(0, own));
    OK(cudaMallocAsync(&block, 64 << 20, 0));
    OK(cudaFreeAsync(block, 0));
    OK(cudaDeviceSynchronize());
    EXPECT(bytes(cudaMemPoolAttrReservedMemCurrent, own) >= 64 << 20 && !bytes(cudaMemPoolAttrReservedMemCurrent));
    OK(cudaMemPoolTrimTo(own, 0));
    EQUAL(bytes(cudaMemPoolAttrReservedMemCurrent, own), 0);

    OK(cudaMallocFromPoolAsync(&block, 256, own, 0));
    OK(cudaMemPoolDestroy(own));
    OK(cudaDeviceGetMemPool(&current, 0));
    EXPECT(current == pool);
    OK(cudaMemset(block, 0, 256));
    OK(cudaFree(block));
    FAILS(cudaMemPoolDestroy(pool), cudaErrorInvalidValue);
}

// A small allocation must not keep a large freed block from other uses, and neither must the pool.
void unused_memory_serves_any_call() {
    void *large, *small;
    OK(cudaMallocAsync(&large, total / 2, 0));
    OK(cudaFreeAsync(large, 0));
    OK(cudaMallocAsync(&small, 4, 0));
    OK(cudaDeviceSynchronize());
    EXPECT(bytes(cudaMemPoolAttrReservedMemCurrent) < total / 8);
    OK(cudaFree(small));
}

__global__ void stamp(int *at, int value) { *at = value; }
__global__ void count_changed(const int *at, int value, int *changed) {
    if (*at != value) atomicAdd(changed, 1);
}

// The frees of several threads in one stream may reach the pool in any order, while another stream allocates.
void threads_in_one_stream() {
    cudaStream_t shared = new_stream(cudaStreamNonBlocking), other = new_stream(cudaStreamNonBlocking);
    int *changed = new_cells();
    void *chunk;
    uint64_t threshold = UINT64_MAX;
    OK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold));
    OK(cudaMallocAsync(&chunk, 1 << 20, shared));
    OK(cudaFreeAsync(chunk, shared));
    std::vector<std::thread> threads;
    for (int id = 0; id < 6; id++)
        threads.emplace_back([=] {
            cudaStream_t stream = id ? shared : other;
            for (int n = 0; n < 3000; n++) {
                int *block;
                OK(cudaMallocAsync(&block, 256, stream));
                stamp<<<1, 1, 0, stream>>>(block, id);
                count_changed<<<1, 1, 0, stream>>>(block, id, changed);
                OK(cudaFreeAsync(block, stream));
            }
        });
    for (std::thread &thread : threads) thread.join();
    OK(cudaDeviceSynchronize());
    EQUAL(*changed, 0);
}

int main() {
    size_t left;
    OK(cudaMemGetInfo(&left, &total));
    OK(cudaDeviceGetDefaultMemPool(&pool, 0));
    a_full_device();
    reuse_in_one_stream();
    two_streams();
    a_pool_of_ones_own();
    unused_memory_serves_any_call();
    threads_in_one_stream();
    return failures != 0;
}
