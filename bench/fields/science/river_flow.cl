// Hydrology: which of its eight neighbours each cell drains to.
constant int dx[8] = {1, 1, 0, -1, -1, -1, 0, 1}, dy[8] = {0, 1, 1, 1, 0, -1, -1, -1};

kernel void river_flow(global char *direction, global const float *height, int n)
{
    int x = get_global_id(0) + 1, y = get_global_id(1) + 1, best = -1;
    float steepest = 0.0f;
    for (int k = 0; k < 8; k++) {
        float drop = (height[y * (n + 2) + x] - height[(y + dy[k]) * (n + 2) + x + dx[k]]) * (k % 2 ? 0.75f : 1.0f);
        if (drop > steepest) {
            steepest = drop;
            best = k;
        }
    }
    direction[(y - 1) * n + x - 1] = best;
}
