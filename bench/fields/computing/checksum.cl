// Networks: the CRC-32 of each packet, byte by byte, from a table that the group keeps in local memory.
kernel void checksum(global uint *sums, global const uchar *packets, global const uint *table, int length)
{
    local uint shared[256];
    for (int i = get_local_id(0); i < 256; i += get_local_size(0))
        shared[i] = table[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    global const uchar *packet = packets + get_global_id(0) * length;
    uint crc = 0xFFFFFFFF;
    for (int i = 0; i < length; i++)
        crc = shared[(crc ^ packet[i]) & 0xFF] ^ (crc >> 8);
    sums[get_global_id(0)] = ~crc;
}
