// Cosmology: how many galaxies lie within three radii of each, in a periodic box, by tiles.
kernel void galaxy_pairs(global int4 *counts, global const float4 *places, int n, float radius)
{
    local float4 tile[128];
    int me = get_local_id(0);
    float3 own = places[get_global_id(0)].xyz;
    int4 found = 0;
    for (int start = 0; start < n; start += 128) {
        tile[me] = places[start + me];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 128; k++) {
            float3 d = tile[k].xyz - own;
            d -= rint(d);
            found -= dot(d, d) < radius * radius * (float4)(0.0f, 1.0f, 4.0f, 9.0f);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    counts[get_global_id(0)] = found;
}
