// Lattice cryptography: a stage of a number-theoretic transform, with Shoup's products modulo a prime.
#define PRIME 998244353u

kernel void butterflies(global uint *out, global const uint *in, global const uint2 *roots, int span)
{
    uint i = get_global_id(0), block = i / span, at = 2 * span * block + i % span;
    uint2 root = roots[block];
    uint u = in[at], v = in[at + span] * root.x - mul_hi(in[at + span], root.y) * PRIME;
    if (v >= PRIME)
        v -= PRIME;
    out[at] = u + v >= PRIME ? u + v - PRIME : u + v;
    out[at + span] = u >= v ? u - v : u + PRIME - v;
}
