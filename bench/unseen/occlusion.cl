// Games: the ambient occlusion of each pixel, from the depths at a fixed set of offsets.
kernel void occlusion(global float *light, global const float *depth, constant int2 *offsets, int count, float reach)
{
    int2 size = (int2)(get_global_size(0), get_global_size(1)), here = (int2)(get_global_id(0), get_global_id(1));
    float own = depth[here.y * size.x + here.x], blocked = 0.0f;
    for (int n = 0; n < count; n++) {
        int2 there = clamp(here + offsets[n], (int2)(0), size - 1);
        float rise = own - depth[there.y * size.x + there.x];
        if (rise > 0.0f)
            blocked += rise * (1.0f - smoothstep(0.0f, reach, rise));
    }
    light[here.y * size.x + here.x] = 1.0f - blocked / count;
}
