// Storage: a parity block of a Reed-Solomon code, with the field's logarithms in local memory.
kernel void erasure_code(global uchar *parity, global const uchar *blocks, global const uchar *tables,
                         constant uchar *factors, int count)
{
    local uchar logarithm[256], power[256];
    int id = get_local_id(0), at = get_global_id(0), length = get_global_size(0);
    logarithm[id] = tables[id];
    power[id] = tables[256 + id];
    barrier(CLK_LOCAL_MEM_FENCE);
    uchar sum = 0;
    for (int block = 0; block < count; block++) {
        uchar byte = blocks[block * length + at];
        if (byte != 0)
            sum ^= power[(logarithm[byte] + factors[block]) % 255];
    }
    parity[at] = sum;
}
