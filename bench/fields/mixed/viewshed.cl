// Geography: whether each cell of a height map can be seen from a mast at its centre.
kernel void viewshed(global uchar *visible, global const float *heights, int n, float eye)
{
    int x = get_global_id(0), y = get_global_id(1), dx = x - n / 2, dy = y - n / 2;
    int steps = max(abs(dx), abs(dy));
    float rise = heights[y * n + x] - eye;
    uchar is_seen = 1;
    for (int s = 1; s < steps; s++) {
        int u = n / 2 + dx * s / steps, v = n / 2 + dy * s / steps;
        if ((heights[v * n + u] - eye) * steps > rise * s) {
            is_seen = 0;
            break;
        }
    }
    visible[y * n + x] = is_seen;
}
