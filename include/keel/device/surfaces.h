/* Reads and writes of surfaces. */
#pragma once

#ifndef KEEL_FREESTANDING
#include <assert.h>
#endif

#include "textures.h"

namespace keel {
/* The values of `cudaSurfaceBoundaryMode`, or of HIP's. */
#ifdef __KEEL_CUDA__
enum boundary_mode { zero, clamp, trap, usual_boundary = trap };
#else
enum boundary_mode { zero, trap, clamp, usual_boundary = zero };
#endif

/* Null outside the surface, unless the mode says otherwise. */
template <class T> KEEL_DEVICE T *cell(const texture_descriptor &s, int byte, int y, int z, int mode) {
    int last_byte = s.size[0] * s.channels * s.channel_bytes - sizeof(T);
    if (mode == clamp) byte = clamped(byte, last_byte + 1), y = clamped(y, s.size[1]), z = clamped(z, s.size[2]);
    bool is_inside = byte >= 0 && byte <= last_byte && (unsigned)y < s.size[1] && (unsigned)z < s.size[2];
    if (!is_inside && mode == trap)
        __assert_fail("the coordinates lie inside the surface", __FILE_NAME__, __LINE__, "a surface's access");
    return is_inside ? (T *)(address_of(s, 0, y, z) + byte) : nullptr;
}
}

#define KEEL_SURFACE(name, parameters, y, z)                                                                  \
    template <class T>                                                                                        \
    KEEL_DEVICE T name##read(keel::texture_handle s, KEEL_LIST parameters, int mode = keel::usual_boundary) { \
        T *at = keel::cell<T>(*s, byte, y, z, mode);                                                          \
        return at ? *at : T{};                                                                                \
    }                                                                                                         \
    template <class T, class... Arguments>                                                                    \
    KEEL_DEVICE void name##read(T *out, keel::texture_handle s, Arguments... arguments) {                     \
        *out = name##read<T>(s, arguments...);                                                                \
    }                                                                                                         \
    template <class T>                                                                                        \
    KEEL_DEVICE void name##write(T value, keel::texture_handle s, KEEL_LIST parameters,                       \
                                 int mode = keel::usual_boundary) {                                           \
        if (T *at = keel::cell<T>(*s, byte, y, z, mode)) *at = value;                                         \
    }

KEEL_SURFACE(surf1D, (int byte), 0, 0)
KEEL_SURFACE(surf2D, (int byte, int y), y, 0)
KEEL_SURFACE(surf3D, (int byte, int y, int z), y, z)
KEEL_SURFACE(surf1DLayered, (int byte, int layer), 0, layer)
KEEL_SURFACE(surf2DLayered, (int byte, int y, int layer), y, layer)
KEEL_SURFACE(surfCubemap, (int byte, int y, int face), y, face)
KEEL_SURFACE(surfCubemapLayered, (int byte, int y, int layer_and_face), y, layer_and_face)
