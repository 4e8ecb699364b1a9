// Registered, managed and stream-ordered memory, surfaces, and what the queries say of them.
#include "check.h"

constexpr int N = 4096;

__global__ void add(int *values, int addend) { values[blockIdx.x * blockDim.x + threadIdx.x] += addend; }

hipMemoryType type_of(const void *pointer) {
    hipPointerAttribute_t attributes;
    OK(hipPointerGetAttributes(&attributes, pointer));
    return attributes.type;
}

void registered() {
    std::vector<int> own(N, 1);
    int *there;
    OK(hipHostRegister(own.data(), N * sizeof(int), hipHostRegisterMapped));
    EXPECT(hipHostRegister(&own[9], 4, 0) == hipErrorHostMemoryAlreadyRegistered &&
           hipFree(own.data()) == hipErrorInvalidValue);
    OK(hipHostGetDevicePointer(&there, own.data()));
    add<<<N / 64, 64>>>(there, 2);
    EXPECT(type_of(&own[5]) == hipMemoryTypeHost);
    OK(hipHostUnregister(own.data()));
    EXPECT(own == std::vector<int>(N, 3) && type_of(&own[5]) == hipMemoryTypeUnregistered);
    EXPECT(hipHostUnregister(own.data()) == hipErrorHostMemoryNotRegistered && hipGetLastError());
}

void managed_and_ordered() {
    int *managed, *passing;
    hipStream_t stream;
    OK(hipStreamCreate(&stream));
    OK(hipMallocManaged(&managed, N * sizeof(int)));
    for (int n = 0; n < N; n++) managed[n] = n;
    OK(hipMemPrefetchAsync(managed, N * sizeof(int), 0, stream));
    for (int round = 0; round < 20; round++) {
        OK(hipMallocAsync(&passing, N * sizeof(int), stream));
        EXPECT(type_of(passing) == hipMemoryTypeDevice && size_t(passing) % 256 == 0);
        OK(hipMemcpyAsync(passing, managed, N * sizeof(int), hipMemcpyDefault, stream));
        add<<<N / 64, 64, 0, stream>>>(passing, round);
        OK(hipMemcpyAsync(managed, passing, N * sizeof(int), hipMemcpyDefault, stream));
        OK(hipFreeAsync(passing, stream));
    }
    OK(hipMemPrefetchAsync(managed, N * sizeof(int), hipCpuDeviceId, stream));
    OK(hipStreamSynchronize(stream));
    for (int n = 0; n < N; n++) EXPECT(managed[n] == n + 190);
    EXPECT(type_of(managed) == hipMemoryTypeManaged);
}

__global__ void paint(hipSurfaceObject_t surface) {
    float2 old;
    surf2Dread(&old, surface, threadIdx.x * sizeof old, threadIdx.y);
    surf2Dwrite(old + make_float2(threadIdx.x, threadIdx.y), surface, threadIdx.x * sizeof old, threadIdx.y);
}

__global__ void look(hipTextureObject_t texture, float2 *out) {
    out[0] = tex2D<float2>(texture, 2, 1.75f), out[1] = tex2D<float2>(texture, -5, 0);
}

void surface() {
    std::vector<float2> texels(5 * 3, {100, 200});
    auto format = hipCreateChannelDesc<float2>();
    hipResourceDesc resource = {};
    hipTextureDesc how = {};
    hipSurfaceObject_t surface;
    hipTextureObject_t texture;
    how.filterMode = hipFilterModeLinear, how.addressMode[0] = hipAddressModeBorder, how.borderColor[1] = 9;
    OK(hipMallocArray(&resource.res.array.array, &format, 5, 3, hipArraySurfaceLoadStore));
    OK(hipMemcpy2DToArray(resource.res.array.array, 0, 0, texels.data(), 40, 40, 3, hipMemcpyHostToDevice));
    OK(hipCreateSurfaceObject(&surface, &resource));
    OK(hipCreateTextureObject(&texture, &resource, &how, nullptr));
    float2 *out = upload<float2>({{}, {}});
    paint<<<1, dim3(5, 3)>>>(surface);
    look<<<1, 1>>>(texture, out);
    OK(hipMemcpy2DFromArray(texels.data(), 40, resource.res.array.array, 0, 0, 40, 3, hipMemcpyDeviceToHost));
    for (int n = 0; n < 15; n++) EXPECT(texels[n] == make_float2(100 + n % 5, 200 + n / 5));
    EXPECT((download(out, 2) == std::vector<float2>{{101.5, 201.25}, {0, 9}}));
}

int main() {
    registered();
    managed_and_ordered();
    surface();
    int blocks, threads;
    OK(hipOccupancyMaxPotentialBlockSize(&blocks, &threads, add));
    int *values = upload(std::vector<int>(blocks * threads));
    add<<<blocks, threads>>>(values, 1);
    EXPECT(blocks > 0 && download(values, blocks * threads) == std::vector<int>(blocks * threads, 1));
    OK(hipDeviceReset());
    OK(hipFree(values));
    EXPECT(type_of(values) == hipMemoryTypeUnregistered && hipFree(values) == hipErrorInvalidValue);
}
