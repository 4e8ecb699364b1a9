// Textures: the next level of a mipmap, as the rounded mean of four RGBA pixels.
kernel void thumbnail(global uchar4 *small, global const uchar4 *large, int width)
{
    int x = get_global_id(0), y = get_global_id(1), at = 2 * y * width + 2 * x;
    ushort4 sum = convert_ushort4(large[at]) + convert_ushort4(large[at + 1]) + convert_ushort4(large[at + width])
                + convert_ushort4(large[at + width + 1]);
    small[y * (width / 2) + x] = convert_uchar4(sum + (ushort)2 >> (ushort)2);
}
