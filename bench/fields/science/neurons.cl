// Neuroscience: the spikes of Izhikevich's neurons under a steady current.
kernel void neurons(global int *spikes, global const float *current, int steps, float dt)
{
    int i = get_global_id(0), count = 0;
    float v = -65.0f, u = -13.0f;
    for (int t = 0; t < steps; t++) {
        v += dt * (0.04f * v * v + 5.0f * v + 140.0f - u + current[i]);
        u += dt * 0.02f * (0.2f * v - u);
        if (v >= 30.0f) {
            v = -65.0f;
            u += 8.0f;
            count++;
        }
    }
    spikes[i] = count;
}
