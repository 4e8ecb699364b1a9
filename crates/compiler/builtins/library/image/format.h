// Pixels in memory and their conversion. The handle and the descriptor are those of keel_abi::image.
//
// A variant usually knows the format, so every choice here folds away. A pixel's "channels" are in the
// order of memory, and a "colour" is red, green, blue and alpha.

#include "../operation.h"

typedef VECTOR(int, 4) int4;
typedef VECTOR(uint, 4) uint4;
typedef VECTOR(float, 4) float4;
typedef ulong handle;

#define CONVERT __builtin_convertvector
#define AS __builtin_astype

typedef struct {
    global uchar *data;
    ulong row_pitch, slice_pitch;
    int size[3];
} descriptor;

enum { R, A, RG, RA, RGBA = 5, BGRA, ARGB, INTENSITY, LUMINANCE, DEPTH = 13, SRGBA = 17, SBGRA, ABGR };
enum {
    SNORM8, SNORM16, UNORM8, UNORM16,
    SIGNED8 = 7, SIGNED16, SIGNED32, UNSIGNED8, UNSIGNED16, UNSIGNED32, HALF, FLOAT,
};

#if IS_GPU
typedef const private descriptor *description;
description image_table(void) __asm("keel.image_table");
HELPER description describe(handle image) { return image_table() + (ushort)image; }
#else
typedef constant descriptor *description;
HELPER description describe(handle image) { return (description)(image << 16 >> 16); }
#endif
HELPER int order_of(handle image) { return image >> 56; }
HELPER int type_of(handle image) { return image >> 48 & 0xFF; }

HELPER bool is_among(int member, uint set) { return set >> member & 1; }
HELPER bool is_srgb(handle image) { return is_among(order_of(image), 1 << SRGBA | 1 << SBGRA); }

HELPER bool is_signed(handle image)
{
    return is_among(type_of(image), 1 << SNORM8 | 1 << SNORM16 | 1 << SIGNED8 | 1 << SIGNED16 | 1 << SIGNED32);
}

HELPER int channel_bits(handle image)
{
    bool is_narrow = is_among(type_of(image), 1 << SNORM8 | 1 << UNORM8 | 1 << SIGNED8 | 1 << UNSIGNED8);
    return is_narrow ? 8 : is_among(type_of(image), 1 << SIGNED32 | 1 << UNSIGNED32 | 1 << FLOAT) ? 32 : 16;
}

// The greatest value of an integer channel.
HELPER uint channel_maximum(handle image) { return ~0u >> (32 - channel_bits(image) + is_signed(image)); }

// Hexadecimal digits: the number of channels; the channel of each component of a colour, where 4 stands
// for zero and 5 for one; and the component of each channel.
HELPER ulong layout_of(handle image)
{
    switch (order_of(image)) {
    case A: return 0x144403000;
    case RG: return 0x201450100;
    case RA: return 0x204410300;
    case RGBA: case SRGBA: return 0x401230123;
    case BGRA: case SBGRA: return 0x421032103;
    case ARGB: return 0x412303012;
    case ABGR: return 0x432103210;
    case INTENSITY: return 0x100000000;
    case LUMINANCE: return 0x100050000;
    default: return 0x104450000;
    }
}

HELPER int pixel_bytes(handle image) { return (layout_of(image) >> 32) * channel_bits(image) / 8; }

HELPER uint4 colour_of(handle image, uint4 channels, uint one)
{
    VECTOR(uint, 8) all = (VECTOR(uint, 8))(channels, 0, one, 0, 0);
    uint layout = layout_of(image);
    return (uint4)(all[layout >> 28 & 7], all[layout >> 24 & 7], all[layout >> 20 & 7], all[layout >> 16 & 7]);
}

HELPER uint4 channels_of(handle image, uint4 colour)
{
    uint layout = layout_of(image);
    return (uint4)(colour[layout >> 12 & 3], colour[layout >> 8 & 3], colour[layout >> 4 & 3], colour[layout & 3]);
}

// On the host the application chooses an image's address, so no alignment is assumed.
typedef ushort __attribute__((aligned(IS_GPU ? 2 : 1))) stored_ushort;
typedef uint __attribute__((aligned(IS_GPU ? 4 : 1))) stored_uint;
typedef ulong __attribute__((aligned(IS_GPU ? 8 : 1))) stored_ulong;
typedef uint __attribute__((aligned(1))) unaligned_uint;

HELPER global uchar *pixel_at(handle image, int x, int y, int z)
{
    description d = describe(image);
    return d->data + (uint)z * d->slice_pitch + (uint)y * d->row_pitch + (long)x * pixel_bytes(image);
}

// A pixel's bytes, in as few loads as can hold them: across work-items, each is a gather.
HELPER uint4 load_pixel(handle image, global uchar *at)
{
    int bytes = pixel_bytes(image);
    if (bytes <= 4) {
        uint word = bytes == 1 ? *at : bytes == 2 ? *(global stored_ushort *)at : *(global stored_uint *)at;
        return (uint4)(word, 0, 0, 0);
    }
    if (IS_GPU && bytes == 16)
        return *(global uint4 *)at;
    ulong first = *(global stored_ulong *)at, second = bytes == 16 ? *(global stored_ulong *)(at + 8) : 0;
    return (uint4)(first, first >> 32, second, second >> 32);
}

