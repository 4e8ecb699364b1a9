// Geophysics: a step of the acoustic wave equation, with differences of eighth order.
constant float weights[5] = {-2.8472222f, 1.6f, -0.2f, 0.025396825f, -0.0017857143f};

kernel void seismic_wave(global float *next, global const float *now, global const float *before,
                         global const float *speed, int n)
{
    int x = get_global_id(0), y = get_global_id(1), pitch = n + 8, at = (y + 4) * pitch + x + 4;
    float curvature = 2.0f * weights[0] * now[at];
    for (int k = 1; k <= 4; k++)
        curvature += weights[k] * (now[at - k] + now[at + k] + now[at - k * pitch] + now[at + k * pitch]);
    next[y * n + x] = 2.0f * now[at] - before[y * n + x] + speed[y * n + x] * curvature;
}
