// Computer vision: the shift at which a 5 by 5 window of two pictures differs least.
kernel void stereo(global int *disparity, global const uchar *left, global const uchar *right, int pitch, int shifts)
{
    int x = get_global_id(0), y = get_global_id(1);
    uint least = UINT_MAX;
    int best = 0;
    for (int d = 0; d < shifts; d++) {
        uint cost = 0;
        for (int v = 0; v < 5; v++)
            for (int u = 0; u < 5; u++)
                cost += abs_diff(left[(y + v) * pitch + x + u], right[(y + v) * pitch + x + u + d]);
        if (cost < least) {
            least = cost;
            best = d;
        }
    }
    disparity[y * get_global_size(0) + x] = best;
}
