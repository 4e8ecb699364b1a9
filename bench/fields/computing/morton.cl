// Games: each point's place along a Z-order curve.
uint spread(uint v)
{
    v = v * 0x00010001u & 0xFF0000FFu;
    v = v * 0x00000101u & 0x0F00F00Fu;
    v = v * 0x00000011u & 0xC30C30C3u;
    return v * 0x00000005u & 0x49249249u;
}

kernel void morton(global uint *codes, global const float *points)
{
    uint3 cell = convert_uint3(clamp(vload3(get_global_id(0), points) * 1024.0f, 0.0f, 1023.0f));
    codes[get_global_id(0)] = spread(cell.x) << 2 | spread(cell.y) << 1 | spread(cell.z);
}
