// A 2D RGBA array under every address and filter mode, sampled well outside its edges.
#include "texture.h"

constexpr int W = 16, H = 8;

__global__ void sample(hipTextureObject_t texture, const float *x, const float *y, float4 *out) {
    out[blockIdx.x * blockDim.x + threadIdx.x] = tex2D<float4>(texture, x[threadIdx.x], y[blockIdx.x]);
}

int main() {
    const int columns = positions(W), rows = positions(H);
    hipResourceDesc array = image_array(W, H);
    for (Sampling s : all_samplings()) {
        std::vector<float> x, y;
        for (int i = 0; i < columns; i++) x.push_back(position(i, W) / (s.normalized ? W : 1));
        for (int j = 0; j < rows; j++) y.push_back(position(j, H) / (s.normalized ? H : 1));
        float4 *out = upload(std::vector<float4>(rows * columns, make_float4(-1, -1, -1, -1)));
        hipTextureObject_t texture = make_texture(array, s);
        sample<<<rows, columns>>>(texture, upload(x), upload(y), out);
        std::vector<float4> got = download(out, rows * columns);
        for (int j = 0; j < rows; j++)
            for (int i = 0; i < columns; i++)
                expect_sample(s, W, H, position(i, W), position(j, H), got[j * columns + i]);
        OK(hipDestroyTextureObject(texture));
    }
    OK(hipFreeArray(array.res.array.array));
}
