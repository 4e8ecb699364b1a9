// Film: lays one 8-bit picture over another.
kernel void compositing(global uchar4 *out, global const uchar4 *front, global const uchar4 *back, int width)
{
    int at = get_global_id(1) * width + get_global_id(0);
    uint4 over = convert_uint4(front[at]), under = convert_uint4(back[at]);
    uint4 mixed = (over * over.w + under * (255 - over.w) + 127) / 255;
    mixed.w = max(over.w, under.w);
    out[at] = convert_uchar4_sat(mixed);
}
