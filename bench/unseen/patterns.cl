// Biology: a step of the Gray-Scott model on a torus, with a Laplacian of nine points.
kernel void patterns(global float2 *out, global const float2 *in, int n, float feed, float kill)
{
    int x = get_global_id(0), y = get_global_id(1);
    float2 own = in[y * n + x], change = -own;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if (dx || dy)
                change += (dx && dy ? 0.05f : 0.2f) * in[(y + dy + n) % n * n + (x + dx + n) % n];
    float reaction = own.x * own.y * own.y;
    out[y * n + x] = own + (float2)(change.x - reaction + feed * (1.0f - own.x),
                                    0.5f * change.y + reaction - (feed + kill) * own.y);
}
