// Graphics: the depth of the nearest triangle at each pixel.
float edge(float2 a, float2 b, float2 p) { return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x); }

kernel void rasteriser(global float *depth, global const float4 *corners, int triangles)
{
    float2 p = (float2)(get_global_id(0), get_global_id(1)) + 0.5f;
    float nearest = 1.0f;
    for (int t = 0; t < triangles; t++) {
        float4 a = corners[3 * t], b = corners[3 * t + 1], c = corners[3 * t + 2];
        float u = edge(b.xy, c.xy, p), v = edge(c.xy, a.xy, p), w = edge(a.xy, b.xy, p);
        if (u > 0.0f && v > 0.0f && w > 0.0f)
            nearest = min(nearest, (u * a.z + v * b.z + w * c.z) / (u + v + w));
    }
    depth[get_global_id(1) * get_global_size(0) + get_global_id(0)] = nearest;
}
