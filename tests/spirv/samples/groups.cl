kernel void k(global int *out, global int *total) {
    local int tile[16];
    int i = get_global_id(0), l = get_local_id(0);
    tile[l] = i * i;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = tile[15 - l] + work_group_scan_inclusive_add(l);
    atomic_add(total, i);
}
