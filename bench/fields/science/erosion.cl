// Microscopy: the least of each pixel's neighbours under a mask.
kernel void erosion(global ushort *out, global const ushort *in, constant uchar *mask, int n, int radius)
{
    int x = get_global_id(0), y = get_global_id(1), side = 2 * radius + 1;
    ushort least = USHRT_MAX;
    for (int v = 0; v < side; v++)
        for (int u = 0; u < side; u++)
            if (mask[v * side + u])
                least = min(least, in[clamp(y + v - radius, 0, n - 1) * n + clamp(x + u - radius, 0, n - 1)]);
    out[y * n + x] = least;
}
