// Photography: a blur that keeps edges.
kernel void bilateral(global float *out, global const float *in, int n, int radius, float sharpness)
{
    int x = get_global_id(0), y = get_global_id(1);
    float centre = in[y * n + x], sum = 0.0f, total = 0.0f;
    for (int v = -radius; v <= radius; v++) {
        for (int u = -radius; u <= radius; u++) {
            if (x + u < 0 || x + u >= n || y + v < 0 || y + v >= n)
                continue;
            float value = in[(y + v) * n + x + u];
            float weight = exp(-0.125f * (u * u + v * v) - sharpness * (value - centre) * (value - centre));
            sum += weight * value;
            total += weight;
        }
    }
    out[y * n + x] = sum / total;
}
