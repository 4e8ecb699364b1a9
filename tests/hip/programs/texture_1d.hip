// 1D RGBA textures: an array under every address and filter mode, and fetches from linear memory.
#include "texture.h"

constexpr int W = 16;

__global__ void sample(hipTextureObject_t texture, const float *x, float4 *out) {
    out[threadIdx.x] = tex1D<float4>(texture, x[threadIdx.x]);
}
__global__ void fetch(hipTextureObject_t texture, uchar4 *out) {
    out[threadIdx.x] = tex1Dfetch<uchar4>(texture, threadIdx.x);
}

int main() {
    const int count = positions(W);
    hipResourceDesc array = image_array(W, 0);
    for (Sampling s : all_samplings()) {
        std::vector<float> x;
        for (int i = 0; i < count; i++) x.push_back(position(i, W) / (s.normalized ? W : 1));
        float4 *out = upload(std::vector<float4>(count, make_float4(-1, -1, -1, -1)));
        hipTextureObject_t texture = make_texture(array, s, hipReadModeNormalizedFloat, 1);
        sample<<<1, count>>>(texture, upload(x), out);
        std::vector<float4> got = download(out, count);
        for (int i = 0; i < count; i++) expect_sample(s, W, 1, position(i, W), 0.5f, got[i]);
        OK(hipDestroyTextureObject(texture));
    }
    OK(hipFreeArray(array.res.array.array));

    hipResourceDesc linear = {};
    linear.resType = hipResourceTypeLinear;
    linear.res.linear.devPtr = upload(image(W, 1));
    linear.res.linear.desc = rgba8();
    // The size may reach past the allocation.
    linear.res.linear.sizeInBytes = W * 4 + 4096;
    unsigned char *out = upload(std::vector<unsigned char>(W * 4));
    hipTextureObject_t texture =
        make_texture(linear, {hipAddressModeClamp, hipFilterModePoint, false}, hipReadModeElementType);
    fetch<<<1, W>>>(texture, reinterpret_cast<uchar4 *>(out));
    EXPECT(download(out, W * 4) == image(W, 1));
}
