// Image recognition: the largest of each 3 by 3 window at a stride of two, from a flat index.
kernel void max_pooling(global float *out, global const float *in, int total, int in_side, int out_side)
{
    int i = get_global_id(0);
    if (i >= total)
        return;
    int x = i % out_side, y = i / out_side % out_side, plane = i / (out_side * out_side);
    float most = -INFINITY;
    for (int v = 2 * y; v < min(2 * y + 3, in_side); v++)
        for (int u = 2 * x; u < min(2 * x + 3, in_side); u++)
            most = fmax(most, in[(plane * in_side + v) * in_side + u]);
    out[i] = most;
}
