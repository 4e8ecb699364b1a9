// A texture object is plain data: it can be loaded from memory, and it sees later writes to its buffer.
#include "texture.h"

constexpr int W = 16;

__global__ void fetch(const hipTextureObject_t *textures, int *out) {
    out[threadIdx.x] = tex1Dfetch<int>(textures[threadIdx.x % 2], threadIdx.x);
}

int main() {
    std::vector<int *> buffers;
    std::vector<hipTextureObject_t> textures;
    for (int value : {100, 200}) {
        buffers.push_back(upload(std::vector<int>(W, value)));
        hipResourceDesc linear = {};
        linear.resType = hipResourceTypeLinear;
        linear.res.linear.devPtr = buffers.back();
        linear.res.linear.desc = hipCreateChannelDesc(32, 0, 0, 0, hipChannelFormatKindSigned);
        linear.res.linear.sizeInBytes = W * sizeof(int);
        textures.push_back(
            make_texture(linear, {hipAddressModeClamp, hipFilterModePoint, false}, hipReadModeElementType));
    }
    OK(hipMemset(buffers[1], 1, W * sizeof(int)));

    int *out = upload(std::vector<int>(W, -1));
    fetch<<<1, W>>>(upload(textures), out);
    std::vector<int> got = download(out, W);
    for (int i = 0; i < W; i++) EXPECT(got[i] == (i % 2 ? 0x01010101 : 100));
}
