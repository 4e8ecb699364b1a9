// Security: ChaCha20 encrypts one block of 64 bytes in each work-item.
void quarter_rounds(uint4 *a, uint4 *b, uint4 *c, uint4 *d)
{
    *a += *b, *d = rotate(*d ^ *a, (uint4)16);
    *c += *d, *b = rotate(*b ^ *c, (uint4)12);
    *a += *b, *d = rotate(*d ^ *a, (uint4)8);
    *c += *d, *b = rotate(*b ^ *c, (uint4)7);
}

kernel void key_stream(global uint4 *out, global const uint4 *text, constant uint4 *state)
{
    uint block = get_global_id(0);
    uint4 counter = state[3] + (uint4)(block, 0, 0, 0), a = state[0], b = state[1], c = state[2], d = counter;
    for (int n = 0; n < 10; n++) {
        quarter_rounds(&a, &b, &c, &d);
        b = b.yzwx, c = c.zwxy, d = d.wxyz;
        quarter_rounds(&a, &b, &c, &d);
        b = b.wxyz, c = c.zwxy, d = d.yzwx;
    }
    out[4 * block] = text[4 * block] ^ (a + state[0]);
    out[4 * block + 1] = text[4 * block + 1] ^ (b + state[1]);
    out[4 * block + 2] = text[4 * block + 2] ^ (c + state[2]);
    out[4 * block + 3] = text[4 * block + 3] ^ (d + counter);
}
