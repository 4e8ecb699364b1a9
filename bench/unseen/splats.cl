// Scene capture: blends each tile's Gaussians from front to back, until a pixel is opaque.
#define COUNT 64

kernel void splats(global float4 *picture, global const float4 *shapes, global const float4 *colours)
{
    local float4 shape[COUNT], colour[COUNT];
    int me = get_local_id(1) * 16 + get_local_id(0), tile = get_group_id(1) * get_num_groups(0) + get_group_id(0);
    if (me < COUNT) {
        shape[me] = shapes[tile * COUNT + me];
        colour[me] = colours[tile * COUNT + me];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    float2 pixel = (float2)(get_local_id(0), get_local_id(1));
    float3 sum = 0.0f;
    float clear = 1.0f;
    for (int n = 0; n < COUNT && clear > 0.001f; n++) {
        float2 offset = pixel - shape[n].xy;
        float power = dot(offset * offset, shape[n].zw);
        if (power > 9.0f)
            continue;
        float alpha = colour[n].w * exp(-power);
        sum += clear * alpha * colour[n].xyz;
        clear *= 1.0f - alpha;
    }
    picture[get_global_id(1) * get_global_size(0) + get_global_id(0)] = (float4)(sum, clear);
}
