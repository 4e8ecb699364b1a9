// Smoke: a field is carried along by a wind, with bilinear interpolation.
kernel void advection(global float *next, global const float *now, global const float2 *wind, int n)
{
    int x = get_global_id(0), y = get_global_id(1);
    float2 from = clamp((float2)(x, y) - wind[y * n + x], 0.0f, n - 1.5f), corner = floor(from), part = from - corner;
    int at = (int)corner.y * n + (int)corner.x;
    next[y * n + x] = mix(mix(now[at], now[at + 1], part.x), mix(now[at + n], now[at + n + 1], part.x), part.y);
}
