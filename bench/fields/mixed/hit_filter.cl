// Particle detectors: each group moves its channels that pass a threshold to the front of its part of a list.
kernel void hit_filter(global int *hits, global const ushort *charges, int threshold)
{
    local int before[128];
    int id = get_local_id(0), channel = get_global_id(0), is_hit = charges[channel] > threshold;
    before[id] = is_hit;
    for (int reach = 1; reach < 128; reach *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        int earlier = id >= reach ? before[id - reach] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        before[id] += earlier;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (is_hit)
        hits[channel - id + before[id] - 1] = channel;
    if (id >= before[127])
        hits[channel] = -2;
}
