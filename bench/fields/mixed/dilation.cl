// Microscopy: grey-scale dilation by a disc.
kernel void dilation(global uchar *out, global const uchar *in, int width, int height, int radius)
{
    int x = get_global_id(0), y = get_global_id(1);
    uchar brightest = 0;
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++) {
            int u = x + dx, v = y + dy;
            if (dx * dx + dy * dy > radius * radius || u < 0 || v < 0 || u >= width || v >= height)
                continue;
            brightest = max(brightest, in[v * width + u]);
        }
    out[y * width + x] = brightest;
}
