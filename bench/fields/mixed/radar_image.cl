// Radar: back-projection of complex echoes, each turned by the phase of its range.
kernel void radar_image(global float2 *image, global const float2 *echoes, int pulses, int bins)
{
    int x = get_global_id(0), y = get_global_id(1);
    float2 sum = 0.0f;
    for (int p = 0; p < pulses; p++) {
        float range = length((float3)(x - 8.0f * p, y + 20.0f, 50.0f)), share = range - floor(range);
        global const float2 *near = echoes + p * bins + (int)range;
        float2 echo = mix(near[0], near[1], share);
        float c = cos(0.5f * range), s = sin(0.5f * range);
        sum += (float2)(echo.x * c - echo.y * s, echo.x * s + echo.y * c);
    }
    image[y * get_global_size(0) + x] = sum;
}
