// Monitoring: how many deviations each reading lies from the mean of the window before it.
kernel void anomalies(global float *scores, global const float *readings, int window)
{
    uint i = get_global_id(0);
    if (i < window) {
        scores[i] = 0.0f;
        return;
    }
    float mean = 0.0f, spread = 0.0f;
    for (uint k = i - window; k < i; k++)
        mean += readings[k];
    mean /= window;
    for (uint k = i - window; k < i; k++)
        spread += (readings[k] - mean) * (readings[k] - mean);
    scores[i] = (readings[i] - mean) * rsqrt(spread / window);
}
