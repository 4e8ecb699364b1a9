// Video: for each block of 8 by 8 pixels, which of 64 shifts matches the earlier frame best, with its cost.
kernel void motion(global uint *best, global const uchar *frame, global const uchar *earlier, int pitch)
{
    local uint least;
    int dx = get_local_id(0), dy = get_local_id(1), corner = 8 * (get_group_id(1) * pitch + get_group_id(0));
    if (dx + dy == 0)
        least = UINT_MAX;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint cost = 0;
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++)
            cost += abs_diff(frame[corner + y * pitch + x], earlier[corner + (y + dy) * pitch + x + dx]);
    atomic_min(&least, cost << 6 | dy << 3 | dx);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (dx + dy == 0)
        best[get_group_id(1) * get_num_groups(0) + get_group_id(0)] = least;
}
