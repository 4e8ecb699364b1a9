// Forecasting: an ensemble of Lorenz systems, each advanced by the Runge-Kutta method.
float3 slope(float3 p)
{
    return (float3)(10.0f * (p.y - p.x), p.x * (28.0f - p.z) - p.y, p.x * p.y - 8.0f / 3.0f * p.z);
}

kernel void lorenz(global float4 *ends, global const float4 *starts, float dt, int steps)
{
    int i = get_global_id(0);
    float3 p = starts[i].xyz;
    for (int n = 0; n < steps; n++) {
        float3 a = slope(p), b = slope(p + 0.5f * dt * a), c = slope(p + 0.5f * dt * b), d = slope(p + dt * c);
        p += dt / 6.0f * (a + 2.0f * (b + c) + d);
    }
    ends[i] = (float4)(p, 0.0f);
}
