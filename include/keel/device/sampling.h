/* How texels are addressed, converted and filtered. */
#pragma once

#include "../vector_types.h"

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
    /* The descriptors of a mipmap's levels follow each other at this distance. */
    int level_stride, filters_levels_linearly;
    float level_bias, level_limits[2];
    int is_seamless;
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
    if (!keel::is_floating_point<Element>::value) return value;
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
        if (keel::is_floating_point<Element>::value && t.is_srgb && n < 3)
            part = part <= 0.04045f ? part / 12.92f : ::powf((part + 0.055f) / 1.055f, 2.4f);
    }
    return value;
}

KEEL_DEVICE int clamped(int index, int size) { return index < 0 ? 0 : index < size ? index : size - 1; }

KEEL_DEVICE int resolve(const texture_descriptor &t, int axis, int index) {
    int size = t.size[axis], mode = t.address_modes[axis];
    if (mode == t.border) return (unsigned)index < size ? index : -1;
    if (mode == t.clamp) return clamped(index, size);
    int period = mode == t.wrap ? size : 2 * size, within = (index % period + period) % period;
    return within < size ? within : period - 1 - within;
}

KEEL_DEVICE float bounded(float u) { return __builtin_fminf(__builtin_fmaxf(u, -0x1p30f), 0x1p30f); }

KEEL_DEVICE float weight(const texture_descriptor &t, float share) {
    return t.rounds_weights ? __builtin_rintf(share * 256) / 256 : share;
}

KEEL_DEVICE float3 in_texels(const texture_descriptor &t, float3 place) {
    for (int d = 0; d < 3; d++) at(place, d) *= t.has_normalised_coordinates ? t.size[d] : 1;
    return place;
}

template <class T> KEEL_DEVICE void add_weighted(T &sum, T value, float weight) {
    using Element = typename texel<T>::element;
    for (int n = 0; n < texel<T>::size; n++)
        reinterpret_cast<Element *>(&sum)[n] += reinterpret_cast<Element *>(&value)[n] * weight;
}

/* `place` counts texels. `texel_at` reads the texel with some indices, which may lie outside. */
template <class T, int Axes, class Function>
KEEL_DEVICE T filter(const texture_descriptor &t, float3 place, Function texel_at) {
    bool blends = keel::is_floating_point<typename texel<T>::element>::value && t.filters_linearly;
    int first[3] = {};
    float share[3] = {};
    for (int d = 0; d < Axes; d++) {
        float u = bounded(at(place, d) - (blends ? 0.5f : 0));
        first[d] = __builtin_floorf(u);
        share[d] = weight(t, u - first[d]);
    }
    if (!blends) return texel_at(first);
    T sum = {};
    for (int corner = 0; corner < 1 << Axes; corner++) {
        int index[3] = {};
        float product = 1;
        for (int d = 0; d < Axes; d++) {
            index[d] = first[d] + (corner >> d & 1);
            product *= corner >> d & 1 ? share[d] : 1 - share[d];
        }
        add_weighted(sum, texel_at(index), product);
    }
    return sum;
}

template <class T, int Axes> KEEL_DEVICE T sample(const texture_descriptor &t, float3 place, int layer) {
    return filter<T, Axes>(t, in_texels(t, place), [&](const int *index) {
        return fetch<T>(t, resolve(t, 0, index[0]), Axes > 1 ? resolve(t, 1, index[1]) : 0,
                        Axes > 2 ? resolve(t, 2, index[2]) : clamped(layer, t.size[2]));
    });
}

KEEL_DEVICE const texture_descriptor &level_of(const texture_descriptor &t, int level) {
    return *(const texture_descriptor *)((const char *)&t + level * t.level_stride);
}

/* `sample_level` reads one level. */
template <class T, class Function>
KEEL_DEVICE T sample_mipmap(const texture_descriptor &t, float level, Function sample_level) {
    level = __builtin_fminf(__builtin_fmaxf(level + t.level_bias, t.level_limits[0]), t.level_limits[1]);
    bool blends = keel::is_floating_point<typename texel<T>::element>::value && t.filters_levels_linearly;
    int first = blends ? level : level + 0.5f;
    float share = blends ? weight(t, level - first) : 0;
    T value = sample_level(level_of(t, first));
    if (share == 0) return value;
    T sum = {};
    add_weighted(sum, value, 1 - share);
    add_weighted(sum, sample_level(level_of(t, first + 1)), share);
    return sum;
}

/* The level at which one step of either gradient crosses one texel. */
KEEL_DEVICE float level_for(const texture_descriptor &t, float3 across, float3 down) {
    auto square = [&](float3 step) {
        float sum = 0;
        for (int d = 0; d < 3; d++) {
            float texels = at(step, d) * (t.has_normalised_coordinates ? t.size[d] : 1);
            sum += texels * texels;
        }
        return sum;
    };
    return ::log2f(__builtin_fmaxf(square(across), square(down))) / 2;
}

/* A place on a cubemap, with coordinates from 0 to 1. */
struct face_place {
    int face;
    float s, t;
};

KEEL_DEVICE face_place project(float3 v) {
    float x = __builtin_fabsf(v.x), y = __builtin_fabsf(v.y), z = __builtin_fabsf(v.z);
    auto place = [](int face, float m, float s, float t) { return face_place{face, (s / m + 1) / 2, (t / m + 1) / 2}; };
    if (x > y && x > z) return v.x >= 0 ? place(0, x, -v.z, -v.y) : place(1, x, v.z, -v.y);
    if (y > z) return v.y >= 0 ? place(2, y, v.x, v.z) : place(3, y, v.x, -v.z);
    return v.z >= 0 ? place(4, z, v.x, -v.y) : place(5, z, -v.x, -v.y);
}

/* The inverse. The place may lie beyond its face's edge. */
KEEL_DEVICE float3 direction_of(face_place place) {
    float s = 2 * place.s - 1, t = 2 * place.t - 1, sign = place.face % 2 ? -1 : 1;
    return place.face < 2   ? float3{sign, -t, -sign * s}
           : place.face < 4 ? float3{s, sign, sign * t}
                            : float3{sign * s, -t, sign};
}

template <class T> KEEL_DEVICE T sample_cubemap(const texture_descriptor &t, float3 direction, int layer) {
    int first_face = 6 * clamped(layer, t.size[2] / 6), side = t.size[0];
    face_place place = project(direction);
    return filter<T, 2>(t, {place.s * side, place.t * side}, [&](const int *index) {
        int x = index[0], y = index[1], face = place.face;
        if (t.is_seamless && ((unsigned)x >= side || (unsigned)y >= side)) {
            face_place beyond = project(direction_of({face, (x + 0.5f) / side, (y + 0.5f) / side}));
            x = beyond.s * side, y = beyond.t * side, face = beyond.face;
        }
        return fetch<T>(t, clamped(x, side), clamped(y, side), first_face + face);
    });
}

/* One channel of the four texels that a linear filter would blend, in the order that the hardware gives them. */
template <class T> KEEL_DEVICE T gather(const texture_descriptor &t, float x, float y, int channel) {
    float3 place = in_texels(t, {x, y});
    int left = __builtin_floorf(bounded(place.x - 0.5f)), top = __builtin_floorf(bounded(place.y - 0.5f));
    auto one = [&](int across, int down) {
        T whole = fetch<T>(t, resolve(t, 0, left + across), resolve(t, 1, top + down), 0);
        return at(whole, channel & 3);
    };
    return {one(0, 1), one(1, 1), one(1, 0), one(0, 0)};
}
}
