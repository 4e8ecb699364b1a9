// Analytics: each group's revenue by region, over those of its rows that fall in a span of days.
kernel void revenue(global uint *totals, global const ushort *days, global const uchar *regions,
                    global const uint *prices, int first, int last)
{
    local uint own[32];
    int id = get_local_id(0), row = get_global_id(0);
    if (id < 32)
        own[id] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (days[row] >= first && days[row] <= last)
        atomic_add(own + regions[row], prices[row]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < 32)
        totals[32 * get_group_id(0) + id] = own[id];
}
