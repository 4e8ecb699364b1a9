// Search engines: whether each key may be in a set.
kernel void bloom_filter(global uchar *may_be, global const ulong *keys, global const uint *bits, uint mask)
{
    ulong hash = keys[get_global_id(0)] * 0x9E3779B97F4A7C15ul;
    uint place = hash >> 32, step = hash | 1;
    bool is_set = true;
    for (int k = 0; k < 4 && is_set; k++, place += step)
        is_set = bits[(place & mask) / 32] >> place % 32 & 1;
    may_be[get_global_id(0)] = is_set;
}
