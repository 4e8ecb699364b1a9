// The source of the stored executables. It uses what they hold in fixed layouts: copies, properties and textures.
#include <hip/hip_runtime.h>

__constant__ int factor = 1;
__managed__ int offset = 100;

__global__ void scale(hipTextureObject_t texture, int *out) {
    extern __shared__ int staged[];
    staged[threadIdx.x] = tex1Dfetch<int>(texture, threadIdx.x);
    __syncthreads();
    out[threadIdx.x] = offset + factor * __shfl_xor(staged[threadIdx.x ^ 1], 1);
}

int main() {
    int values[] = {2, 3, 4, 5}, ten = 10, *in, *out;
    hipDeviceProp_t properties;
    hipResourceDesc resource = {hipResourceTypeLinear};
    hipTextureDesc how = {};
    hipTextureObject_t texture;
    hipGetDeviceProperties(&properties, 0);
    hipMalloc(&in, sizeof values), hipMalloc(&out, sizeof values);
    hipMemcpy(in, values, sizeof values, hipMemcpyHostToDevice);
    hipMemcpyToSymbol(factor, &ten, sizeof ten);
    resource.res.linear = {in, hipCreateChannelDesc<int>(), sizeof values};
    hipCreateTextureObject(&texture, &resource, &how, nullptr);
    scale<<<1, properties.warpSize / 8, sizeof values>>>(texture, out);
    hipMemcpy(values, out, sizeof values, hipMemcpyDeviceToHost);
    printf("%d %d %d %d\n", values[0], values[1], values[2], values[3]);
}
