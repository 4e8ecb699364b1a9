/* Reads of textures, and reads and writes of surfaces. */
#pragma once

#include "../../hip/hip_vector_types.h"

struct __hip_texture;
struct __hip_surface;

namespace keel {

/* What the driver writes for a texture or a surface. Its handle is the address of this. */
struct texture_descriptor {
    enum channel_kind { signed_integer, unsigned_integer, floating_point };
    enum address_mode { wrap, clamp, mirror, border };

    char *data;
    size_t row_pitch, slice_pitch;
    int size[3];
    address_mode address_modes[3];
    channel_kind kind;
    int channels, channel_bytes, filters_linearly, has_normalised_coordinates, is_srgb;
    float border_colour[4];
    int normalises_texels, rounds_weights;
};

/* A handle of either runtime. */
struct texture_handle {
    const texture_descriptor *descriptor;

    KEEL_DEVICE texture_handle(unsigned long long handle) : descriptor((const texture_descriptor *)handle) {}
    KEEL_DEVICE texture_handle(const __hip_texture *handle) : descriptor((const texture_descriptor *)handle) {}
    KEEL_DEVICE texture_handle(const __hip_surface *handle) : descriptor((const texture_descriptor *)handle) {}
    KEEL_DEVICE const texture_descriptor &operator*() const { return *descriptor; }
    KEEL_DEVICE const texture_descriptor *operator->() const { return descriptor; }
};

KEEL_DEVICE char *address_of(const texture_descriptor &t, int x, int y, int z) {
    return t.data + z * t.slice_pitch + y * t.row_pitch + (long)x * t.channels * t.channel_bytes;
}

template <class Element> KEEL_DEVICE Element channel(const texture_descriptor &t, const char *at) {
    /* The hardware returns a texel's bits, whichever type of their size is asked for. */
    if (sizeof(Element) == 4 && t.channel_bytes == 4 && !t.normalises_texels) return *(const Element *)at;
    if (t.kind == t.floating_point) return t.channel_bytes == 2 ? *(const _Float16 *)at : *(const float *)at;
    bool is_signed = t.kind == t.signed_integer;
    long value = t.channel_bytes == 1   ? (is_signed ? *(const signed char *)at : *(const unsigned char *)at)
                 : t.channel_bytes == 2 ? (is_signed ? *(const short *)at : *(const unsigned short *)at)
                 : is_signed            ? (long)*(const int *)at
                                        : (long)*(const unsigned *)at;
    if (!std::is_floating_point<Element>::value) return value;
    return __builtin_fmaxf(-1, (int)value / float(~0u >> (32 - 8 * t.channel_bytes + is_signed)));
}

/* Any index may be -1, for the border. */
template <class T> KEEL_DEVICE T fetch(const texture_descriptor &t, int x, int y, int z) {
    using Element = typename texel<T>::element;
    T value = {};
    for (int n = 0; n < texel<T>::size && n < t.channels; n++) {
        Element &part = reinterpret_cast<Element *>(&value)[n];
        if ((x | y | z) < 0) {
            part = t.border_colour[n];
            continue;
        }
        part = channel<Element>(t, address_of(t, x, y, z) + n * t.channel_bytes);
        if (std::is_floating_point<Element>::value && t.is_srgb && n < 3)
            part = part <= 0.04045f ? part / 12.92f : ::powf((part + 0.055f) / 1.055f, 2.4f);
    }
    return value;
}

KEEL_DEVICE int resolve(const texture_descriptor &t, int axis, int index) {
    int size = t.size[axis], mode = t.address_modes[axis];
    if (mode == t.border) return (unsigned)index < size ? index : -1;
    if (mode == t.clamp) return index < 0 ? 0 : index < size ? index : size - 1;
    int period = mode == t.wrap ? size : 2 * size, within = (index % period + period) % period;
    return within < size ? within : period - 1 - within;
}

template <class T, int Axes> KEEL_DEVICE T sample(texture_handle texture, float3 at, int layer = 0) {
    using Element = typename texel<T>::element;
    const texture_descriptor &t = *texture;
    bool blends = std::is_floating_point<Element>::value && t.filters_linearly;
    int first[3] = {0, 0, layer < 0 ? 0 : layer < t.size[2] ? layer : t.size[2] - 1};
    float share[3] = {};
    for (int d = 0; d < Axes; d++) {
        float u = keel::at(at, d) * (t.has_normalised_coordinates ? t.size[d] : 1) - (blends ? 0.5f : 0);
        u = __builtin_fminf(__builtin_fmaxf(u, -0x1p30f), 0x1p30f);
        first[d] = __builtin_floorf(u), share[d] = u - first[d];
        if (t.rounds_weights) share[d] = __builtin_rintf(share[d] * 256) / 256;
    }
    auto corner = [&](int which) {
        int index[3];
        for (int d = 0; d < 3; d++) index[d] = d < Axes ? resolve(t, d, first[d] + (which >> d & 1)) : first[d];
        return fetch<T>(t, index[0], index[1], index[2]);
    };
    if (!blends) return corner(0);
    T sum = {};
    for (int which = 0; which < 1 << Axes; which++) {
        float weight = 1;
        for (int d = 0; d < Axes; d++) weight *= which >> d & 1 ? share[d] : 1 - share[d];
        sum += corner(which) * weight;
    }
    return sum;
}

/* Null outside the surface. */
template <class T> KEEL_DEVICE T *cell(texture_handle s, int byte, int y, int z) {
    bool is_inside = byte >= 0 && byte + sizeof(T) <= (size_t)s->size[0] * s->channels * s->channel_bytes;
    return is_inside && (unsigned)y < s->size[1] && (unsigned)z < s->size[2] ? (T *)(address_of(*s, 0, y, z) + byte)
                                                                             : nullptr;
}
}

