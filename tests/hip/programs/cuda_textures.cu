// The linear filter's weights have 8 fractional bits, a fetch returns the texel's bits, and addressing follows the
// guide.
#include "runtime.h"

__global__ void look(cudaTextureObject_t smooth, cudaTextureObject_t mirror, cudaTextureObject_t flat, double *out) {
    out[0] = tex1D<float>(smooth, 0.501f), out[1] = tex1D<float>(smooth, 1.0f), out[2] = tex1D<float>(smooth, 9.0f);
    out[3] = tex1D<float>(smooth, 0.503f);
    out[4] = tex1D<float>(mirror, 1.1f), out[5] = tex1D<float>(mirror, -0.3f);
    out[6] = tex1Dfetch<int>(flat, 1), out[7] = tex1Dfetch<float>(flat, 4);
}

int main() {
    float values[4] = {0, 1024, 2, 3}, *linear;
    double *out = new_cells<double>(8), expected[] = {0, 512, 3, 4, 3, 1024, 0x44800000, 0};
    cudaArray_t array;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>(), told;
    OK(cudaMallocArray(&array, &format, 4));
    OK(cudaMalloc(&linear, 16));
    OK(cudaMemcpy2DToArray(array, 0, 0, values, 16, 16, 1, cudaMemcpyHostToDevice));
    FAILS(cudaMemcpy2DToArray(array, 4, 0, values, 16, 16, 1, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
    OK(cudaMemcpy(linear, values, 16, cudaMemcpyHostToDevice));

    cudaResourceDesc source = {};
    cudaTextureDesc how = {}, plain = {};
    cudaTextureObject_t smooth, mirror, flat;
    source.resType = cudaResourceTypeArray, source.res.array.array = array;
    how.addressMode[0] = cudaAddressModeClamp, how.filterMode = cudaFilterModeLinear;
    OK(cudaCreateTextureObject(&smooth, &source, &how, nullptr));
    how.addressMode[0] = cudaAddressModeMirror, how.filterMode = cudaFilterModePoint, how.normalizedCoords = 1;
    OK(cudaCreateTextureObject(&mirror, &source, &how, nullptr));
    source.resType = cudaResourceTypeLinear, source.res.linear = {linear, format, 16};
    OK(cudaCreateTextureObject(&flat, &source, &plain, nullptr));
    look<<<1, 1>>>(smooth, mirror, flat, out);
    OK(cudaDeviceSynchronize());
    for (int n = 0; n < 8; n++) EQUAL(out[n], expected[n]);

    cudaExtent extent;
    unsigned flags;
    OK(cudaArrayGetInfo(&told, &extent, &flags, array));
    EXPECT(told.x == 32 && !told.y && told.f == cudaChannelFormatKindFloat && extent.width == 4 && !extent.height);
    OK(cudaGetTextureObjectResourceDesc(&source, mirror));
    OK(cudaGetTextureObjectTextureDesc(&plain, mirror));
    EXPECT(source.res.array.array == array && plain.addressMode[0] == cudaAddressModeMirror);
    for (auto texture : {smooth, mirror, flat}) OK(cudaDestroyTextureObject(texture));
    OK(cudaFreeArray(array));
    return failures != 0;
}
