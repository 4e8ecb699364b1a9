// Radio: the complex sum of many antennas' samples for each beam, in float2.
float2 times(float2 a, float2 b) { return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

kernel void beamforming(global float *power, global const float2 *samples, global const float2 *weights,
                        int antennas, int length)
{
    int t = get_global_id(0), beam = get_global_id(1);
    float2 sum = 0.0f;
    for (int a = 0; a < antennas; a++)
        sum += times(weights[beam * antennas + a], samples[a * length + t]);
    power[beam * length + t] = dot(sum, sum);
}
