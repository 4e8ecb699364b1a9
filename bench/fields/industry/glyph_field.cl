// Typography: each pixel's distance from the nearest segment of an outline.
kernel void glyph_field(global float *field, global const float4 *segments, int count)
{
    float2 place = (float2)(get_global_id(0), get_global_id(1));
    float nearest = MAXFLOAT;
    for (int s = 0; s < count; s++) {
        float2 from = place - segments[s].xy, along = segments[s].zw - segments[s].xy;
        float share = clamp(dot(from, along) / dot(along, along), 0.0f, 1.0f);
        nearest = min(nearest, distance(from, share * along));
    }
    field[get_global_id(1) * get_global_size(0) + get_global_id(0)] = nearest;
}
