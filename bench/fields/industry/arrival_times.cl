// Seismology: an upwind update of the eikonal equation, inside a grid's border.
kernel void arrival_times(global float *next, global const float *times, global const float *slowness, int n)
{
    int x = get_global_id(0), y = get_global_id(1), at = y * n + x;
    float time = times[at];
    if (x > 0 && y > 0 && x < n - 1 && y < n - 1) {
        float a = fmin(times[at - 1], times[at + 1]), b = fmin(times[at - n], times[at + n]), s = slowness[at];
        if (fabs(a - b) >= s)
            time = fmin(time, fmin(a, b) + s);
        else
            time = fmin(time, 0.5f * (a + b + sqrt(2.0f * s * s - (a - b) * (a - b))));
    }
    next[at] = time;
}
