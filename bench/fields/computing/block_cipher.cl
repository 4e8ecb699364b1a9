// Cryptography: XTEA in counter mode.
kernel void block_cipher(global uint2 *out, global const uint2 *in, constant uint *key)
{
    uint i = get_global_id(0), v0 = i, v1 = 0, sum = 0;
    for (int round = 0; round < 32; round++) {
        v0 += (((v1 << 4) ^ (v1 >> 5)) + v1) ^ (sum + key[sum & 3]);
        sum += 0x9E3779B9;
        v1 += (((v0 << 4) ^ (v0 >> 5)) + v0) ^ (sum + key[(sum >> 11) & 3]);
    }
    out[i] = in[i] ^ (uint2)(v0, v1);
}
