// Procedural worlds: a height from five octaves of value noise.
float lattice(int x, int y)
{
    uint h = (uint)x * 374761393u + (uint)y * 668265263u;
    h = (h ^ h >> 13) * 1274126177u;
    return (h >> 8) / 16777216.0f;
}

kernel void terrain(global float *height, int side)
{
    int x = get_global_id(0), y = get_global_id(1);
    float2 p = (float2)(x, y) / 128.0f;
    float sum = 0.0f, weight = 0.5f;
    for (int octave = 0; octave < 5; octave++, p *= 2.0f, weight *= 0.5f) {
        int2 c = convert_int2(floor(p));
        float2 t = smoothstep(0.0f, 1.0f, p - floor(p));
        float low = mix(lattice(c.x, c.y), lattice(c.x + 1, c.y), t.x);
        float high = mix(lattice(c.x, c.y + 1), lattice(c.x + 1, c.y + 1), t.x);
        sum += weight * mix(low, high, t.y);
    }
    height[y * side + x] = sum;
}
