// Databases: each group sorts 256 keys in local memory.
kernel void bitonic_sort(global uint *sorted, global const uint *keys)
{
    local uint block[256];
    uint me = get_local_id(0);
    block[me] = keys[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint length = 2; length <= 256; length <<= 1) {
        for (uint distance = length >> 1; distance > 0; distance >>= 1) {
            uint partner = me ^ distance;
            if (partner > me) {
                uint own = block[me], other = block[partner];
                if ((own > other) == ((me & length) == 0)) {
                    block[me] = other;
                    block[partner] = own;
                }
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    }
    sorted[get_global_id(0)] = block[me];
}
