// Training: a step of Adam, in a loop that strides over the whole grid.
kernel void optimiser(global float *next, global const float *weights, global const float *gradient,
                      global const float2 *moments, int n, float rate)
{
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
        float g = gradient[i], m = 0.9f * moments[i].x + 0.1f * g, v = 0.999f * moments[i].y + 0.001f * g * g;
        next[i] = weights[i] - rate * m / (sqrt(v) + 1e-8f);
    }
}
