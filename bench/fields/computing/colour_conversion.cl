// Cameras: NV12 to RGBA, where four pixels share their chroma.
kernel void colour_conversion(global uchar4 *rgba, global const uchar *luma, global const uchar2 *chroma, int width)
{
    int x = get_global_id(0), y = get_global_id(1);
    int c = 298 * (luma[y * width + x] - 16) + 128;
    int2 uv = convert_int2(chroma[(y / 2) * (width / 2) + x / 2]) - 128;
    int4 colour = (int4)(c + 409 * uv.y, c - 100 * uv.x - 208 * uv.y, c + 516 * uv.x, 255 << 8) >> 8;
    rgba[y * width + x] = convert_uchar4_sat(colour);
}
