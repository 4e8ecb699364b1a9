// Genomics: the lesser of each k-mer's code and that of its reverse complement.
kernel void kmers(global ulong *codes, global const uchar *letters, int k)
{
    size_t i = get_global_id(0);
    ulong forward = 0, backward = 0;
    for (int j = 0; j < k; j++) {
        ulong base = letters[i + j] >> 1 & 3;
        forward = forward << 2 | base;
        backward |= (base ^ 2) << 2 * j;
    }
    codes[i] = min(forward, backward);
}
