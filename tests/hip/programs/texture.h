// RGBA8 test image and a host model of texture sampling.
#pragma once
#include "check.h"

#include <algorithm>
#include <cmath>

struct Sampling {
    hipTextureAddressMode address;
    hipTextureFilterMode filter;
    bool normalized;
};

// Wrap and mirror are defined only for normalised coordinates.
inline std::vector<Sampling> all_samplings() {
    std::vector<Sampling> all;
    for (auto filter : {hipFilterModePoint, hipFilterModeLinear}) {
        for (auto address : {hipAddressModeClamp, hipAddressModeBorder}) all.push_back({address, filter, false});
        for (auto address : {hipAddressModeClamp, hipAddressModeBorder, hipAddressModeWrap, hipAddressModeMirror})
            all.push_back({address, filter, true});
    }
    return all;
}

inline unsigned char texel(int x, int y, int channel) { return (x * 53 + y * 101 + channel * 67 + 19) % 256; }

inline std::vector<unsigned char> image(int width, int height) {
    std::vector<unsigned char> bytes;
    for (int i = 0; i < width * height * 4; i++) bytes.push_back(texel(i / 4 % width, i / 4 / width, i % 4));
    return bytes;
}

// The texel that index `i` addresses, or -1 for the border.
inline int resolve(int i, int size, hipTextureAddressMode address) {
    if (address == hipAddressModeClamp) return std::min(std::max(i, 0), size - 1);
    if (address == hipAddressModeBorder) return i >= 0 && i < size ? i : -1;
    int period = address == hipAddressModeWrap ? size : 2 * size;
    i = (i % period + period) % period;
    return i < size ? i : period - 1 - i;
}

// One channel at (x, y), given in texels. A 1D image is sampled with height 1 and y = 0.5.
inline float model(Sampling s, int width, int height, float x, float y, int channel) {
    auto at = [&](int i, int j) {
        i = resolve(i, width, s.address), j = resolve(j, height, s.address);
        return i < 0 || j < 0 ? 0.0f : texel(i, j, channel) / 255.0f;
    };
    if (s.filter == hipFilterModePoint) return at(std::floor(x), std::floor(y));
    int i = std::floor(x - 0.5f), j = std::floor(y - 0.5f);
    float a = x - 0.5f - i, b = y - 0.5f - j;
    return (1 - b) * ((1 - a) * at(i, j) + a * at(i + 1, j)) + b * ((1 - a) * at(i, j + 1) + a * at(i + 1, j + 1));
}

// Sample positions are odd multiples of 1/8 texel: never on an edge, and exact as 8-bit filter weights.
inline float position(int step, int size) { return -size - 2 + 0.125f + 0.75f * step; }
inline int positions(int size) { return 4 * size + 6; }

inline void expect_sample(Sampling s, int width, int height, float x, float y, float4 got) {
    const float channels[] = {got.x, got.y, got.z, got.w};
    for (int c = 0; c < 4; c++) {
        float want = model(s, width, height, x, y, c);
        if (std::fabs(channels[c] - want) <= 1.0f / 255) continue;
        std::fprintf(stderr, "address %d filter %d normalised %d at (%g, %g) channel %d: %g, want %g\n", s.address,
                     s.filter, s.normalized, x, y, c, channels[c], want);
        std::exit(1);
    }
}

inline hipChannelFormatDesc rgba8() { return hipCreateChannelDesc(8, 8, 8, 8, hipChannelFormatKindUnsigned); }

// An array holding the test image; height 0 makes it one-dimensional.
inline hipResourceDesc image_array(int width, int height) {
    hipResourceDesc resource = {};
    hipChannelFormatDesc format = rgba8();
    int rows = std::max(height, 1);
    resource.resType = hipResourceTypeArray;
    OK(hipMallocArray(&resource.res.array.array, &format, width, height));
    OK(hipMemcpy2DToArray(resource.res.array.array, 0, 0, image(width, rows).data(), width * 4, width * 4, rows,
                          hipMemcpyHostToDevice));
    return resource;
}

// A 1D texture clamps in y: NVIDIA's hardware would blend a border there into every filtered sample.
inline hipTextureObject_t make_texture(const hipResourceDesc &resource, Sampling s,
                                       hipTextureReadMode read = hipReadModeNormalizedFloat, int dimensions = 2) {
    hipTextureDesc desc = {};
    desc.addressMode[0] = s.address;
    desc.addressMode[1] = dimensions == 1 ? hipAddressModeClamp : s.address;
    desc.filterMode = s.filter, desc.normalizedCoords = s.normalized, desc.readMode = read;
    hipTextureObject_t texture;
    OK(hipCreateTextureObject(&texture, &resource, &desc, nullptr));
    return texture;
}
