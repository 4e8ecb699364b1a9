/* Reads of textures. */
#pragma once

#include "sampling.h"

#define KEEL_LIST(...) __VA_ARGS__

/* Defines the form that returns the texel, and the form that stores it. */
#define KEEL_TEXTURE_READ(name, parameters, ...)                                                                \
    template <class T> KEEL_DEVICE T name(keel::texture_handle t, KEEL_LIST parameters) { return __VA_ARGS__; } \
    template <class T, class... Arguments>                                                                      \
    KEEL_DEVICE void name(T *out, keel::texture_handle t, Arguments... arguments) {                             \
        *out = name<T>(t, arguments...);                                                                        \
    }

/* `read` is an expression in `level`, which is a descriptor. */
#define KEEL_TEXTURE_READS(name, parameters, read, Gradient, widened_across, widened_down)                          \
    KEEL_TEXTURE_READ(name, parameters, [&](const keel::texture_descriptor &level) { return KEEL_LIST read; }(*t))  \
    KEEL_TEXTURE_READ(                                                                                              \
        name##Lod, (KEEL_LIST parameters, float lod),                                                               \
        keel::sample_mipmap<T>(*t, lod, [&](const keel::texture_descriptor &level) { return KEEL_LIST read; }))     \
    KEEL_TEXTURE_READ(name##Grad, (KEEL_LIST parameters, Gradient across, Gradient down),                           \
                      keel::sample_mipmap<T>(*t,                                                                    \
                                             keel::level_for(*t, KEEL_LIST widened_across, KEEL_LIST widened_down), \
                                             [&](const keel::texture_descriptor &level) { return KEEL_LIST read; }))

#define KEEL_READS_1D(name, parameters, layer) \
    KEEL_TEXTURE_READS(name, parameters, (keel::sample<T, 1>(level, {x}, layer)), float, ({across}), ({down}))
#define KEEL_READS_2D(name, parameters, layer)                                                                       \
    KEEL_TEXTURE_READS(name, parameters, (keel::sample<T, 2>(level, {x, y}, layer)), float2, ({across.x, across.y}), \
                       ({down.x, down.y}))
#define KEEL_READS_CUBEMAP(name, parameters, layer)                                                  \
    KEEL_TEXTURE_READS(name, parameters, (keel::sample_cubemap<T>(level, {x, y, z}, layer)), float4, \
                       (keel::step_on_face({x, y, z}, across)), (keel::step_on_face({x, y, z}, down)))

namespace keel {
/* The step on a cubemap's face that a small step of the direction makes. */
KEEL_DEVICE float3 step_on_face(float3 direction, float4 step) {
    int major = project(direction).face / 2;
    float3 change = {step.x, step.y, step.z};
    auto along = [&](int d) {
        float m = at(direction, major);
        return (at(change, d % 3) - at(direction, d % 3) * at(change, major) / m) / (2 * m);
    };
    return {along(major + 1), along(major + 2), 0};
}
}

KEEL_TEXTURE_READ(tex1Dfetch, (int x), (unsigned)x < t->size[0] ? keel::fetch<T>(*t, x, 0, 0) : T{})
KEEL_TEXTURE_READ(tex2Dgather, (float x, float y, int channel = 0), keel::gather<T>(*t, x, y, channel))
KEEL_READS_1D(tex1D, (float x), 0)
KEEL_READS_1D(tex1DLayered, (float x, int layer), layer)
KEEL_READS_2D(tex2D, (float x, float y), 0)
KEEL_READS_2D(tex2DLayered, (float x, float y, int layer), layer)
KEEL_READS_CUBEMAP(texCubemap, (float x, float y, float z), 0)
KEEL_READS_CUBEMAP(texCubemapLayered, (float x, float y, float z, int layer), layer)
KEEL_TEXTURE_READS(tex3D, (float x, float y, float z), (keel::sample<T, 3>(level, {x, y, z}, 0)), float4,
                   ({across.x, across.y, across.z}), ({down.x, down.y, down.z}))