HELPER void store_pixel(handle image, global uchar *at, uint4 words)
{
    if (IS_GPU && pixel_bytes(image) == 16) {
        *(global uint4 *)at = words;
        return;
    }
    switch (pixel_bytes(image)) {
    case 1: *at = words.x; break;
    case 2: *(global stored_ushort *)at = words.x; break;
    case 4: *(global stored_uint *)at = words.x; break;
    case 16: *(global stored_ulong *)(at + 8) = words.z | (ulong)words.w << 32; // Falls through.
    default: *(global stored_ulong *)at = words.x | (ulong)words.y << 32;
    }
}

// Each channel as an integer, extended by its sign if it has one.
HELPER uint4 unpack(handle image, uint4 words)
{
    uint bits = channel_bits(image);
    uint4 holders = bits == 8 ? words.xxxx : bits == 16 ? words.xxyy : words;
    uint4 at_top = holders << (32 - bits * (uint4)(1, 2, 3, 4));
    return is_signed(image) ? AS(AS(at_top, int4) >> (32 - bits), uint4) : at_top >> (32 - bits);
}

HELPER uint4 pack(handle image, uint4 channels)
{
    uint bits = channel_bits(image);
    uint4 c = (channels & ~0u >> (32 - bits)) << (bits * (uint4)(0, 1, 2, 3));
    return bits == 8 ? (uint4)(c.x | c.y | c.z | c.w) : bits == 16 ? c.xzxz | c.ywyw : c;
}

// The channels as floats, in a unit in which they can be blended: `normalise` then scales the blend.
HELPER float4 decode(handle image, uint4 words)
{
    uint4 channels = unpack(image, words);
    if (type_of(image) == FLOAT)
        return AS(channels, float4);
    if (type_of(image) == HALF)
        return CONVERT(AS(CONVERT(channels, VECTOR(ushort, 4)), VECTOR(half, 4)), float4);
    int4 least = is_signed(image) ? -(int)channel_maximum(image) : 0;
    float4 c = CONVERT(__builtin_elementwise_max(AS(channels, int4), least), float4);
    // A GPU converts integers at an eighth of the rate at which it adds.
    if (IS_GPU && !is_signed(image) && channel_bits(image) < 32)
        c = AS(channels | AS(0x1p23f, uint), float4) - 0x1p23f;
    if (is_srgb(image)) {
        // t^2.4 is t^2 s^0.8 with s = sqrt t. The polynomial is a minimax fit of s^0.8, within 1e-6 in all.
        float4 t = c * (float)(1 / (255 * 1.055)) + (float)(0.055 / 1.055), s = __builtin_elementwise_sqrt(t);
        float4 p = ((((0x1.e599a4p-5f * s - 0x1.1765b2p-2f) * s + 0x1.1683b8p-1f) * s - 0x1.54ea1p-1f) * s
                    + 0x1.4b7cp0f) * s + 0x1.4c7a72p-5f;
        c.xyz = (c <= 10 ? c * (1 / 12.92f) : c == 255 ? c : 255 * t * t * p).xyz;
    }
    return c;
}

// Divides by the channel's maximum. The reciprocal comes in two parts, the first so short that its
// product is exact, and every integer then gives the correctly rounded quotient.
HELPER float4 normalise(handle image, float4 c)
{
#pragma OPENCL FP_CONTRACT ON
    if (type_of(image) > UNORM16)
        return c;
    double maximum = channel_maximum(image), step = 1 / (maximum + 1);
    float head = channel_bits(image) == 8 ? step + step * step : step;
    return c * head + c * (float)(1 / maximum - (double)head);
}

HELPER uint4 encode(handle image, float4 c)
{
    if (type_of(image) == FLOAT)
        return AS(c, uint4);
    if (type_of(image) == HALF)
        return CONVERT(AS(CONVERT(c, VECTOR(half, 4)), VECTOR(ushort, 4)), uint4);
    float least = is_signed(image) ? -2 : 0, maximum = channel_maximum(image);
    c = c > 1 ? 1 : c > least ? c : c == c ? least : 0;
    if (is_srgb(image)) {
        // A minimax fit of 1.055 c^(1 / 2.4) - 0.055 in the fourth root of c, to 2^-17.
        float4 q = __builtin_elementwise_sqrt(__builtin_elementwise_sqrt(c));
        float4 p = ((((-0x1.1721ap-4f * q + 0x1.287b4ep-2f) * q - 0x1.27abc6p-1f) * q + 0x1.41622ap0f) * q
                    + 0x1.4bd47ap-3f) * q - 0x1.f67fc8p-5f;
        c.xyz = (c < 0.0031308f ? 12.92f * c : p).xyz;
    }
    // The sum is rounded to an integer, which stands in its lowest bits.
    int4 nearest = AS(c * maximum + 0x1.8p23f, int4) - AS(0x1.8p23f, int);
    return AS(__builtin_elementwise_max(nearest, (int4)~channel_maximum(image)), uint4);
}
