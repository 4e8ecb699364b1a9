// From coordinates to pixels, by the specification's "Addressing and Filter Modes".
//
// No coordinate, not even a NaN, leads outside the image. A pixel of zero bytes decodes to the border
// colour in every format.

typedef ulong sampler;

enum { ADDRESS_NONE = 0, CLAMP_TO_EDGE = 2, CLAMP = 4, REPEAT = 6, MIRRORED_REPEAT = 8 };

HELPER bool is_normalised(sampler s) { return s & 1; }
HELPER int addressing_of(sampler s) { return s & 0xE; }
HELPER bool is_linear(sampler s) { return s & 0x20; }

// The first `axes` coordinates are sampled. An array's layer is the third coordinate.
typedef struct {
    int axes;
    bool is_array;
} shape;

HELPER bool has_axis(shape kind, int axis) { return axis < kind.axes || (axis == 2 && kind.is_array); }

HELPER int clamp_index(int i, int size) { return __builtin_elementwise_min(__builtin_elementwise_max(i, 0), size - 1); }

// Keeps a position within one pixel of the image. Further out, the same pixels would be read.
HELPER float near_image(float u, int size)
{
    u = u > -1 ? u : -1;
    return u < size ? u : size;
}

HELPER float unnormalise(sampler s, float coordinate, int size)
{
    if (addressing_of(s) == REPEAT)
        coordinate -= __builtin_floorf(coordinate);
    else if (addressing_of(s) == MIRRORED_REPEAT)
        coordinate = __builtin_fabsf(coordinate - 2 * __builtin_rintf(0.5f * coordinate));
    return is_normalised(s) ? coordinate * size : coordinate;
}

// A sample position on one axis.
typedef struct {
    int index;
    bool is_border;
    float weight;
} tap;

HELPER tap tap_at(sampler s, int i, int size, float weight)
{
    if (addressing_of(s) == REPEAT)
        i = i < 0 ? i + size : i >= size ? i - size : i;
    return (tap){clamp_index(i, size), addressing_of(s) == CLAMP & (uint)i >= size, weight};
}

// One of the two taps of a linear filter, or the only one of any other axis.
HELPER tap tap_on(handle image, sampler s, shape kind, float4 at, int axis, bool blends, int side)
{
    int size = describe(image)->size[axis];
    if (!has_axis(kind, axis))
        return (tap){0, false, 1};
    if (axis >= kind.axes)
        return tap_at(CLAMP_TO_EDGE, __builtin_rintf(near_image(at[axis], size)), size, 1);
    float u = near_image(unnormalise(s, at[axis], size) - (blends ? 0.5f : 0), size), first = __builtin_floorf(u);
    return tap_at(s, (int)first + side, size, !blends ? 1 : side ? u - first : 1 - (u - first));
}

HELPER uint4 load_taps(handle image, tap x, tap y, tap z)
{
    uint4 words = load_pixel(image, pixel_at(image, x.index, y.index, z.index));
    return (x.is_border | y.is_border | z.is_border) ? (uint4)0 : words;
}

HELPER uint4 load_nearest(handle image, sampler s, shape kind, float4 at)
{
    return load_taps(image, tap_on(image, s, kind, at, 0, false, 0), tap_on(image, s, kind, at, 1, false, 0),
                     tap_on(image, s, kind, at, 2, false, 0));
}

HELPER float4 blend(handle image, sampler s, shape kind, float4 at)
{
#pragma OPENCL FP_CONTRACT ON
    float4 sum = -0.0f;
    UNROLLED for (int corner = 0; corner < 1 << kind.axes; corner++) {
        tap x = tap_on(image, s, kind, at, 0, true, corner & 1);
        tap y = tap_on(image, s, kind, at, 1, true, corner >> 1 & 1);
        tap z = tap_on(image, s, kind, at, 2, true, corner >> 2);
        sum = x.weight * y.weight * z.weight * decode(image, load_taps(image, x, y, z)) + sum;
    }
    return sum;
}

HELPER bool is_inside(handle image, shape kind, int4 at)
{
    bool inside = true;
    UNROLLED for (int axis = 0; axis < 3; axis++)
        inside &= !has_axis(kind, axis) || (uint)at[axis] < describe(image)->size[axis];
    return inside;
}

HELPER global uchar *pixel_of(handle image, shape kind, int4 at)
{
    return pixel_at(image, at.x, has_axis(kind, 1) ? at.y : 0, has_axis(kind, 2) ? at.z : 0);
}

// Where the sampler allows, a branch guards the load and the coordinates stay as they are. Neighbouring
// work-items can then share one vector load.
HELPER uint4 load_exact(handle image, sampler s, shape kind, int4 at)
{
    bool clamps = addressing_of(s) == CLAMP_TO_EDGE;
    UNROLLED for (int axis = 0; axis < 3; axis++)
        at[axis] = clamps || axis >= kind.axes ? clamp_index(at[axis], describe(image)->size[axis]) : at[axis];
    return clamps || is_inside(image, kind, at) ? load_pixel(image, pixel_of(image, kind, at)) : (uint4)0;
}
