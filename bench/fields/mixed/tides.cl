// Harbours: the height of the sea at each port and hour, as a sum of harmonics.
kernel void tides(global float *height, global const float2 *harmonics, constant float *speeds, int count)
{
    int hour = get_global_id(0), port = get_global_id(1);
    float sum = 0.0f;
    for (int k = 0; k < count; k++) {
        float2 own = harmonics[port * count + k];
        sum += own.x * cos(radians(fmod(speeds[k] * hour, 360.0f) - own.y));
    }
    height[port * get_global_size(0) + hour] = sum;
}
