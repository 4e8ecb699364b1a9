// Object detection: for each box, a bit for each of 64 others that it overlaps by more than a third.
kernel void box_overlaps(global ulong *overlaps, global const float4 *boxes)
{
    local float4 tile[64];
    int id = get_local_id(0), own = get_global_id(0), block = get_group_id(1);
    tile[id] = boxes[64 * block + id];
    barrier(CLK_LOCAL_MEM_FENCE);
    float4 a = boxes[own];
    ulong bits = 0;
    for (int k = 0; k < 64; k++) {
        float4 b = tile[k];
        float2 common = fmax(fmin(a.zw, b.zw) - fmax(a.xy, b.xy), 0.0f);
        float shared = common.x * common.y, sum = (a.z - a.x) * (a.w - a.y) + (b.z - b.x) * (b.w - b.y);
        if (shared / (sum - shared) > 0.34f)
            bits |= 1ul << k;
    }
    overlaps[own * get_num_groups(1) + block] = bits;
}
