// Textiles: the pull of eight springs on each knot of a cloth.
kernel void cloth(global float4 *force, global const float4 *knots, int n)
{
    int x = get_global_id(0), y = get_global_id(1);
    float4 own = knots[y * n + x], sum = 0.0f;
    for (int v = -1; v <= 1; v++) {
        for (int u = -1; u <= 1; u++) {
            if ((u || v) && x + u >= 0 && x + u < n && y + v >= 0 && y + v < n) {
                float4 d = knots[(y + v) * n + x + u] - own;
                sum += d * (1.0f - (u && v ? M_SQRT2_F : 1.0f) / length(d));
            }
        }
    }
    force[y * n + x] = sum;
}