template <class T> KEEL_DEVICE T tex1Dfetch(keel::texture_handle t, int x) {
    return (unsigned)x < t->size[0] ? keel::fetch<T>(*t, x, 0, 0) : T{};
}
template <class T> KEEL_DEVICE T tex1D(keel::texture_handle t, float x) { return keel::sample<T, 1>(t, {x}); }
template <class T> KEEL_DEVICE T tex2D(keel::texture_handle t, float x, float y) {
    return keel::sample<T, 2>(t, {x, y});
}
template <class T> KEEL_DEVICE T tex3D(keel::texture_handle t, float x, float y, float z) {
    return keel::sample<T, 3>(t, {x, y, z});
}
template <class T> KEEL_DEVICE T tex1DLayered(keel::texture_handle t, float x, int layer) {
    return keel::sample<T, 1>(t, {x}, layer);
}
template <class T> KEEL_DEVICE T tex2DLayered(keel::texture_handle t, float x, float y, int layer) {
    return keel::sample<T, 2>(t, {x, y}, layer);
}

template <class T> KEEL_DEVICE void tex1Dfetch(T *out, keel::texture_handle t, int x) { *out = tex1Dfetch<T>(t, x); }
template <class T> KEEL_DEVICE void tex1D(T *out, keel::texture_handle t, float x) { *out = tex1D<T>(t, x); }
template <class T> KEEL_DEVICE void tex2D(T *out, keel::texture_handle t, float x, float y) {
    *out = tex2D<T>(t, x, y);
}
template <class T> KEEL_DEVICE void tex3D(T *out, keel::texture_handle t, float x, float y, float z) {
    *out = tex3D<T>(t, x, y, z);
}

template <class T> KEEL_DEVICE void surf3Dread(T *out, keel::texture_handle s, int byte, int y, int z) {
    T *at = keel::cell<T>(s, byte, y, z);
    *out = at ? *at : T{};
}

template <class T> KEEL_DEVICE void surf3Dwrite(T value, keel::texture_handle s, int byte, int y, int z) {
    if (T *at = keel::cell<T>(s, byte, y, z)) *at = value;
}

template <class T> KEEL_DEVICE void surf2Dread(T *out, keel::texture_handle s, int byte, int y) {
    surf3Dread(out, s, byte, y, 0);
}
template <class T> KEEL_DEVICE void surf1Dread(T *out, keel::texture_handle s, int byte) {
    surf3Dread(out, s, byte, 0, 0);
}
template <class T> KEEL_DEVICE void surf2Dwrite(T value, keel::texture_handle s, int byte, int y) {
    surf3Dwrite(value, s, byte, y, 0);
}
template <class T> KEEL_DEVICE void surf1Dwrite(T value, keel::texture_handle s, int byte) {
    surf3Dwrite(value, s, byte, 0, 0);
}
