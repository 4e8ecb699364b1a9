// Imaging: the median of 3 by 3 pixels of four bytes, with clamped edges.
kernel void median_filter(global uchar4 *out, global const uchar4 *image, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    uchar4 window[9];
    for (int dy = -1, n = 0; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            window[n++] = image[clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1)];
    for (int i = 0; i < 5; i++) {
        for (int j = i + 1; j < 9; j++) {
            uchar4 low = min(window[i], window[j]);
            window[j] = max(window[i], window[j]);
            window[i] = low;
        }
    }
    out[y * width + x] = window[4];
}
