// Vision: Harris's corner response, from the gradients in a window of 3 by 3 pixels.
float pixel(global const float *image, int x, int y, int n)
{
    return image[clamp(y, 0, n - 1) * n + clamp(x, 0, n - 1)];
}

kernel void corners(global float *response, global const float *image, int n)
{
    int x = get_global_id(0), y = get_global_id(1);
    float xx = 0.0f, yy = 0.0f, xy = 0.0f;
    for (int v = y - 1; v <= y + 1; v++)
        for (int u = x - 1; u <= x + 1; u++) {
            float dx = pixel(image, u + 1, v, n) - pixel(image, u - 1, v, n);
            float dy = pixel(image, u, v + 1, n) - pixel(image, u, v - 1, n);
            xx += dx * dx;
            yy += dy * dy;
            xy += dx * dy;
        }
    response[y * n + x] = xx * yy - xy * xy - 0.04f * (xx + yy) * (xx + yy);
}
