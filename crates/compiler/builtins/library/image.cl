// The image operations, built with and without IS_GPU. Coordinates are x, y and z; an array's layer is always z.

#include "image/format.h"
#include "image/sampling.h"

HELPER float4 float_colour(handle image, float4 decoded)
{
    return AS(colour_of(image, AS(normalise(image, decoded), uint4), AS(1.0f, uint)), float4);
}

HELPER uint4 integer_colour(handle image, uint4 words) { return colour_of(image, unpack(image, words), 1); }

HELPER float4 sample_float(handle image, sampler s, shape kind, float4 at)
{
    float4 decoded = is_linear(s) ? blend(image, s, kind, at) : decode(image, load_nearest(image, s, kind, at));
    return float_colour(image, decoded);
}

HELPER uint4 saturate(handle image, uint4 channels)
{
    uint maximum = channel_maximum(image);
    int4 above_least = __builtin_elementwise_max(AS(channels, int4), (int4)~maximum);
    return is_signed(image) ? AS(__builtin_elementwise_min(above_least, (int4)maximum), uint4)
                            : __builtin_elementwise_min(channels, (uint4)maximum);
}

// A write outside the image does nothing.
HELPER void write(handle image, shape kind, int4 at, uint4 channels)
{
    if (is_inside(image, kind, at))
        store_pixel(image, pixel_of(image, kind, at), pack(image, channels));
}

// An integer channel's signedness is the format's, so `i32` serves both kinds of integer.
#define ACCESSES(name, axes, is_array)                                                                       \
    OPERATION(float4, sample_float_##name, "image.sample." #name ".f32", handle image, sampler s, float4 at) \
    {                                                                                                        \
        return sample_float(image, s, (shape){axes, is_array}, at);                                          \
    }                                                                                                        \
    OPERATION(uint4, sample_int_##name, "image.sample." #name ".i32", handle image, sampler s, float4 at)    \
    {                                                                                                        \
        return integer_colour(image, load_nearest(image, s, (shape){axes, is_array}, at));                   \
    }                                                                                                        \
    OPERATION(float4, fetch_float_##name, "image.fetch." #name ".f32", handle image, sampler s, int4 at)     \
    {                                                                                                        \
        return float_colour(image, decode(image, load_exact(image, s, (shape){axes, is_array}, at)));        \
    }                                                                                                        \
    OPERATION(uint4, fetch_int_##name, "image.fetch." #name ".i32", handle image, sampler s, int4 at)        \
    {                                                                                                        \
        return integer_colour(image, load_exact(image, s, (shape){axes, is_array}, at));                     \
    }                                                                                                        \
    OPERATION(void, write_float_##name, "image.write." #name ".f32", handle image, int4 at, float4 colour)   \
    {                                                                                                        \
        float4 channels = AS(channels_of(image, AS(colour, uint4)), float4);                                 \
        write(image, (shape){axes, is_array}, at, encode(image, channels));                                  \
    }                                                                                                        \
    OPERATION(void, write_int_##name, "image.write." #name ".i32", handle image, int4 at, uint4 colour)      \
    {                                                                                                        \
        write(image, (shape){axes, is_array}, at, saturate(image, channels_of(image, colour)));              \
    }

ACCESSES(1d, 1, false)
ACCESSES(1d_array, 1, true)
ACCESSES(2d, 2, false)
ACCESSES(2d_array, 2, true)
ACCESSES(3d, 3, false)

OPERATION(int, width, "image.width", handle image) { return describe(image)->size[0]; }
OPERATION(int, height, "image.height", handle image) { return describe(image)->size[1]; }
OPERATION(int, depth, "image.depth", handle image) { return describe(image)->size[2]; }
OPERATION(int, layers, "image.layers", handle image) { return describe(image)->size[2]; }
OPERATION(int, order, "image.channel_order", handle image) { return order_of(image); }
OPERATION(int, type, "image.channel_type", handle image) { return type_of(image); }

HELPER int row_bytes(handle image) { return width(image) * pixel_bytes(image); }

// The four bytes at byte x of row y of a 2D image, unconverted. Outside, the edge repeats.
OPERATION(uint, read_word, "image.read_word", handle image, int x, int y)
{
    global uchar *row = pixel_at(image, 0, clamp_index(y, height(image)), 0);
    if (pixel_bytes(image) >= 4)
        return *(global unaligned_uint *)(row + clamp_index(x, row_bytes(image) - 3));
    uint word = 0;
    UNROLLED for (uint n = 0; n < 4; n++)
        word |= (uint)row[clamp_index(x + n, row_bytes(image))] << 8 * n;
    return word;
}

OPERATION(void, write_word, "image.write_word", handle image, int x, int y, uint word)
{
    if ((uint)y >= height(image) || (uint)x >= row_bytes(image))
        return;
    global uchar *at = pixel_at(image, 0, y, 0) + x;
    if (RARELY(row_bytes(image) - x < 4)) {
        UNROLLED for (int n = 0; n < 3; n++)
            if (n < row_bytes(image) - x)
                at[n] = word >> 8 * n;
    } else {
        *(global unaligned_uint *)at = word;
    }
}
